#include "runtime-loader/format/geometry.hpp"
#include "tests/support/numbers.hpp"
#include "validator/import/triangulate.hpp"

#include <levelpack/levelpack.hpp>

#include <catch2/catch.hpp>

#include <algorithm>
#include <vector>

namespace support {
namespace {

using namespace levelcook;
using namespace levelpack;

/// Columns side by side in the XY plane: concave, with many corners on one line.
struct Skyline {
    std::vector<Vec3d> outline;
    double area = 0;
};

Skyline random_skyline(Random& random) {
    Skyline skyline;
    std::vector<Vec3d>& outline = skyline.outline;
    const int columns = 1 + random.below(12);
    for (int x = 0; x <= columns; ++x)
        outline.push_back({static_cast<double>(x), 0, 0});

    for (int x = columns; x > 0; --x) {
        const double right = x;
        const double height = 1 + random.below(3);
        if (outline.back().y != height) outline.push_back({right, height, 0});
        outline.push_back({right - 1, height, 0});
        skyline.area += height;
    }

    const int first_corner = random.below(static_cast<int>(outline.size()));
    std::ranges::rotate(outline, outline.begin() + first_corner);
    return skyline;
}

TEST_CASE("a polygon's triangles cover it exactly, and none is flat", "[model]") {
    Random random(3);
    for (int round = 0; round < 300; ++round) {
        const Skyline skyline = random_skyline(random);
        const std::vector<Vec3d>& outline = skyline.outline;

        const bool is_turned = round % 2 == 0;
        const Vec3 angles = is_turned ? random.point(180) : Vec3{};
        const Matrix place = scene_matrix(random.point(20), angles, {1, 1, 1});
        std::vector<Vec3> corners;
        corners.reserve(outline.size());
        for (const Vec3d& corner : outline)
            corners.push_back(place.point(corner).as<float>());

        std::vector<std::uint32_t> indices;
        triangulate(corners, indices);
        REQUIRE(indices.size() == 3 * (corners.size() - 2));

        double covered = 0;
        for (std::size_t i = 0; i < indices.size(); i += 3) {
            const Triangled triangle{outline[indices[i]], outline[indices[i + 1]],
                                     outline[indices[i + 2]]};
            const double signed_area = area_normal(triangle).z / 2;
            REQUIRE(signed_area > 0);
            covered += signed_area;
        }
        REQUIRE(covered == skyline.area);
    }
}

} // namespace
} // namespace support
