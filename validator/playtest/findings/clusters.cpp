#include "validator/playtest/findings/clusters.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "validator/playtest/stage/lattice.hpp"

#include <algorithm>
#include <cassert>
#include <map>

namespace levelcook {

using namespace levelpack;

std::size_t most_central(std::span<const Vec3> points) {
    assert(!points.empty());
    Vec3d total;
    for (const Vec3 point : points)
        total += point.as<double>();
    const Vec3 mean = (total / static_cast<double>(points.size())).as<float>();
    const auto nearest =
        std::ranges::min_element(points, {}, [&](Vec3 point) { return length(point - mean); });
    return static_cast<std::size_t>(nearest - points.begin());
}

std::vector<std::vector<std::size_t>> cluster(std::span<const Vec3> points, float distance) {
    std::map<LatticeKey, std::vector<std::size_t>> boxes;
    for (std::size_t i = 0; i < points.size(); ++i)
        boxes[lattice_key(points[i], distance)].push_back(i);

    std::vector<std::vector<std::size_t>> clusters;
    while (!boxes.empty()) {
        std::vector<std::size_t>& members = clusters.emplace_back();
        for (std::vector<LatticeKey> pending{boxes.begin()->first}; !pending.empty();) {
            const LatticeKey key = pending.back();
            pending.pop_back();
            const auto box = boxes.extract(key);
            if (box.empty()) continue;

            members.insert(members.end(), box.mapped().begin(), box.mapped().end());
            for (const int x : {-1, 0, 1})
                for (const int y : {-1, 0, 1})
                    for (const int z : {-1, 0, 1})
                        pending.push_back({key[0] + x, key[1] + y, key[2] + z});
        }
        std::ranges::sort(members);
    }
    return clusters;
}

std::vector<std::vector<Vec3>> patches_of(std::span<const Vec3> points, float distance) {
    std::vector<std::vector<Vec3>> patches;
    for (const std::vector<std::size_t>& members : cluster(points, distance)) {
        std::vector<Vec3>& patch = patches.emplace_back();
        for (const std::size_t member : members)
            patch.push_back(points[member]);
    }
    return patches;
}

Bounds bounds_of(std::span<const Vec3> points) {
    Bounds box;
    for (const Vec3 point : points)
        box.add(point);
    return box;
}

} // namespace levelcook
