#include "validator/import/gltf/gltf_file.hpp"

#include <cstring>

namespace levelcook::gltf {
namespace {

constexpr int kByte = 5120, kUnsignedByte = 5121, kShort = 5122, kUnsignedShort = 5123,
              kUnsignedInt = 5125, kFloat = 5126;

struct Shape {
    std::int64_t component;
    std::size_t width, count;
};

template <class Stored, class T>
void convert(File& file, const Json& source, const Shape& shape, std::vector<T>& values) {
    const std::string_view bytes = file.view(source["bufferView"]);
    const std::size_t element = sizeof(Stored) * shape.width,
                      offset = file.size(source, "byteOffset", 0);
    std::size_t stride =
        file.size(file.entry("bufferViews", source["bufferView"]), "byteStride", 0);
    if (stride == 0) stride = element;
    if (stride < element || stride > 256 ||
        (shape.count > 0 && offset + (shape.count - 1) * stride + element > bytes.size()))
        file.fail(source, "an accessor runs past the end of its data");
    values.resize(shape.count * shape.width);
    for (std::size_t i = 0; i < shape.count; ++i) {
        for (std::size_t part = 0; part < shape.width; ++part) {
            Stored stored{};
            std::memcpy(&stored, bytes.data() + offset + i * stride + part * sizeof stored,
                        sizeof stored);
            // NOLINTNEXTLINE(bugprone-signed-char-misuse): glTF's signed bytes are numbers
            values[i * shape.width + part] = static_cast<T>(stored);
        }
    }
}

template <class T> std::vector<T> read_dense(File& file, const Json& source, const Shape& shape) {
    std::vector<T> values;
    constexpr bool any_kind = std::is_floating_point_v<T>;
    if (shape.component == kUnsignedByte)
        convert<std::uint8_t>(file, source, shape, values);
    else if (shape.component == kUnsignedShort)
        convert<std::uint16_t>(file, source, shape, values);
    else if (shape.component == kUnsignedInt)
        convert<std::uint32_t>(file, source, shape, values);
    else if (any_kind && shape.component == kByte)
        convert<std::int8_t>(file, source, shape, values);
    else if (any_kind && shape.component == kShort)
        convert<std::int16_t>(file, source, shape, values);
    else if (any_kind && shape.component == kFloat)
        convert<float>(file, source, shape, values);
    else
        file.fail(source, "an accessor has the wrong component type for its use");
    return values;
}

template <class T>
std::vector<T> read_accessor(File& file, const Json& accessor, std::size_t width) {
    const std::string_view type = width == 1   ? "SCALAR"
                                  : width == 2 ? "VEC2"
                                  : width == 3 ? "VEC3"
                                  : width == 4 ? "VEC4"
                                               : "MAT4";
    if (accessor["type"].string() != type)
        file.fail(accessor, fmt::format("an accessor should be of type {}", type));
    const Shape shape{accessor["componentType"].integer(), width, file.size(accessor, "count")};
    file.context.check_triangle_count(shape.count / 3);
    // Without data, only the count would limit the memory that a few bytes of JSON can ask for.
    if (!accessor["bufferView"] && shape.count > (1U << 24))
        file.fail(accessor, "a huge accessor has no data");
    std::vector<T> values = accessor["bufferView"] ? read_dense<T>(file, accessor, shape)
                                                   : std::vector<T>(shape.count * width);

    const Json& sparse = accessor["sparse"];
    if (!sparse) return values;
    const std::size_t count = file.size(sparse, "count");
    if (count > shape.count)
        file.fail(sparse, "a sparse accessor replaces more values than it has");
    const auto places = read_dense<std::uint32_t>(
        file, sparse["indices"], {sparse["indices"]["componentType"].integer(), 1, count});
    const auto replacements =
        read_dense<T>(file, sparse["values"], {shape.component, width, count});
    for (std::size_t i = 0; i < count; ++i) {
        if (places[i] >= shape.count)
            file.fail(sparse, "a sparse accessor replaces a value that it does not have");
        std::copy_n(&replacements[i * width], width, &values[places[i] * width]);
    }
    return values;
}

} // namespace

float divisor_of(const Json& accessor) {
    if (!accessor["normalized"].flag()) return 1;
    switch (accessor["componentType"].integer()) {
    case kByte: return 127;
    case kUnsignedByte: return 255;
    case kShort: return 32767;
    case kUnsignedShort: return 65535;
    default: return 1;
    }
}

std::vector<float> read_floats(File& file, const Json& index, std::size_t width) {
    const Json& accessor = file.entry("accessors", index);
    const bool lacks_alpha = index.key() == "COLOR_0" && accessor["type"].string() == "VEC3";
    std::vector<float> values = read_accessor<float>(file, accessor, lacks_alpha ? 3 : width);
    if (const float divisor = divisor_of(accessor); divisor != 1)
        for (float& value : values)
            value = std::max(value / divisor, -1.0F);
    if (!lacks_alpha) return values;
    std::vector<float> colors(values.size() / 3 * 4, 1);
    for (std::size_t i = 0; i < values.size(); ++i)
        colors[i / 3 * 4 + i % 3] = values[i];
    return colors;
}

std::vector<std::uint32_t> read_indices(File& file, const Json& index) {
    return read_accessor<std::uint32_t>(file, file.entry("accessors", index), 1);
}

} // namespace levelcook::gltf
