#include "validator/level/fit_box.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <limits>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

/// The largest triangles, whose faces and edges are tried as the box's.
constexpr std::size_t kMostTriedFaces = 24;

// A turned box is taken if it has less than this share of the volume.
constexpr double kShareForABox = 0.999;
constexpr double kShareForAnyShape = 0.8; // so that a ball or a drum is not turned for a trifle

/// Of the box's longest side. A float's rounding stays well under it.
constexpr double kFitTolerance = 1e-5;

struct TurnedBox {
    Matrix axes{};
    Vec3d low = splat(std::numeric_limits<double>::infinity());
    Vec3d high = -low;

    [[nodiscard]] Vec3d along_axes(Vec3d point) const {
        return {dot(point, axes.x), dot(point, axes.y), dot(point, axes.z)};
    }
    [[nodiscard]] Vec3d size() const { return high - low; }
    [[nodiscard]] double volume() const { return size().x * size().y * size().z; }
};

/// `normal` and `edge` are at right angles.
TurnedBox box_along(Vec3d normal, Vec3d edge, std::span<const Triangled> triangles) {
    TurnedBox box{.axes = {.x = normalized(edge), .z = normalized(normal)}};
    box.axes.y = cross(box.axes.z, box.axes.x);
    for (const Triangled& corners : triangles) {
        for (const Vec3d corner : corners) {
            const Vec3d place = box.along_axes(corner);
            for (std::size_t axis = 0; axis < 3; ++axis) {
                box.low[axis] = std::min(box.low[axis], place[axis]);
                box.high[axis] = std::max(box.high[axis], place[axis]);
            }
        }
    }
    return box;
}

bool has_only_its_corners(const TurnedBox& box, std::span<const Triangled> triangles) {
    const double slack = kFitTolerance * largest(box.size());
    for (const Triangled& corners : triangles) {
        for (const Vec3d corner : corners) {
            const Vec3d place = box.along_axes(corner);
            for (std::size_t axis = 0; axis < 3; ++axis) {
                if (std::min(place[axis] - box.low[axis], box.high[axis] - place[axis]) > slack)
                    return false;
            }
        }
    }
    return true;
}

std::optional<TurnedBox> smallest_turned_box(std::span<const Triangled> triangles) {
    std::vector<Triangled> tried(triangles.begin(), triangles.end());
    std::ranges::stable_sort(tried, std::greater(),
                             [](const Triangled& each) { return length(area_normal(each)); });
    tried.resize(std::min(tried.size(), kMostTriedFaces));

    std::optional<TurnedBox> best;
    for (const Triangled& face : tried) {
        const Vec3d normal = area_normal(face);
        if (normal == Vec3d{}) continue;
        for (std::size_t i = 0; i < face.size(); ++i) {
            const TurnedBox box =
                box_along(normal, face[(i + 1) % face.size()] - face[i], triangles);
            if (!best || box.volume() < best->volume()) best = box;
        }
    }
    return best;
}

/// The same box, with the axis that is most nearly upright as its Z, and the longer other as its X.
Matrix with_usual_axes(const Matrix& box) {
    std::array axes{box.x, box.y, box.z};
    std::ranges::stable_sort(axes, {}, [](Vec3d axis) { return std::abs(normalized(axis).z); });
    if (length(axes[0]) < length(axes[1])) std::swap(axes[0], axes[1]);

    Matrix result{axes[0], axes[1], axes[2], box.origin};
    if (result.x.x < 0) result.x = -result.x;
    if (result.z.z < 0) result.z = -result.z;
    if (result.determinant() < 0) result.y = -result.y;
    return result;
}

} // namespace

Matrix fit_box(std::span<const Triangled> triangles, const Bounds& along_axes) {
    const Vec3d size = along_axes.size().as<double>();
    const Matrix plain = translation(along_axes.center().as<double>()) * scaling(size / 2);
    const std::optional<TurnedBox> turned = smallest_turned_box(triangles);
    if (!turned) return plain;

    const double share =
        has_only_its_corners(*turned, triangles) ? kShareForABox : kShareForAnyShape;
    if (turned->volume() >= share * size.x * size.y * size.z) return plain;

    // A turned plane is as flat as any other.
    Vec3d half_extents = turned->size() / 2;
    if (half_extents.z < kFitTolerance * largest(half_extents)) half_extents.z = 0;
    return with_usual_axes(turned->axes * translation((turned->low + turned->high) / 2) *
                           scaling(half_extents));
}

} // namespace levelcook
