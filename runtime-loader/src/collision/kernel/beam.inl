#pragma once

// Every walk follows a beam: a ray that is thick enough for the kernels' floats to err only toward
// a hit. What the beam meets is then judged exactly, in world space, so seams stay closed.

/// How much a beam is thickened, as a share of the coordinates involved. It is four seam
/// tolerances: one for the seams, and the rest for the rounding errors of the kernels' tests.
inline constexpr float kMargin = 0x1p-20F;
/// The same in a prop's tree, where going through the matrix adds rounding errors of its own.
inline constexpr float kInstanceMargin = 2 * kMargin;

/// A ray in one tree's space, thickened on each axis by `margin`.
struct Beam {
    Vec3 origin;
    Vec3 direction;
    Vec3 margin;
};

LEVELPACK_INLINE Beam beam_of(const RaySearch& search) {
    return {search.origin, search.direction, {}};
}

/// A moving box is a ray from its centre, with its half extents for a margin.
LEVELPACK_INLINE Beam beam_of(const VolumeSearch& search) {
    return {search.center, search.direction, search.half_extents};
}

/// The beam to follow in a tree that is in world space.
LEVELPACK_INLINE Beam beam_in(const TreeView& tree, const Beam& world) {
    const Vec3 coordinates = absolute(world.origin) + world.margin + splat(tree.magnitude);
    return {world.origin, world.direction, world.margin + coordinates * kMargin};
}

/// The beam to follow in an instance's tree. Its direction is scaled with its space, so distances
/// along it are still the world's.
LEVELPACK_INLINE Beam beam_in(const format::InstanceLeaf& instance, const Beam& world) {
    const Vec3 coordinates = absolute(world.origin) + world.margin + splat(instance.magnitude);
    const Vec3 margin = world.margin + coordinates * kInstanceMargin;
    return {.origin = instance.to_local.point(world.origin),
            .direction = instance.to_local.direction(world.direction),
            .margin = transformed_extents(instance.to_local, margin)};
}
