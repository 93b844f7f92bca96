#include "validator/base/transforms.hpp"

namespace levelcook {

using namespace levelpack;

namespace {

float degrees(double sine, double cosine) {
    // Rounded, so that a yaw of 90 composed with nothing is still 90.
    return static_cast<float>(std::round(std::atan2(sine, cosine) / kRadiansPerDegree * 1e9) / 1e9 +
                              0.0);
}

// The first candidate that has a part at right angles to `axis`; a flattened matrix lacks some.
Vec3d perpendicular(Vec3d axis, std::initializer_list<Vec3d> candidates) {
    for (const Vec3d candidate : candidates) {
        const Vec3d unit = normalized(candidate), part = unit - axis * dot(unit, axis);
        if (length(part) > 1e-9) return normalized(part);
    }
    return {1, 0, 0};
}

} // namespace

Matrix rotation_matrix(double x, double y, double z, double w) {
    const double norm = x * x + y * y + z * z + w * w, s = norm > 0 ? 2 / norm : 0;
    return {{1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)},
            {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)},
            {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)},
            {}};
}

// Each row is the quaternion times one of its own parts; the row of the largest part is the best
// conditioned.
Quat quaternion_of(const Matrix& rotation) {
    const auto& [x, y, z, origin] = rotation;
    const std::array<std::array<double, 4>, 4> rows{
        {{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
         {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
         {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
         {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}}};
    std::size_t best = 3;
    for (std::size_t i = 0; i < 3; ++i)
        if (rows[i][i] > rows[best][best]) best = i;
    const double scale = (rows[best][3] < 0 ? -0.5 : 0.5) / std::sqrt(rows[best][best]);
    const auto part = [&](std::size_t i) {
        return static_cast<float>(rows[best][i] * scale + 0.0);
    };
    return {part(0), part(1), part(2), part(3)};
}

Decomposed decompose(const Matrix& matrix, std::size_t forward) {
    const Vec3d y_guess = cross(matrix.z, matrix.x), z_guess = cross(matrix.x, matrix.y);
    Matrix r;
    if (forward == 1) {
        r.y = perpendicular({}, {matrix.y, y_guess, {0, 1, 0}});
        r.z = perpendicular(r.y, {matrix.z, z_guess, {0, 0, 1}, {0, 1, 0}});
    } else {
        r.z = perpendicular({}, {matrix.z, z_guess, {0, 0, 1}});
        r.y = perpendicular(r.z, {matrix.y, y_guess, {0, 1, 0}, {0, 0, 1}});
    }
    r.x = cross(r.y, r.z);
    return {
        r,
        {length(matrix.x) * (dot(matrix.x, r.x) < 0 ? -1 : 1), length(matrix.y), length(matrix.z)}};
}

Vec3 scene_angles(const Matrix& rotation) {
    const auto& [x, y, z, origin] = rotation;
    const double level = std::hypot(z.x, z.z);
    if (level < 1e-9) return {degrees(-z.y, 0), degrees(-x.z, x.x), 0};
    return {degrees(-z.y, level), degrees(z.x, z.z), degrees(x.y, y.y)};
}

Vec3 blender_angles(const Matrix& rotation) {
    const auto& [x, y, z, origin] = rotation;
    const double level = std::hypot(x.x, x.y);
    if (level < 1e-9) return {degrees(-z.y, y.y), degrees(-x.z, 0), 0};
    return {degrees(y.z, z.z), degrees(-x.z, level), degrees(x.y, x.x)};
}

Vec3 transform_normal(const Matrix& matrix, Vec3 normal) {
    const Matrix cofactors{
        cross(matrix.y, matrix.z), cross(matrix.z, matrix.x), cross(matrix.x, matrix.y), {}};
    return normalized(cofactors.direction(normal.as<double>()) *
                      (matrix.determinant() < 0 ? -1 : 1))
        .as<float>();
}

} // namespace levelcook
