#pragma once

// The numbers that glTF takes from OpenGL.

#include "validator/base/json.hpp"

#include <cstdint>
#include <type_traits>
#include <utility>

namespace levelcook::gltf {

/// An accessor's "componentType".
enum class ComponentType : std::uint16_t {
    int8 = 5120,
    uint8 = 5121,
    int16 = 5122,
    uint16 = 5123,
    uint32 = 5125,
    float32 = 5126,
};

/// A primitive's "mode". Those before `triangles` have no surface.
enum class DrawMode : std::uint8_t {
    points = 0,
    lines = 1,
    line_loop = 2,
    line_strip = 3,
    triangles = 4,
    triangle_strip = 5,
    triangle_fan = 6,
};

/// A sampler's "wrapS" and "wrapT".
enum class WrapMode : std::uint16_t { repeat = 10497, clamp = 33071, mirror = 33648 };

/// A sampler's "magFilter".
enum class MagFilter : std::uint16_t { nearest = 9728, linear = 9729 };

/// The result need not be one of the enum's names. It is 0 for a value that is absent, or that the
/// enum cannot hold.
template <class Enum> Enum code_from(const Json& value) {
    const std::int64_t number = value.integer();
    const bool fits = std::in_range<std::underlying_type_t<Enum>>(number);
    return static_cast<Enum>(fits ? number : 0);
}

} // namespace levelcook::gltf
