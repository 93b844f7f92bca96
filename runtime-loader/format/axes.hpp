#pragma once

#include <levelpack/contents.hpp>
#include <levelpack/math.hpp>

namespace levelpack::format {

struct Axes {
    UpAxis up = UpAxis::z;
    Handedness handedness = Handedness::right;

    friend bool operator==(const Axes&, const Axes&) = default;
};

/// What sources of that kind are made in: Blender's, or SparkEngine's.
constexpr Axes axes_of_source(PackKind kind) {
    return kind == PackKind::scene ? Axes{UpAxis::y, Handedness::left} : Axes{};
}

/// X stays, and so does what is up. Blender's +Y becomes whichever way the handedness then leaves.
constexpr Transform from_blender(Axes to) {
    const bool is_right = to.handedness == Handedness::right;
    if (to.up == UpAxis::z) return {.y = {0, is_right ? 1.0F : -1.0F, 0}};
    return {.y = {0, 0, is_right ? -1.0F : 1.0F}, .z = {0, 1, 0}};
}

/// For a change of axes, this is its inverse.
template <class T> constexpr Affine<T> transposed(const Affine<T>& m) {
    return {.x = {m.x.x, m.y.x, m.z.x}, .y = {m.x.y, m.y.y, m.z.y}, .z = {m.x.z, m.y.z, m.z.z}};
}

/// It only swaps and negates, so it is exact.
constexpr Transform change_of_axes(Axes from, Axes to) {
    return from_blender(to) * transposed(from_blender(from));
}

/// Sizes along the axes are swapped by such a change, and never negated.
constexpr Vec3 changed_scale(const Transform& change, Vec3 scale) {
    const Vec3 signs = change.direction({1, 1, 1});
    const Vec3 moved = change.direction(scale);
    return {moved.x * signs.x, moved.y * signs.y, moved.z * signs.z};
}

} // namespace levelpack::format
