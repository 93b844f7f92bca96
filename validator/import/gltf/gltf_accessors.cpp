#include "validator/import/gltf/gltf_accessors.hpp"

#include "validator/base/json.hpp"
#include "validator/import/gltf/gltf_buffers.hpp"
#include "validator/import/gltf/gltf_codes.hpp"
#include "validator/import/gltf/gltf_file.hpp"
#include "validator/import/gltf/gltf_matrices.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>

namespace levelcook::gltf {
namespace {

constexpr std::size_t kLargestStride = 256; // bytes; the specification stops at 252

// Elements. Without data, only this limits the memory that a few bytes of JSON can ask for.
constexpr std::size_t kMostWithoutData = std::size_t{1} << 24;

constexpr std::size_t kRgbWidth = 3;
constexpr std::size_t kRgbaWidth = 4;

struct ArrayShape {
    ComponentType component{};
    std::size_t width = 0; ///< Components in an element.
    std::size_t count = 0; ///< Elements.
};

std::string_view type_name_of(std::size_t width) {
    switch (width) {
    case 1: return "SCALAR";
    case 2: return "VEC2";
    case 3: return "VEC3";
    case 4: return "VEC4";
    default: break;
    }
    assert(width == kMatrixWidth);
    return "MAT4";
}

/// Reads the components that `owner` gives by "bufferView" and "byteOffset".
template <class Stored, class Value>
std::vector<Value> read_stored(const File& file, Buffers& buffers, const Json& owner,
                               const ArrayShape& shape) {
    const Json& view = owner["bufferView"];
    const std::string_view bytes = buffers.view(view);
    const std::size_t offset = file.size(owner, "byteOffset", 0);
    const std::size_t element_size = sizeof(Stored) * shape.width;
    const std::size_t stated_stride = file.size(file.entry("bufferViews", view), "byteStride", 0);
    const std::size_t stride = stated_stride == 0 ? element_size : stated_stride;

    const bool stride_is_valid = stride >= element_size && stride <= kLargestStride;
    const bool fits =
        shape.count == 0 || offset + (shape.count - 1) * stride + element_size <= bytes.size();
    if (!stride_is_valid) file.fail(owner, "an accessor's elements do not fit its \"byteStride\"");
    if (!fits) file.fail(owner, "an accessor runs past the end of its data");

    std::vector<Value> values(shape.count * shape.width);
    for (std::size_t element = 0; element < shape.count; ++element) {
        const char* start = bytes.data() + offset + element * stride;
        for (std::size_t part = 0; part < shape.width; ++part) {
            Stored stored{};
            std::memcpy(&stored, start + part * sizeof stored, sizeof stored);
            // NOLINTNEXTLINE(bugprone-signed-char-misuse): glTF's signed bytes are numbers
            values[element * shape.width + part] = static_cast<Value>(stored);
        }
    }
    return values;
}

/// Floats can come from any type of component, and indices only from an unsigned one.
template <class Value>
std::vector<Value> read_dense(const File& file, Buffers& buffers, const Json& owner,
                              const ArrayShape& shape) {
    using enum ComponentType;
    switch (shape.component) {
    case uint8: return read_stored<std::uint8_t, Value>(file, buffers, owner, shape);
    case uint16: return read_stored<std::uint16_t, Value>(file, buffers, owner, shape);
    case uint32: return read_stored<std::uint32_t, Value>(file, buffers, owner, shape);
    default: break;
    }

    if constexpr (std::is_floating_point_v<Value>) {
        switch (shape.component) {
        case int8: return read_stored<std::int8_t, Value>(file, buffers, owner, shape);
        case int16: return read_stored<std::int16_t, Value>(file, buffers, owner, shape);
        case float32: return read_stored<float, Value>(file, buffers, owner, shape);
        default: break;
        }
    }
    file.fail(owner, "an accessor has the wrong component type for its use");
}

/// Replaces the elements of `values` that `sparse` lists.
template <class Value>
void apply_sparse(const File& file, Buffers& buffers, const Json& sparse, const ArrayShape& shape,
                  std::vector<Value>& values) {
    assert(values.size() == shape.count * shape.width);
    const std::size_t count = file.size(sparse, "count");
    if (count > shape.count)
        file.fail(sparse, "a sparse accessor replaces more values than it has");

    const Json& indices = sparse["indices"];
    const ArrayShape places_shape{
        .component = code_from<ComponentType>(indices["componentType"]),
        .width = 1,
        .count = count,
    };
    const auto places = read_dense<std::uint32_t>(file, buffers, indices, places_shape);

    ArrayShape replacements_shape = shape;
    replacements_shape.count = count;
    const auto replacements =
        read_dense<Value>(file, buffers, sparse["values"], replacements_shape);

    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t place = places[i];
        if (place >= shape.count)
            file.fail(sparse, "a sparse accessor replaces a value that it does not have");
        std::copy_n(&replacements[i * shape.width], shape.width, &values[place * shape.width]);
    }
}

template <class Value>
std::vector<Value> read_accessor(const File& file, Buffers& buffers, const Json& accessor,
                                 std::size_t width) {
    const std::string_view type = type_name_of(width);
    if (accessor["type"].string() != type)
        file.fail(accessor, fmt::format("an accessor should be of type {}", type));

    const ArrayShape shape{
        .component = code_from<ComponentType>(accessor["componentType"]),
        .width = width,
        .count = file.size(accessor, "count"),
    };
    // Before any room is made: no accessor needs more elements than the most triangles have
    // corners.
    file.context.check_triangle_count(shape.count / 3);

    std::vector<Value> values;
    if (accessor["bufferView"]) {
        values = read_dense<Value>(file, buffers, accessor, shape);
    } else {
        if (shape.count > kMostWithoutData) file.fail(accessor, "a huge accessor has no data");
        values.resize(shape.count * width);
    }

    if (const Json& sparse = accessor["sparse"]) apply_sparse(file, buffers, sparse, shape, values);
    return values;
}

std::vector<float> read_normalised(const File& file, Buffers& buffers, const Json& accessor,
                                   std::size_t width) {
    std::vector<float> values = read_accessor<float>(file, buffers, accessor, width);
    const float divisor = divisor_of(accessor);
    if (divisor == 1) return values;

    // A signed type reaches one step farther below zero than above it.
    for (float& value : values)
        value = std::max(value / divisor, -1.0F);
    return values;
}

std::vector<float> with_opaque_alpha(const std::vector<float>& rgb) {
    const std::size_t count = rgb.size() / kRgbWidth;
    std::vector<float> rgba(count * kRgbaWidth, 1);
    for (std::size_t i = 0; i < count; ++i)
        std::copy_n(&rgb[i * kRgbWidth], kRgbWidth, &rgba[i * kRgbaWidth]);
    return rgba;
}

} // namespace

std::vector<float> read_floats(const File& file, Buffers& buffers, const Json& index,
                               std::size_t width) {
    const Json& accessor = file.entry("accessors", index);
    const bool lacks_alpha = index.key() == "COLOR_0" && accessor["type"].string() == "VEC3";
    if (lacks_alpha) return with_opaque_alpha(read_normalised(file, buffers, accessor, kRgbWidth));
    return read_normalised(file, buffers, accessor, width);
}

std::vector<std::uint32_t> read_indices(const File& file, Buffers& buffers, const Json& index) {
    return read_accessor<std::uint32_t>(file, buffers, file.entry("accessors", index), 1);
}

std::uint64_t element_count(const File& file, const Json& index) {
    return file.size(file.entry("accessors", index), "count");
}

float divisor_of(const Json& accessor) {
    if (!accessor["normalized"].flag()) return 1;
    switch (code_from<ComponentType>(accessor["componentType"])) {
    case ComponentType::int8: return INT8_MAX;
    case ComponentType::uint8: return UINT8_MAX;
    case ComponentType::int16: return INT16_MAX;
    case ComponentType::uint16: return UINT16_MAX;
    default: return 1;
    }
}

std::size_t width_of_attribute(std::string_view name) {
    if (name == "POSITION" || name == "NORMAL") return 3;
    if (name == "TEXCOORD_0" || name == "TEXCOORD_1") return 2;
    if (name == "COLOR_0" || name == "TANGENT") return 4;
    if (name.starts_with("JOINTS_") || name.starts_with("WEIGHTS_")) return 4;
    return 0;
}

} // namespace levelcook::gltf
