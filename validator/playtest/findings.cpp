#include "validator/playtest/findings.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/wording.hpp"
#include "validator/level/play_settings.hpp"

#include <levelpack/collision.hpp>
#include <levelpack/math.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string_view>
#include <utility>

namespace levelcook {

using namespace levelpack;

bool Survey::is_accepted(Code code, Vec3 position, float margin) const {
    return std::ranges::any_of(assembly.play.accepted, [&](const PlaySettings::Accepted& accepted) {
        return grown(accepted.area, margin + 0.05F).contains(frame.convert(position)) &&
               (accepted.codes.empty() ||
                std::ranges::find(accepted.codes, code) != accepted.codes.end());
    });
}

void Survey::report(Code code, Vec3 position, const std::string& message, std::string help,
                    int node) const {
    if (is_accepted(code, position)) return;
    const Vec3 at = frame.convert(position);
    const std::string_view subject =
        node < 0 ? std::string_view() : assembly.nodes[static_cast<std::size_t>(node)].name;
    std::vector<std::string> names;
    std::vector<ObjectId> seen;
    while (seen.size() < 3) {
        const auto near = frame.collision.closest_point(
            at, seen.empty() ? kUnlimited : 3, kAllMasks,
            [&](ObjectId id) { return std::ranges::find(seen, id) == seen.end(); });
        if (!near) break;
        seen.push_back(*near);
        if (near->object != subject && !near->object.empty()) names.emplace_back(near->object);
    }
    const Location where = node >= 0 ? assembly.locate(node) : Location{.file = assembly.file};
    out.add(code, where.about(node >= 0 || names.empty() ? subject : names[0], at),
            fmt::format("{}, at {}{}", message, coordinates(at),
                        names.empty() ? "" : " near " + quote_list(names)),
            std::move(help));
}

Vec3 most_central(std::span<const Vec3> points) {
    Vec3d total;
    for (const Vec3 point : points)
        total += point.as<double>();
    const Vec3 mean = (total / static_cast<double>(points.size())).as<float>();
    return std::ranges::min(points, {}, [&](Vec3 point) { return length(point - mean); });
}

std::vector<std::vector<Vec3>> cluster(std::span<const Vec3> points, float distance) {
    using Key = std::array<std::int32_t, 3>;
    std::map<Key, std::vector<Vec3>> boxes;
    for (const Vec3 point : points) {
        const auto index = [&](float value) {
            return static_cast<std::int32_t>(std::floor(value / distance));
        };
        boxes[{index(point.x), index(point.y), index(point.z)}].push_back(point);
    }
    std::vector<std::vector<Vec3>> clusters;
    while (!boxes.empty()) {
        std::vector<Vec3>& members = clusters.emplace_back();
        for (std::vector<Key> pending{boxes.begin()->first}; !pending.empty();) {
            const Key key = pending.back();
            pending.pop_back();
            const auto box = boxes.extract(key);
            if (box.empty()) continue;
            members.insert(members.end(), box.mapped().begin(), box.mapped().end());
            for (int i = 0; i < 27; ++i)
                pending.push_back({key[0] + i % 3 - 1, key[1] + i / 3 % 3 - 1, key[2] + i / 9 - 1});
        }
    }
    return clusters;
}

} // namespace levelcook
