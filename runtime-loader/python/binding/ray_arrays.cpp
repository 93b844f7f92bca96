#include "runtime-loader/python/binding/ray_arrays.hpp"

#include <levelpack/collision.hpp>
#include <levelpack/math.hpp>

#include <algorithm>
#include <array>
#include <cassert>
#include <cstring>
#include <optional>
#include <span>

namespace levelpack::python {

namespace py = pybind11;

namespace {

/// The same as `_HIT_ROW` in levelpack/_ray_arrays.py. As it starts, it is a miss.
struct HitRow {
    BodyId body = BodyId::none;
    PackId pack = PackId::none;
    std::int32_t collider = -1;
    std::int32_t instance = -1;
    std::uint32_t triangle = 0;
    float distance = kUnlimited;
    Vec3 point{};
    Vec3 normal{};
    bool hit = false;
    bool front_face = false;
};

/// Enough to keep a batch full, and few enough that their hits stay in the processor's cache.
constexpr std::size_t kRaysAtOnce = 512;

HitRow row_of(const std::optional<RayHit>& found) {
    if (!found) return {};
    return {.body = found->body,
            .pack = found->pack,
            .collider = found->collider,
            .instance = found->instance,
            .triangle = found->triangle,
            .distance = found->distance,
            .point = found->point,
            .normal = found->normal,
            .hit = true,
            .front_face = found->front_face};
}

std::size_t points_in(const py::buffer_info& points) {
    return static_cast<std::size_t>(points.shape[0]);
}

/// Where there is one point, it stands for every index.
Vec3 point_at(const py::buffer_info& points, std::size_t index) {
    const std::size_t offset = points_in(points) == 1 ? 0 : index * sizeof(Vec3);
    Vec3 point;
    std::memcpy(&point, static_cast<const std::byte*>(points.ptr) + offset, sizeof point);
    return point;
}

} // namespace

RayArrays::RayArrays(const py::object& origins, const py::object& directions, float reach,
                     std::uint32_t mask)
    : reach_(reach), mask_(mask) {
    const py::module_ arrays = py::module_::import("levelpack._ray_arrays");
    origins_ = py::buffer(arrays.attr("rows_of")("origins", origins)).request();
    directions_ = py::buffer(arrays.attr("rows_of")("directions", directions)).request();

    count_ = points_in(origins_) == 1 ? points_in(directions_) : points_in(origins_);
    if (points_in(directions_) != 1 && points_in(directions_) != count_)
        throw py::value_error("there must be one direction for each origin, or one for all");

    const py::tuple room = arrays.attr("room_for_hits")(count_);
    hits_ = room[0];
    rows_ = py::buffer(room[1]).request(/*writable=*/true);
    assert(static_cast<std::size_t>(rows_.size) == count_ * sizeof(HitRow));
}

void RayArrays::cast(const Collision& collision, Filter filter) const noexcept {
    std::array<Ray, kRaysAtOnce> rays;
    std::array<std::optional<RayHit>, kRaysAtOnce> found;
    auto* rows = static_cast<HitRow*>(rows_.ptr);

    for (std::size_t first = 0; first < count_; first += kRaysAtOnce) {
        const std::size_t size = std::min(kRaysAtOnce, count_ - first);
        for (std::size_t i = 0; i < size; ++i)
            rays[i] = {point_at(origins_, first + i), point_at(directions_, first + i), reach_,
                       mask_};

        collision.cast_rays(std::span(rays).first(size), found, filter);
        std::ranges::transform(std::span(found).first(size), rows + first, row_of);
    }
}

} // namespace levelpack::python
