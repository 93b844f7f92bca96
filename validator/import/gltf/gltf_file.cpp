#include "validator/import/gltf/gltf_file.hpp"

#include "runtime-loader/format/text.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/json.hpp"
#include "validator/base/text_file.hpp"
#include "validator/import/gltf/glb_container.hpp"
#include "validator/import/import_context.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace levelcook::gltf {
namespace {

// Past any real file, yet small enough that a count times a stride, plus an offset, fits 64 bits.
constexpr std::int64_t kLargestSize = std::int64_t{1} << 48;

} // namespace

File::File(ImportContext& importing, std::string bytes)
    : context(importing), is_binary_(is_glb(bytes)) {
    if (is_binary_) {
        glb_bytes_ = std::move(bytes);
        const GlbChunks chunks = split_glb(context, glb_bytes_);
        binary_chunk_ = chunks.binary;
        parse(std::string(chunks.json));
    } else {
        parse(std::move(bytes));
    }
}

void File::parse(std::string json) {
    Diagnostics findings;
    TextFile source = TextFile::decode(context.model.file, std::move(json), findings);
    if (!levelpack::text::trim(source.text()).starts_with('{'))
        context.refuse(context.whole(), "it is not a glTF file");

    const JsonRules rules{.on_syntax = Code::model_unreadable, .on_duplicate = std::nullopt};
    document_ = JsonDocument::parse(std::move(source), findings, rules);

    for (Diagnostic& finding : findings.sorted()) {
        // Nobody edits the JSON inside a .glb, so its lines and its syntax would not help.
        if (is_binary_) {
            if (finding.code == Code::model_unreadable)
                context.refuse(context.whole(), "its table of contents is damaged");
            finding.where = context.whole();
        }
        context.out.add(finding);
    }
    if (!document_) throw ModelRefusal();
}

Location File::at(const Json& value) const {
    Location where = document_->at(value);
    if (is_binary_) return {.file = where.file, .pointer = where.pointer};
    return where;
}

std::string File::describe(const Json& value) const { return document_->describe(value); }

void File::fail(const Json& where, std::string_view problem) const {
    const Location place = at(where);
    // A .glb has no line to show, so the message itself says where.
    if (is_binary_ && !place.pointer.empty())
        context.refuse(place, fmt::format("{} (at {})", problem, place.pointer));
    context.refuse(place, problem);
}

std::size_t File::index_in(std::string_view list, const Json& index) const {
    const std::span<const Json> entries = root()[list].items();
    const std::int64_t written = index.integer(-1);
    const auto number = static_cast<std::size_t>(written);

    const bool is_in_range = written >= 0 && std::cmp_less(written, entries.size());
    if (!is_in_range || !entries[number].is_object())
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

    const std::int64_t number = value.integer(-1);
    if (number < 0 || number > kLargestSize)
        fail(value ? value : owner, fmt::format("\"{}\" is not a size", key));
    return static_cast<std::uint64_t>(number);
}

void File::copy_numbers(const Json& list, std::span<double> into) const {
    const std::span<const Json> items = list.items();
    if (items.size() != into.size() || !std::ranges::all_of(items, &Json::is_number))
        fail(list, fmt::format("\"{}\" is not {} finite numbers", list.key(), into.size()));

    for (std::size_t i = 0; i < items.size(); ++i)
        into[i] = items[i].number();
}

} // namespace levelcook::gltf
