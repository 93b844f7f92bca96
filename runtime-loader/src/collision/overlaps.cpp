#include "runtime-loader/src/collision/kernels.hpp"
#include "runtime-loader/src/collision/penetration.hpp"

namespace levelpack {
namespace {

using namespace detail;

/// Keeps the deepest contacts in the caller's span, without those that only an inner edge makes.
///
/// A contact is redundant when its point lies on or behind the plane of a deeper one: leaving that
/// plane frees it too. This needs no adjacency, so it also holds across objects and at T-junctions.
class ContactList {
public:
    explicit ContactList(std::span<Contact> room) : room_(room) {}

    void add(const Contact& contact) {
        for (const Contact& kept : used())
            if (same_object(kept, contact) && covers(kept, contact)) return;
        const auto removed = std::ranges::remove_if(used(), [&](const Contact& kept) {
            return same_object(kept, contact) && covers(contact, kept);
        });
        count_ -= removed.size();
        if (count_ == room_.size() && contact.depth <= room_.back().depth) return;
        std::size_t slot = std::min(count_, room_.size() - 1);
        count_ = slot + 1;
        for (; slot > 0 && room_[slot - 1].depth < contact.depth; --slot)
            room_[slot] = room_[slot - 1];
        room_[slot] = contact;
    }

    /// An object that is touched only at such an edge is still reported, with the normal of the
    /// plane.
    std::size_t finish() {
        for (std::size_t i = 1; i < count_; ++i) {
            const auto deeper = room_.first(i);
            const auto cover =
                std::ranges::find_if(deeper, [&](const Contact& c) { return covers(c, room_[i]); });
            if (cover != deeper.end()) room_[i].normal = cover->normal;
        }
        return count_;
    }

private:
    std::span<Contact> used() { return room_.first(count_); }
    static bool same_object(const ObjectId& a, const ObjectId& b) { return a == b; }
    static bool covers(const Contact& deep, const Contact& other) {
        const float tolerance = 1e-5F + 4 * format::kSeamTolerance * largest(absolute(deep.point));
        return deep.depth >= other.depth &&
               dot(other.point - deep.point, deep.normal) <= tolerance &&
               dot(deep.normal, other.normal) > -0.01F;
    }

    std::span<Contact> room_;
    std::size_t count_ = 0;
};

template <class Test> class Overlap final : public VolumeSearch {
public:
    Overlap(const PackData& searched, std::span<Contact> contacts, std::uint32_t mask,
            Filter filter, Test test)
        : VolumeSearch(searched, 0, mask, filter), list_(contacts), test_(test) {}

    std::size_t run(Vec3 middle, Vec3 half) {
        if (!is_finite(middle) || !is_finite(half)) return 0;
        center = middle;
        half_extents = half;
        kernels().search_volume(*this);
        return failed ? 0 : list_.finish();
    }

    void visit(const PlacedLeaf& at) override {
        for (unsigned index = 0; index < at.leaf.header().triangle_count; ++index) {
            const std::optional<Penetration> found = test_(at.triangle(index));
            if (!found) continue;
            Contact contact;
            name(contact, id_of(at, index));
            contact.point = found->point.as<float>();
            contact.normal = found->normal.as<float>();
            contact.depth = static_cast<float>(found->depth);
            list_.add(contact);
        }
    }

private:
    ContactList list_;
    Test test_;
};

} // namespace

std::size_t Collision::overlap_capsule(const Capsule& capsule, std::span<Contact> contacts,
                                       std::uint32_t mask, Filter filter) const noexcept {
    if (pack_ == nullptr || contacts.empty()) return 0;
    const auto test = [&](const Triangled& triangle) {
        return capsule_penetration(capsule.a.as<double>(), capsule.b.as<double>(), capsule.radius,
                                   triangle);
    };
    return Overlap(*pack_, contacts, mask, filter, test)
        .run((capsule.a + capsule.b) * 0.5F,
             absolute(capsule.b - capsule.a) * 0.5F + splat(capsule.radius));
}

std::size_t Collision::overlap_box(const Box& box, std::span<Contact> contacts, std::uint32_t mask,
                                   Filter filter) const noexcept {
    if (pack_ == nullptr || contacts.empty()) return 0;
    const Matrix frame{rotate(box.rotation, Vec3d{1, 0, 0}), rotate(box.rotation, Vec3d{0, 1, 0}),
                       rotate(box.rotation, Vec3d{0, 0, 1}), box.center.as<double>()};
    const Vec3d half = absolute(box.half_extents).as<double>();
    const auto test = [&](const Triangled& triangle) {
        return box_penetration(frame, half, triangle);
    };
    return Overlap(*pack_, contacts, mask, filter, test)
        .run(box.center, transformed_extents(frame, half).as<float>());
}

} // namespace levelpack
