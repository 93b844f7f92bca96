#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/src/collision/contact_list.hpp"
#include "runtime-loader/src/collision/kernels.hpp"
#include "runtime-loader/src/collision/penetration.hpp"
#include "runtime-loader/src/collision/search.hpp"
#include "runtime-loader/src/pack/pack_data.hpp"

#include <levelpack/collision.hpp>
#include <levelpack/math.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

namespace levelpack {
namespace {

using namespace detail;

/// Finds the contacts of a shape at rest. `Test` gives the shape's `Penetration` of one triangle.
template <class Test> class OverlapSearch final : public VolumeSearch {
public:
    OverlapSearch(const PackData& searched, std::span<Contact> contacts, std::uint32_t mask,
                  Filter filter, Test test)
        : VolumeSearch(searched, kAtRest, mask, filter), contacts_(contacts), test_(test) {}

    /// Returns how many contacts there are. The search's box must be around the shape.
    std::size_t run() {
        if (!box_is_finite()) return 0;
        kernels().search_volume(*this);
        return failed ? 0 : contacts_.finish();
    }

    void visit(const PlacedLeaf& at) override {
        for (unsigned index = 0; index < at.triangle_count(); ++index) {
            const std::optional<Penetration> found = test_(at.triangle(index));
            if (!found) continue;

            Contact contact;
            name(contact, id_of(at, index));
            contact.point = found->point.as<float>();
            contact.normal = found->normal.as<float>();
            contact.depth = static_cast<float>(found->depth);
            contacts_.add(contact);
        }
    }

private:
    ContactList contacts_;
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
    OverlapSearch search(*pack_, contacts, mask, filter, test);
    search.enclose(capsule);
    return search.run();
}

std::size_t Collision::overlap_box(const Box& box, std::span<Contact> contacts, std::uint32_t mask,
                                   Filter filter) const noexcept {
    if (pack_ == nullptr || contacts.empty()) return 0;

    const Matrix frame{.x = rotate(box.rotation, Vec3d{1, 0, 0}),
                       .y = rotate(box.rotation, Vec3d{0, 1, 0}),
                       .z = rotate(box.rotation, Vec3d{0, 0, 1}),
                       .origin = box.center.as<double>()};
    const Vec3d half_extents = absolute(box.half_extents).as<double>();
    const auto test = [&](const Triangled& triangle) {
        return box_penetration(frame, half_extents, triangle);
    };

    OverlapSearch search(*pack_, contacts, mask, filter, test);
    search.center = box.center;
    search.half_extents = transformed_extents(frame, half_extents).as<float>();
    return search.run();
}

} // namespace levelpack
