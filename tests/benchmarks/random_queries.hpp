#pragma once

#include "cooker/reports/indexed_triangles.hpp"
#include "tests/benchmarks/peers.hpp"

#include <levelpack/character.hpp>
#include <levelpack/collision.hpp>

#include <random>
#include <utility>

namespace bench {

inline constexpr std::size_t kRays = 400'000;
inline constexpr std::size_t kSweeps = 20'000;
inline constexpr std::size_t kWalks = 500;

inline levelpack::Capsule capsule_around(levelpack::Vec3 center) {
    const levelpack::Vec3 half_axis{0, 0, kCapsuleHalfAxis};
    return {center - half_axis, center + half_axis, kCapsuleRadius};
}

inline IndexedMesh mesh_of(std::span<const levelpack::Triangle> triangles) {
    auto [vertices, indices] = levelcook::index_triangles(triangles);
    return {std::move(vertices), std::move(indices)};
}

inline IndexedMesh mesh_of_colliders(const levelpack::Collision& collision) {
    const auto is_collider = [](levelpack::ObjectId object) { return object.collider >= 0; };
    std::vector<levelpack::Triangle> triangles;
    for (const auto& found :
         collision.triangles_in(collision.bounds(), levelpack::kAllMasks, is_collider))
        triangles.push_back(found.corners);
    return mesh_of(triangles);
}

/// Makes queries that start a little above the level's triangles, and the same ones in every run.
class RandomQueries {
public:
    explicit RandomQueries(const IndexedMesh& level) : level_(level) {}

    /// As a game finds the ground under a character.
    std::vector<levelpack::Ray> short_downward_rays() {
        constexpr float kHeight = 2; // metres
        std::vector<levelpack::Ray> rays(kRays);
        for (levelpack::Ray& ray : rays)
            ray = {above_a_surface(kHeight), {0, 0, -1}, 2 * kHeight};
        return rays;
    }

    /// As a game traces shots and lines of sight.
    std::vector<levelpack::Ray> long_rays() {
        constexpr float kLowest = 0.5F; // metres
        constexpr float kHighest = 5;
        constexpr float kLength = 1000;
        std::vector<levelpack::Ray> rays(kRays);
        for (levelpack::Ray& ray : rays)
            ray = {above_a_surface(between(kLowest, kHighest)), any_direction(), kLength};
        return rays;
    }

    /// Libraries differ on a start that overlaps, so none does.
    std::vector<Sweep> sweeps(const levelpack::Collision& collision) {
        constexpr float kLowest = 1.1F; // metres, at which the capsule just clears level ground
        constexpr float kHighest = 2;
        constexpr float kLength = 2;
        std::vector<Sweep> made;
        while (made.size() < kSweeps) {
            const levelpack::Vec3 center = above_a_surface(between(kLowest, kHighest));
            std::array<levelpack::Contact, 1> contacts;
            const bool is_free = collision.overlap_capsule(capsule_around(center), contacts) == 0;
            if (is_free) made.push_back({center, {any_direction(), kLength}});
        }
        return made;
    }

    /// Each starts clear of everything, just above a floor.
    std::vector<Walk> walks(const levelpack::Collision& collision,
                            const levelpack::PlayerBody& body) {
        constexpr float kDrop = 0.2F; // metres
        constexpr levelpack::Vec3 kUp{0, 0, 1};
        std::vector<Walk> made;
        while (made.size() < kWalks) {
            const levelpack::Vec3 feet = above_a_surface(kDrop);
            std::array<levelpack::Contact, 1> contacts;
            const bool is_free =
                collision.overlap_capsule(capsule_of(body, feet, kUp), contacts) == 0;
            const bool has_floor = collision.any_hit({feet, -kUp, 2 * kDrop});
            if (is_free && has_floor)
                made.push_back({feet, normalized(cross(any_direction(), kUp))});
        }
        return made;
    }

private:
    float between(float low, float high) {
        return std::uniform_real_distribution(low, high)(engine_);
    }

    levelpack::Vec3 any_direction() {
        std::normal_distribution<float> normal;
        return normalized(levelpack::Vec3{normal(engine_), normal(engine_), normal(engine_)});
    }

    levelpack::Vec3 above_a_surface(float height) {
        // Barycentric weights that keep clear of the edges.
        constexpr float kLeastWeight = 0.05F;
        constexpr float kMostWeight = 0.45F;
        constexpr float kScatter = 0.3F; // metres, so that no ray runs down within a wall's plane

        const auto [a, b, c] = level_.triangles[engine_() % level_.triangles.size()];
        const float u = between(kLeastWeight, kMostWeight);
        const float v = between(kLeastWeight, kMostWeight);
        const levelpack::Vec3 on_surface =
            level_.vertices[a] * (1 - u - v) + level_.vertices[b] * u + level_.vertices[c] * v;

        const float east = between(-kScatter, kScatter);
        const float north = between(-kScatter, kScatter);
        return on_surface + levelpack::Vec3{east, north, height};
    }

    const IndexedMesh& level_;
    std::mt19937 engine_{1};
};

} // namespace bench
