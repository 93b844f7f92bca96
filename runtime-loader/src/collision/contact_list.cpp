#include "runtime-loader/src/collision/contact_list.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/format/tree.hpp"

#include <levelpack/collision.hpp>
#include <levelpack/math.hpp>

#include <algorithm>
#include <cassert>

namespace levelpack::detail {
namespace {

/// Metres. A point this close to a plane is on it, however near the origin they are.
constexpr float kOnPlane = 1e-5F;
/// A share of a point's largest coordinate, added to that. The plane and the point may each be of
/// an object that rounding has moved, and each was then rounded to floats.
constexpr float kOnPlaneShare = 4 * format::kSeamTolerance;
/// A cosine, just past a right angle. Normals that are farther apart push against each other, as in
/// a wedge, so both contacts are needed.
constexpr float kOpposedNormals = -0.01F;

bool plane_covers(const Contact& deep, const Contact& other) {
    const float tolerance = kOnPlane + kOnPlaneShare * largest(absolute(deep.point));
    const float height = dot(other.point - deep.point, deep.normal);
    return deep.depth >= other.depth && height <= tolerance &&
           dot(deep.normal, other.normal) > kOpposedNormals;
}

bool makes_redundant(const Contact& deep, const Contact& other) {
    const ObjectId& deep_object = deep;
    const ObjectId& other_object = other;
    return deep_object == other_object && plane_covers(deep, other);
}

} // namespace

void ContactList::add(const Contact& contact) {
    const std::span<Contact> kept = room_.first(count_);
    for (const Contact& earlier : kept)
        if (makes_redundant(earlier, contact)) return;

    const auto is_redundant = [&](const Contact& earlier) {
        return makes_redundant(contact, earlier);
    };
    count_ -= std::ranges::remove_if(kept, is_redundant).size();
    insert_by_depth(contact);
}

void ContactList::insert_by_depth(const Contact& contact) {
    assert(!room_.empty());
    const bool is_full = count_ == room_.size();
    if (is_full && contact.depth <= room_.back().depth) return;

    // In a full list it takes the place of the shallowest.
    if (!is_full) ++count_;
    std::size_t slot = count_ - 1;
    while (slot > 0 && room_[slot - 1].depth < contact.depth) {
        room_[slot] = room_[slot - 1];
        --slot;
    }
    room_[slot] = contact;
}

std::size_t ContactList::finish() {
    for (std::size_t i = 1; i < count_; ++i) {
        Contact& contact = room_[i];
        for (const Contact& deeper : room_.first(i)) {
            if (!plane_covers(deeper, contact)) continue;
            contact.normal = deeper.normal;
            break;
        }
    }
    return count_;
}

} // namespace levelpack::detail
