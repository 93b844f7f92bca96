#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/src/collision/capsules.hpp"
#include "runtime-loader/src/collision/contact_list.hpp"
#include "runtime-loader/src/collision/kernels.hpp"
#include "runtime-loader/src/collision/penetration.hpp"
#include "runtime-loader/src/collision/search.hpp"
#include "runtime-loader/src/pack/scope.hpp"

#include <levelpack/collision.hpp>
#include <levelpack/math.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

namespace levelpack {
namespace {

using namespace detail;

struct CapsuleAtRest {
    Capsule capsule;

    [[nodiscard]] std::optional<Penetration> depth_in(const Triangled& triangle) const {
        return capsule_penetration(capsule.a.as<double>(), capsule.b.as<double>(), capsule.radius,
                                   triangle);
    }
    [[nodiscard]] std::optional<Penetration> depth_in(const Capsule& other) const {
        return capsule_in_capsule(capsule, other);
    }
};

struct BoxAtRest {
    Matrix frame;
    Vec3d half_extents;

    [[nodiscard]] std::optional<Penetration> depth_in(const Triangled& triangle) const {
        return box_penetration(frame, half_extents, triangle);
    }
    [[nodiscard]] std::optional<Penetration> depth_in(const Capsule& other) const {
        return box_in_capsule(frame, half_extents, other);
    }
};

/// Finds the contacts of one of those two.
template <class Shape> class OverlapSearch final : public VolumeSearch {
public:
    OverlapSearch(const Scope& searched, std::span<Contact> contacts, std::uint32_t mask,
                  Filter filter, const Shape& shape)
        : VolumeSearch(searched, kAtRest, mask, filter), contacts_(contacts), shape_(shape) {}

    /// Returns how many contacts there are. The search's box must be around the shape.
    std::size_t run() {
        if (!box_is_finite()) return 0;
        kernels().search_volume(*this);
        return failed ? 0 : contacts_.finish();
    }

    void visit(const PlacedLeaf& at, unsigned index) override {
        if (const auto found = shape_.depth_in(at.triangle(index))) add(*found, id_of(at, index));
    }

    void visit_capsule(const Capsule& other) override {
        if (const auto found = shape_.depth_in(other)) add(*found, id_of_added());
    }

private:
    void add(const Penetration& found, const TriangleId& id) {
        Contact contact;
        name(contact, id);
        contact.point = found.point.as<float>();
        contact.normal = found.normal.as<float>();
        contact.depth = static_cast<float>(found.depth);
        contacts_.add(contact);
    }

    ContactList contacts_;
    Shape shape_;
};

} // namespace

std::size_t Collision::overlap_capsule(const Capsule& capsule, std::span<Contact> contacts,
                                       std::uint32_t mask, Filter filter) const noexcept {
    if (scope_ == nullptr || contacts.empty()) return 0;

    OverlapSearch search(*scope_, contacts, mask, filter, CapsuleAtRest{capsule});
    search.enclose(capsule);
    return search.run();
}

std::size_t Collision::overlap_box(const Box& box, std::span<Contact> contacts, std::uint32_t mask,
                                   Filter filter) const noexcept {
    if (scope_ == nullptr || contacts.empty()) return 0;

    BoxAtRest shape{turning(box.rotation), absolute(box.half_extents).as<double>()};
    shape.frame.origin = box.center.as<double>();

    OverlapSearch search(*scope_, contacts, mask, filter, shape);
    search.center = box.center;
    search.half_extents = transformed_extents(shape.frame, shape.half_extents).as<float>();
    return search.run();
}

} // namespace levelpack
