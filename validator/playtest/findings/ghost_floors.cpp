// Floors that are drawn where the player would step, and have no collision.

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/parallel.hpp"
#include "validator/playtest/findings/clusters.hpp"
#include "validator/playtest/findings/drawn.hpp"
#include "validator/playtest/findings/findings.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdlib>

namespace levelcook {

using namespace levelpack;

namespace {

/// Of a cell. The samples are off the round numbers at which the edges of meshes lie.
constexpr float kSampleOffset = 0.37F;
/// Metres, at least, by which collision may be above or below the drawn floor.
constexpr float kLeastSlack = 0.25F;
/// Metres, for rounding.
constexpr float kMargin = 0.05F;
/// Fewer are a trim or a sill.
constexpr std::size_t kLeastSamples = 3;
/// In radii. Samples that lie closer are one finding.
constexpr float kOnePatch = 4;
/// In radii. What is drawn no farther from collision is an overhang, as of a table's cloth, and the
/// round foot still finds the edge.
constexpr float kLongestOverhang = 0.75F;

class GhostFloorFinder {
public:
    GhostFloorFinder(const Survey& survey, const Drawn& drawn)
        : survey_(survey), frame_(survey.frame), body_(survey.stage.body), drawn_(drawn),
          slack_(std::max(body_.step, kLeastSlack) + kMargin),
          // A level's props are rocks and bushes, whose sides nobody takes for stairs.
          may_be_stairs_(drawn.instance == nullptr || survey.assembly.kind == PackKind::scene) {}

    std::vector<Vec3> run() {
        std::vector<Vec3> hollow;
        for_each_sample([&](Vec3 point) {
            if (!is_held_up(point) && is_near_the_player(point)) hollow.push_back(point);
        });
        if (hollow.empty()) return hollow;

        if (may_be_stairs_) find_feet_of(hollow);
        std::erase_if(hollow, [&](Vec3 point) {
            const bool is_stepped_to =
                follows_its_foot(point) ||
                (is_level_with_a_floor(point) && survey_.is_approached(point, 2 * body_.radius));
            return !is_stepped_to || !survey_.stage.fits(point + kUp * kMargin) ||
                   is_in_a_liquid(survey_, point) ||
                   survey_.is_accepted(Code::play_ghost_floor, point);
        });
        return hollow;
    }

private:
    template <class Visit> void for_each_sample(Visit visit) const {
        const Bounds near = grown(survey_.extent(), 2 * body_.radius + 2 * body_.step);
        for (const Primitive& primitive : drawn_.part->geometry().primitives) {
            drawn_.for_each_triangle(primitive, frame_, [&](const Triangle& corners) {
                const Bounds box = bounds_of(corners);
                if (overlap(box, near) && survey_.stage.is_floor(corners))
                    sample(corners, box, near, visit);
            });
        }
    }

    template <class Visit>
    void sample(const Triangle& t, const Bounds& box, const Bounds& near, Visit& visit) const {
        const auto index = [&](float value) {
            return static_cast<std::int32_t>(std::ceil(value / frame_.cell - kSampleOffset));
        };
        const auto is_left_of = [](Vec3 a, Vec3 b, Vec3 point) {
            return cross(b - a, point - a).z >= 0;
        };
        const Vec3 normal = area_normal(t);
        const Cell low{index(std::max(box.min.x, near.min.x)),
                       index(std::max(box.min.y, near.min.y))};
        const Cell end{index(std::min(box.max.x, near.max.x)),
                       index(std::min(box.max.y, near.max.y))};
        for (std::int32_t y = low.y; y < end.y; ++y) {
            for (std::int32_t x = low.x; x < end.x; ++x) {
                Vec3 point{(static_cast<float>(x) + kSampleOffset) * frame_.cell,
                           (static_cast<float>(y) + kSampleOffset) * frame_.cell, t[0].z};
                if (!is_left_of(t[0], t[1], point) || !is_left_of(t[1], t[2], point) ||
                    !is_left_of(t[2], t[0], point))
                    continue;
                point.z -= dot(point - t[0], normal) / normal.z;
                visit(point);
            }
        }
    }

    [[nodiscard]] bool is_held_up(Vec3 point) const {
        // Most of it is open ground, which is quicker to look up than to cast at.
        const Cell cell = frame_.cell_of(point);
        const Atlas::Sheet* sheet =
            survey_.atlas.find_sheet(survey_.atlas.tiling.key_of(cell, point.z));
        const auto is_here = [&](Tile::Floor floor) {
            return std::abs(sheet->tile.height_of(floor) - point.z) <= slack_;
        };
        if (sheet != nullptr && std::ranges::any_of(sheet->tile.floors_at(cell), is_here))
            return true;
        return !frame_.is_clear(point + kUp * slack_, point - kUp * slack_);
    }

    /// A rough test, which keeps a vast drawn sea or backdrop from being stored.
    [[nodiscard]] bool is_near_the_player(Vec3 point) const {
        const float around = 2 * body_.radius;
        const float height = 2 * body_.step + body_.radius;
        bool is_near = false;
        const auto note = [&](PlaceId /*place*/, Vec3 /*feet*/) { is_near = true; };
        for (const float x : {-around, 0.0F, around})
            for (const float y : {-around, 0.0F, around})
                survey_.atlas.for_each_in(frame_.cell_of(point + Vec3{x, y, 0}), point.z - height,
                                          point.z + height, note);
        return is_near;
    }

    /// Its own samples that are held up, beside those that are not.
    void find_feet_of(const std::vector<Vec3>& hollow) {
        std::set<Cell> wanted;
        for (const Vec3 point : hollow)
            for (const Cell side : kSides)
                wanted.insert(frame_.cell_of(point) + side);
        for_each_sample([&](Vec3 point) {
            const Cell cell = frame_.cell_of(point);
            if (wanted.contains(cell) && is_held_up(point)) feet_.emplace(cell, point);
        });
    }

    /// As the second tread of drawn stairs does the first.
    [[nodiscard]] bool follows_its_foot(Vec3 point) const {
        return std::ranges::any_of(kSides, [&](Cell side) {
            const auto [first, last] = feet_.equal_range(frame_.cell_of(point) + side);
            return std::any_of(first, last, [&](const auto& entry) {
                const Vec3 foot = entry.second;
                return std::abs(foot.z - point.z) <= body_.step &&
                       survey_.is_approached(foot, body_.radius);
            });
        });
    }

    /// A stride away there is solid floor at about this height. A table top is no floor, with or
    /// without collision.
    [[nodiscard]] bool is_level_with_a_floor(Vec3 point) const {
        const Vec3 step = kUp * (body_.step + kMargin);
        return std::ranges::any_of(kSides, [&](Cell side) {
            const Vec3 beside = point + direction_of(side) * (2 * body_.radius);
            return !frame_.is_clear(beside + step, beside - step);
        });
    }

    const Survey& survey_;
    const PlayFrame& frame_;
    const PlayerBody& body_;
    const Drawn& drawn_;
    float slack_;
    bool may_be_stairs_;
    std::multimap<Cell, Vec3> feet_;
};

} // namespace

std::set<int> find_ghost_floors(Survey& survey) {
    const std::vector<Drawn> drawn = drawn_parts(survey);
    std::vector<std::vector<Vec3>> found(drawn.size());
    parallel_for(drawn.size(), survey.threads,
                 [&](std::size_t i) { found[i] = GhostFloorFinder(survey, drawn[i]).run(); });

    const auto overhangs = [&](Vec3 point) {
        const PlayFrame& frame = survey.frame;
        const float reach = kLongestOverhang * survey.stage.body.radius;
        return frame.collision.closest_point(frame.convert(point), reach, frame.mask).has_value();
    };
    std::set<int> reported;
    for (std::size_t i = 0; i < drawn.size(); ++i) {
        for (const std::vector<Vec3>& patch :
             patches_of(found[i], kOnePatch * survey.stage.body.radius)) {
            if (patch.size() < kLeastSamples || std::ranges::all_of(patch, overhangs)) continue;
            reported.insert(drawn[i].node);
            survey.report({.code = Code::play_ghost_floor,
                           .position = patch[most_central(patch)],
                           .message = name_of_drawn(survey, drawn[i].node) +
                                      " is drawn as a floor but has no collision under it",
                           .help = "give it a collider, keep the player away from it, or set its "
                                   "lc_solid to false if it is meant",
                           .node = drawn[i].node});
        }
    }
    return reported;
}

} // namespace levelcook
