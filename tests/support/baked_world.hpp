#pragma once

#include "cooker/bake/bake.hpp"
#include "cooker/job/job.hpp"
#include "runtime-loader/src/collision/kernels.hpp"
#include "tests/support/scratch.hpp"
#include "validator/level/build_soup.hpp"
#include "validator/level/primitives.hpp"

namespace support {

using namespace levelcook;

/// Builds a world in code, and keeps every triangle in world space for a brute-force search.
class TestWorld {
public:
    struct Solid {
        Triangled corners;
        std::uint32_t mask;
    };

    Assembly assembly;
    std::vector<Solid> solids;

    TestWorld() {
        assembly.locate = [](int) { return Location{}; };
    }

    static ModelMesh mesh_of(const std::vector<Triangle>& triangles) {
        Primitive primitive;
        for (const Triangle& triangle : triangles) {
            for (const Vec3 corner : triangle) {
                primitive.indices.push_back(static_cast<std::uint32_t>(primitive.positions.size()));
                primitive.positions.push_back(corner);
            }
        }
        return {{primitive}};
    }

    void add_collider(const ModelMesh& mesh, const Matrix& transform = {}, std::uint32_t mask = 1) {
        const PlacedMesh placed{&mesh, transform};
        assembly.colliders.push_back({fmt::format("COL_{:04}", assembly.colliders.size()),
                                      "default", mask, build_soup({&placed, 1}).soup});
        remember(assembly.colliders.back().soup, {}, mask);
    }
    void add_box(Vec3d low, Vec3d high) {
        add_collider(make_primitive("cube"), translation((low + high) / 2) * scaling(high - low));
    }

    std::size_t add_asset(const ModelMesh& mesh) {
        const PlacedMesh placed{&mesh, {}};
        assembly.assets.push_back({.name = std::to_string(assembly.assets.size()),
                                   .collision = build_soup({&placed, 1}).soup});
        return assembly.assets.size() - 1;
    }
    void add_instance(std::size_t asset, const Matrix& transform, std::uint32_t mask = 1) {
        assembly.instances.push_back(
            {.name = "prop", .asset = asset, .transform = transform, .mask = mask});
        remember(assembly.assets[asset].collision, transform.as<float>().as<double>(), mask);
    }

    const Pack& pack() {
        bytes_ = bake(assembly, {});
        pack_ = open_baked(bytes_);
        REQUIRE(pack_->verify());
        return *pack_;
    }

private:
    void remember(const Soup& soup, const Matrix& transform, std::uint32_t mask) {
        for (std::size_t i = 0; i < soup.triangles.size(); ++i) {
            Triangled t = soup.corners(i);
            for (Vec3d& corner : t)
                corner = transform.point(corner);
            if (transform.determinant() < 0) std::swap(t[1], t[2]);
            solids.push_back({t, mask});
        }
    }

    std::string bytes_;
    std::optional<Pack> pack_;
};

/// Makes the test case run once on each instruction set that this processor has.
inline std::string_view each_kernel() {
    const detail::Kernels* kernels = GENERATE(
        from_range(detail::available_kernels().begin(), detail::available_kernels().end()));
    detail::use_kernels(*kernels);
    return kernels->name;
}

} // namespace support
