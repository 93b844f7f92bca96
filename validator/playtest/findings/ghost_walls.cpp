// What is drawn, opaque and taller than a step, and can be walked through.

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/parallel.hpp"
#include "validator/base/wording.hpp"
#include "validator/playtest/findings/clusters.hpp"
#include "validator/playtest/findings/drawn.hpp"
#include "validator/playtest/findings/findings.hpp"

#include <levelpack/render.hpp>
#include <levelpack/value.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <map>
#include <optional>
#include <utility>

namespace levelcook {

using namespace levelpack;

namespace {

/// In radii. What is narrower is a post or a leg, which the player brushes past.
constexpr float kLeastWallWidth = 1.5F;
/// Up the slope of one triangle. It bounds the cost of a backdrop.
constexpr float kMostSamplesUp = 256;

class GhostWallFinder {
public:
    explicit GhostWallFinder(const Survey& survey)
        : survey_(survey), frame_(survey.frame), body_(survey.stage.body),
          knee_(body_.step + kOverAStep),
          near_{survey.extent().min - splat(body_.radius),
                survey.extent().max + splat(body_.radius) + kUp * knee_} {}

    /// The feet of the player, where it is in the middle of the part's surface.
    std::vector<Vec3> run(const Drawn& drawn) {
        for (const Primitive& primitive : drawn.part->geometry().primitives) {
            const auto& materials = drawn.part->model->materials;
            const bool is_opaque =
                primitive.material < 0 ||
                materials[static_cast<std::size_t>(primitive.material)].values.alpha_mode ==
                    AlphaMode::opaque;
            if (is_opaque)
                drawn.for_each_triangle(primitive, frame_,
                                        [&](const Triangle& corners) { look_along(corners); });
        }
        return std::move(found_);
    }

private:
    /// Cuts the triangle straight up its slope, at every cell along it.
    void look_along(const Triangle& corners) {
        const Vec3 normal = normalized(area_normal(corners));
        const bool is_steep = std::abs(normal.z) < std::cos(body_.slope * kRadiansPerDegree);
        if (normal == Vec3{} || !is_steep || !overlap(bounds_of(corners), near_)) return;

        const Vec3 outward = normalized(flat(normal));
        const Vec3 along = cross(outward, kUp);
        const auto position_of = [&](Vec3 point) {
            return dot(point - near_.center(), along) / frame_.cell;
        };
        const auto [least, most] = std::minmax(
            {position_of(corners[0]), position_of(corners[1]), position_of(corners[2])});
        const float farthest = length(near_.size()) / frame_.cell;

        const auto last = static_cast<int>(std::floor(std::min(most, farthest)));
        for (auto cut = static_cast<int>(std::ceil(std::max(least, -farthest))); cut <= last;
             ++cut) {
            std::optional<std::pair<Vec3, Vec3>> ends; // the lowest and the highest
            for (std::size_t i = 0; i < 3; ++i) {
                const Vec3 a = corners[i];
                const Vec3 b = corners[(i + 1) % 3];
                const float share =
                    (static_cast<float>(cut) - position_of(a)) / (position_of(b) - position_of(a));
                if (!(share >= 0 && share <= 1)) continue;
                const Vec3 point = a + (b - a) * share;
                if (!ends) ends.emplace(point, point);
                if (point.z < ends->first.z) ends->first = point;
                if (point.z > ends->second.z) ends->second = point;
            }
            if (ends) look_up(ends->first, ends->second, outward);
        }
    }

    void look_up(Vec3 low, Vec3 high, Vec3 outward) {
        const float pieces =
            std::clamp(std::ceil(flat_distance(low, high) / frame_.cell), 1.0F, kMostSamplesUp);
        const Vec3 piece = (high - low) / pieces;
        for (int i = 0; i < static_cast<int>(pieces); ++i) {
            const Vec3 bottom = low + piece * static_cast<float>(i);
            const Vec3 middle = bottom + piece / 2.0F;
            const auto consider = [&](PlaceId place, Vec3 feet) {
                const Vec3 within = at_height(middle, feet.z);
                if (survey_.is_reached(place) && is_walked_through(within, outward))
                    found_.push_back(within);
            };
            survey_.atlas.for_each_in(frame_.cell_of(middle), bottom.z - knee_,
                                      bottom.z + piece.z - knee_, consider);
        }
    }

    // A collider that is somewhat smaller than its mesh lets the body in, but not through.
    [[nodiscard]] bool is_walked_through(Vec3 feet, Vec3 outward) const {
        const Vec3 at_knee = feet + kUp * knee_;
        const auto is_a_wall = [&](const ClosestPoint& near) {
            return frame_.convert(near.point).z > at_knee.z - kOverAStep;
        };
        // One of any mask: to let the player through that is on purpose.
        const std::optional<ClosestPoint> collider =
            frame_.collision.closest_point(frame_.convert(at_knee), body_.radius);
        if (collider && is_a_wall(*collider)) return false;

        const auto is_passed = [&](float side) {
            const Vec3 beyond = feet + outward * (side * frame_.cell);
            const Vec3 lift = kUp * survey_.stage.rise_in_a_cell();
            return survey_.stage.fits(beyond + lift) && survey_.is_approached(beyond, frame_.cell);
        };
        return is_passed(1) && is_passed(-1) && !is_in_a_liquid(survey_, at_knee) &&
               !survey_.is_accepted(Code::play_ghost_wall, feet);
    }

    const Survey& survey_;
    const PlayFrame& frame_;
    const PlayerBody& body_;
    float knee_; ///< Metres above the feet.
    Bounds near_;
    std::vector<Vec3> found_;
};

/// A prop that has any collision has just what its maker meant, and so has one that is set to have
/// none.
bool is_meant_as_it_is(const Survey& survey, const AssembledInstance& instance) {
    const AssembledAsset& asset = survey.assembly.assets[instance.asset];
    const bool is_solid = instance.collides && !asset.collision.triangles.empty();
    return is_solid || asset.placeholder ||
           survey.pack.metadata()["assets"][asset.name]["collision"].as_string() == "none";
}

std::vector<Drawn> suspects_of(const Survey& survey, const std::set<int>& reported) {
    std::vector<std::string> adrift;
    for (const Diagnostic& each : survey.out.sorted())
        if (each.code == Code::collider_adrift) adrift.push_back(each.where.node);

    std::vector<Drawn> drawn = drawn_parts(survey);
    std::erase_if(drawn, [&](const Drawn& each) {
        if (reported.contains(each.node)) return true;
        if (each.instance != nullptr) return is_meant_as_it_is(survey, *each.instance);
        const std::string name = each.node >= 0 ? survey.assembly.node_at(each.node).name : "";
        const auto is_its_twin = [&](const std::string& collider) {
            return collider.ends_with(name);
        };
        return !name.empty() && std::ranges::any_of(adrift, is_its_twin);
    });
    return drawn;
}

} // namespace

void find_ghost_walls(Survey& survey, const std::set<int>& reported) {
    const std::vector<Drawn> drawn = suspects_of(survey, reported);
    std::vector<std::vector<Vec3>> found(drawn.size());
    parallel_for(drawn.size(), survey.threads,
                 [&](std::size_t i) { found[i] = GhostWallFinder(survey).run(drawn[i]); });

    // An object may have many parts.
    std::map<int, std::pair<const AssembledInstance*, std::vector<Vec3>>> by_node;
    for (std::size_t i = 0; i < drawn.size(); ++i) {
        auto& [instance, points] = by_node[drawn[i].node];
        instance = drawn[i].instance;
        points.insert(points.end(), found[i].begin(), found[i].end());
    }

    // One cause gives one finding, however often a prop is placed.
    std::map<std::size_t, std::pair<Finding, std::size_t>> by_asset;
    const float radius = survey.stage.body.radius;
    for (const auto& [node, entry] : by_node) {
        const auto& [instance, points] = entry;
        for (const std::vector<Vec3>& wall : patches_of(points, 2 * radius)) {
            if (length(flat(bounds_of(wall).size())) < kLeastWallWidth * radius) continue;
            Finding finding{
                .code = Code::play_ghost_wall,
                .position = wall[most_central(wall)],
                .message = fmt::format(
                    "the player can walk through {}, which is drawn but has no collision",
                    name_of_drawn(survey, node)),
                .help = "give it a collider, or set its lc_solid: true to make it solid, false if "
                        "it is meant",
                .node = node};
            if (instance == nullptr || survey.assembly.kind == PackKind::scene) {
                survey.report(std::move(finding));
                continue;
            }
            ++by_asset.try_emplace(instance->asset, std::move(finding), 0).first->second.second;
            break;
        }
    }

    for (auto& [asset, entry] : by_asset) {
        auto& [finding, copies] = entry;
        if (copies > 1)
            finding.message = fmt::format("the player can walk through {} copies of the prop {}, "
                                          "which has no collision, such as {}",
                                          copies, quote(survey.assembly.assets[asset].name),
                                          name_of_drawn(survey, finding.node));
        finding.help =
            R"(give the prop a COL_ mesh, or set "collision" in its entry of "assets": "visible" to make it solid, "none" if it is meant)";
        survey.report(std::move(finding));
    }
}

} // namespace levelcook
