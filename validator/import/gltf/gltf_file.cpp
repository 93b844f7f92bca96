#include "validator/import/gltf/gltf_file.hpp"

#include <meshoptimizer.h>

#include <charconv>
#include <cstring>

namespace levelcook::gltf {
namespace {

// Those that only change shading are safe to pass over: no vertex moves.
bool is_understood(std::string_view extension) {
    constexpr auto known = std::to_array<std::string_view>({"KHR_mesh_quantization",
                                                            "EXT_meshopt_compression",
                                                            "KHR_draco_mesh_compression",
                                                            "EXT_mesh_gpu_instancing",
                                                            "KHR_node_visibility",
                                                            "KHR_texture_transform",
                                                            "KHR_texture_basisu",
                                                            "EXT_texture_webp",
                                                            "EXT_texture_avif",
                                                            "MSFT_texture_dds",
                                                            "KHR_lights_punctual",
                                                            "KHR_animation_pointer",
                                                            "KHR_xmp_json_ld",
                                                            "KHR_materials_unlit",
                                                            "KHR_materials_pbrSpecularGlossiness",
                                                            "KHR_materials_emissive_strength",
                                                            "KHR_materials_clearcoat",
                                                            "KHR_materials_ior",
                                                            "KHR_materials_sheen",
                                                            "KHR_materials_specular",
                                                            "KHR_materials_transmission",
                                                            "KHR_materials_volume",
                                                            "KHR_materials_variants",
                                                            "KHR_materials_anisotropy",
                                                            "KHR_materials_iridescence",
                                                            "KHR_materials_dispersion"});
    return std::ranges::find(known, extension) != known.end();
}

std::string percent_decoded(std::string_view uri) {
    std::string out;
    for (std::size_t at = 0; at < uri.size(); ++at) {
        unsigned byte = 0;
        const char* digits = &uri[at] + 1;
        const bool escaped = uri[at] == '%' && at + 2 < uri.size() &&
                             std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        out += escaped ? static_cast<char>(byte) : uri[at];
        if (escaped) at += 2;
    }
    return out;
}

std::optional<std::string> base64_decoded(std::string_view letters) {
    constexpr auto kValues = [] {
        constexpr std::string_view alphabet =
            "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        std::array<std::uint8_t, 256> values{};
        values.fill(64);
        for (std::uint8_t i = 0; i < 64; ++i)
            values[static_cast<unsigned char>(alphabet[i])] = i;
        return values;
    }();
    std::string out;
    unsigned bits = 0, count = 0;
    for (const char letter : letters) {
        const unsigned value = kValues[static_cast<unsigned char>(letter)];
        if (letter == '=' || letter == '\n' || letter == '\r') continue;
        if (value == 64) return std::nullopt;
        bits = bits << 6 | value;
        count += 6;
        if (count < 8) continue;
        count -= 8;
        out += static_cast<char>(bits >> count);
    }
    return out;
}

} // namespace

File::File(ImportContext& importing, std::string bytes)
    : context(importing), bytes_(std::move(bytes)) {
    is_binary_ = bytes_.starts_with("glTF");
    std::string json = is_binary_ ? split_container() : std::move(bytes_);
    Diagnostics found;
    TextFile text = TextFile::decode(context.model.file, std::move(json), found);
    if (!text::trim(text.text()).starts_with('{')) fail({}, "it is not a glTF file");
    document_ = JsonDocument::parse(std::move(text), found,
                                    {.on_syntax = Code::model_unreadable, .on_duplicate = {}});
    for (Diagnostic& each : found.sorted()) {
        if (is_binary_) each.where = context.whole();
        if (is_binary_ && each.code == Code::model_unreadable)
            fail({}, "its table of contents is damaged");
        context.out.add(each);
    }
    if (!document_) throw ModelRefusal();
    check_requirements();
}

std::string File::split_container() {
    const auto word = [&](std::size_t offset) {
        std::uint32_t value = 0;
        if (offset + 4 > bytes_.size()) fail({}, "it is cut short");
        std::memcpy(&value, &bytes_[offset], 4);
        return value;
    };
    if (word(4) != 2)
        throw ModelRefusal({Code::model_unsupported, context.whole(),
                            fmt::format("the model is glTF version {}", word(4)),
                            "export it as glTF 2.0"});
    const std::size_t end = word(8);
    if (end > bytes_.size())
        fail({}, fmt::format("it is cut short, with {} of its {} bytes", bytes_.size(), end));
    std::optional<std::string_view> json;
    for (std::size_t offset = 12; offset + 8 <= end; offset += 8 + std::size_t{word(offset)}) {
        if (word(offset) > end - offset - 8) fail({}, "a chunk runs past the end of the file");
        const std::string_view type = std::string_view(bytes_).substr(offset + 4, 4);
        const std::string_view chunk = std::string_view(bytes_).substr(offset + 8, word(offset));
        if (type == "JSON" && !json) json = chunk.substr(0, chunk.find_last_not_of('\0') + 1);
        if (type.starts_with("BIN") && !binary_chunk_) binary_chunk_ = chunk;
    }
    if (!json) fail({}, "it has no table of contents");
    return std::string(*json);
}

void File::check_requirements() const {
    const Json& version = root()["asset"]["version"];
    if (!version) fail(root(), "it is JSON, but not glTF: it has no asset.version");
    if (!version.string().starts_with("2.") || root()["asset"]["minVersion"].string("2.0") != "2.0")
        throw ModelRefusal({Code::model_unsupported, at(version),
                            "the model is glTF version " + document_->describe(version),
                            "export it as glTF 2.0"});
    bool refused = false;
    for (const Json& extension : root()["extensionsRequired"].items()) {
        if (is_understood(extension.string())) continue;
        refused = true;
        context.out.add(
            Code::model_unsupported, at(extension),
            fmt::format("the model requires the glTF extension {}, which levelcook cannot read",
                        quote(extension.string())),
            "export it without that extension");
    }
    if (refused) throw ModelRefusal();
}

Location File::at(const Json& value) const {
    if (!document_) return context.whole();
    const Location where = document_->at(value);
    return is_binary_ ? Location{.file = where.file, .pointer = where.pointer} : where;
}

void File::fail(const Json& where, std::string_view problem) const {
    const Location place = at(where);
    throw ModelRefusal(
        {Code::model_unreadable, place,
         fmt::format("{} cannot be read: {}{}", quote(file_name_of(context.model.file)), problem,
                     is_binary_ && !place.pointer.empty() ? " (at " + place.pointer + ")" : ""),
         "export it again"});
}

std::size_t File::index_in(std::string_view list, const Json& index) const {
    const auto number = static_cast<std::uint64_t>(index.integer(-1));
    if (number >= root()[list].items().size() || !root()[list].items()[number].is_object())
        fail(index, fmt::format("it refers to one of its {} that does not exist", list));
    return number;
}

const Json& File::entry(std::string_view list, const Json& index) const {
    return root()[list].items()[index_in(list, index)];
}

std::uint64_t File::size(const Json& owner, std::string_view key,
                         std::optional<std::uint64_t> fallback) const {
    const Json& value = owner[key];
    if (!value && fallback) return *fallback;
    const auto number = static_cast<std::uint64_t>(value.integer(-1));
    if (number > (std::uint64_t{1} << 48))
        fail(value ? value : owner, fmt::format("\"{}\" is not a size", key));
    return number;
}

void File::numbers(const Json& list, std::span<double> into) const {
    if (!list) return;
    if (list.items().size() != into.size() || !std::ranges::all_of(list.items(), &Json::is_number))
        fail(list, fmt::format("\"{}\" is not {} finite numbers", list.key(), into.size()));
    std::ranges::transform(list.items(), into.begin(),
                           [](const Json& item) { return item.number(); });
}

std::optional<std::string> File::inline_data(const Json& uri) const {
    const std::string_view text = uri.string();
    if (!text.starts_with("data:")) return std::nullopt;
    const std::size_t comma = text.find(',');
    if (comma == std::string_view::npos) fail(uri, "a data URI has no data");
    std::string content = percent_decoded(text.substr(comma + 1));
    if (!text.substr(0, comma).ends_with(";base64")) return content;
    auto bytes = base64_decoded(content);
    if (!bytes) fail(uri, "a data URI is not base64");
    return bytes;
}

std::string File::path_of(const Json& uri) const {
    // Some exporters write a file's name as it is, percent signs and all.
    std::string decoded = percent_decoded(uri.string());
    const bool take_literally = decoded != uri.string() &&
                                context.files.locate(context.folder(), decoded).is_absent() &&
                                context.files.locate(context.folder(), uri.string()).is_file();
    return take_literally ? std::string(uri.string()) : decoded;
}

std::string_view File::buffer(const Json& index) {
    const std::size_t number = index_in("buffers", index);
    const Json& described = entry("buffers", index);
    const Json& uri = described["uri"];
    if (!uri && (number != 0 || !binary_chunk_)) fail(described, "a buffer has no data");
    if (uri && !buffers_.contains(number)) {
        auto bytes = inline_data(uri);
        if (!bytes)
            bytes =
                context.files.read(context.files.locate(context.folder(), path_of(uri)),
                                   kMaxModelBytes, "the model's data file", at(uri), context.out);
        if (!bytes) throw ModelRefusal();
        buffers_[number] = *std::move(bytes);
    }
    const std::string_view bytes = uri ? buffers_[number] : binary_chunk_.value_or("");
    const std::uint64_t wanted = size(described, "byteLength");
    if (bytes.size() < wanted)
        fail(described,
             fmt::format("its data has {} bytes, and should have {}", bytes.size(), wanted));
    return bytes;
}

std::string_view File::slice(const Json& owner) {
    const std::string_view bytes = buffer(owner["buffer"]);
    const std::uint64_t offset = size(owner, "byteOffset", 0), length = size(owner, "byteLength");
    if (offset + length > bytes.size())
        fail(owner, "a buffer view runs past the end of its buffer");
    return bytes.substr(offset, length);
}

std::string File::decompress(const Json& packed) {
    const std::string_view source = slice(packed), mode = packed["mode"].string(),
                           filter = packed["filter"].string("NONE");
    const std::size_t count = size(packed, "count"), stride = size(packed, "byteStride");
    const bool vertices = mode == "ATTRIBUTES" && stride % 4 == 0 && stride > 0 && stride <= 256;
    const bool indices = (mode == "INDICES" || (mode == "TRIANGLES" && count % 3 == 0)) &&
                         (stride == 2 || stride == 4);
    const auto unfilter = filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)
                              ? meshopt_decodeFilterOct
                          : filter == "QUATERNION" && stride == 8 ? meshopt_decodeFilterQuat
                          : filter == "EXPONENTIAL"               ? meshopt_decodeFilterExp
                                                                  : nullptr;
    // The codec never packs tighter than 64 to 1, so a size far past that is a lie, and is not
    // allocated.
    if ((!vertices && !indices) || (filter != "NONE" && (unfilter == nullptr || !vertices)) ||
        count * stride > 1024 * source.size())
        fail(packed, "its meshopt compression has settings that do not exist");
    int (*decode)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t) =
        meshopt_decodeVertexBuffer;
    if (mode == "INDICES") decode = meshopt_decodeIndexSequence;
    if (mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
    std::string bytes(count * stride, '\0');
    if (decode(bytes.data(), count, stride, reinterpret_cast<const unsigned char*>(source.data()),
               source.size()) != 0)
        fail(packed, "its meshopt-compressed data is damaged, or of a newer version");
    if (unfilter != nullptr) unfilter(bytes.data(), count, stride);
    return bytes;
}

std::string_view File::view(const Json& index) {
    const Json& described = entry("bufferViews", index);
    const Json& packed = described["extensions"]["EXT_meshopt_compression"];
    if (!packed) return slice(described);
    const auto [bytes, is_new] = decompressed_.try_emplace(index_in("bufferViews", index));
    if (is_new) bytes->second = decompress(packed);
    return bytes->second;
}

} // namespace levelcook::gltf
