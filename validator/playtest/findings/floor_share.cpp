// The share of the floor that is reached, from points spread evenly over all the collision. So it
// costs the same for a level of any size, and counts what the search never came near.

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/soup.hpp"
#include "validator/playtest/findings/findings.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <map>
#include <numbers>

namespace levelcook {

using namespace levelpack;

namespace {

/// Most fall on undersides, or are covered by something.
constexpr int kFloorSamples = 3000;
/// In radii. What is narrower is the top of a wall or a beam, and no floor.
constexpr int kLeastFloorWidth = 3;
/// Metres that the body is lifted, besides what the slope asks for.
constexpr float kSampleLift = 0.01F;
/// Of the floor that is reached. With less of it under the open sky, the level is indoors.
constexpr double kMostSkylights = 0.05;
/// Such as tiles, a slab and a ceiling, each with two faces.
constexpr int kMostFacesOfARoof = 6;
constexpr float kThickestWall = 1.5F; // metres
constexpr std::array kCorners{Vec3{1, 1, 0}, Vec3{-1, 1, 0}, Vec3{-1, -1, 0}, Vec3{1, -1, 0}};

// The two ratios of the plastic number, whose multiples spread most evenly over a square.
constexpr double kFirstRatio = 0.7548776662466927;
constexpr double kSecondRatio = 0.5698402909980532;

double area_of(const Triangled& corners) { return length(area_normal(corners)) / 2; }

class FloorSampler {
public:
    explicit FloorSampler(const Survey& survey) : survey_(survey), stage_(survey.stage) {}

    float share_reached() {
        const Assembly& assembly = survey_.assembly;
        for (const AssembledCollider& collider : assembly.colliders)
            if ((collider.mask & stage_.body.mask) != 0)
                add_piece(collider.soup, {}, /*is_placed=*/false);
        for (const AssembledInstance& instance : assembly.instances)
            if (instance.collides && (instance.mask & stage_.body.mask) != 0)
                add_piece(assembly.assets[instance.asset].collision, instance.transform,
                          /*is_placed=*/true);

        for (int sample = 0; sample < kFloorSamples && !pieces_.empty(); ++sample)
            take_sample(sample);

        // To one who stays indoors, the top of the ceiling is no floor.
        const bool stays_indoors = reached_outdoors_ < kMostSkylights * reached_;
        const double floor = reached_ + missed_ + (stays_indoors ? 0 : missed_roofs_);
        return floor > 0 ? static_cast<float>(reached_ / floor) : 1;
    }

private:
    struct Piece {
        const Soup* soup;
        Matrix transform;
        double scale; ///< Of its areas, roughly.
        double start; ///< Square metres, of all the pieces before it.
    };

    [[nodiscard]] Triangle in_frame(const Triangled& corners) const {
        return stage_.frame.convert(
            Triangle{corners[0].as<float>(), corners[1].as<float>(), corners[2].as<float>()});
    }

    [[nodiscard]] bool is_gentle(const Triangle& t) const {
        return stage_.is_floor(t) || stage_.is_floor({t[0], t[2], t[1]});
    }

    /// Any face of a prop may be turned upward.
    void add_piece(const Soup& soup, const Matrix& transform, bool is_placed) {
        const auto [entry, is_new] = running_areas_.try_emplace(&soup);
        std::vector<double>& running = entry->second;
        for (std::size_t i = 0; is_new && i < soup.triangles.size(); ++i) {
            const Triangled corners = soup.corners(i);
            const bool counts = is_placed || is_gentle(in_frame(corners));
            running.push_back((i > 0 ? running.back() : 0) + (counts ? area_of(corners) : 0));
        }

        const double scale = std::pow(std::abs(transform.determinant()), 2.0 / 3);
        if (running.empty() || !(running.back() * scale > 0)) return;
        pieces_.push_back({&soup, transform, scale, total_});
        total_ += running.back() * scale;
    }

    void take_sample(int sample) {
        // A stride that is no simple share of the whole, so as not to beat with rows of like props.
        const auto fraction = [&](double ratio) { return std::fmod((sample + 1) * ratio, 1.0); };
        const double at = total_ * (sample + fraction(std::numbers::sqrt2)) / kFloorSamples;
        const Piece& piece = *std::prev(std::ranges::upper_bound(pieces_, at, {}, &Piece::start));
        const std::vector<double>& running = running_areas_.at(piece.soup);
        const auto triangle = std::ranges::upper_bound(running, (at - piece.start) / piece.scale);
        if (triangle == running.end()) return;

        const Triangled own =
            piece.soup->corners(static_cast<std::size_t>(triangle - running.begin()));
        Triangled placed;
        std::ranges::transform(own, placed.begin(),
                               [&](Vec3d corner) { return piece.transform.point(corner); });
        if (piece.transform.determinant() < 0) std::swap(placed[1], placed[2]);
        const Triangle corners = in_frame(placed);
        if (!is_gentle(corners)) return;

        auto u = static_cast<float>(fraction(kFirstRatio));
        auto v = static_cast<float>(fraction(kSecondRatio));
        if (u + v > 1) {
            u = 1 - u;
            v = 1 - v;
        }
        const Vec3 point =
            corners[0] + (corners[1] - corners[0]) * u + (corners[2] - corners[0]) * v;
        count(point, normalized(area_normal(corners)),
              area_of(placed) / (area_of(own) * piece.scale));
    }

    void count(Vec3 point, Vec3 normal, double weight) {
        const PlayerBody& body = stage_.body;
        const Vec3 feet = point + kUp * (body.radius * (1 / std::abs(normal.z) - 1) + kSampleLift);
        if (!stage_.fits(feet, stage_.lowest_posture())) return;

        const Vec3 around{stage_.frame.cell, stage_.frame.cell,
                          body.radius + stage_.rise_in_a_cell()};
        const bool is_reached = survey_.any_reached_in({feet - around, feet + around},
                                                       [](Vec3 /*feet*/) { return true; });
        // A floor that faces down is an underside, unless the player is seen to stand on it.
        if (!is_reached &&
            (normal.z < 0 || is_deadly(feet) || stage_.is_inside_a_solid(feet + kUp * body.radius)))
            return;
        if (is_narrow(point)) return;

        const bool is_outdoors = !stage_.frame.cast(feet + kUp * body.radius, kUp, kUnlimited);
        if (is_reached) {
            reached_ += weight;
            reached_outdoors_ += is_outdoors ? weight : 0;
        } else {
            (is_outdoors && is_on_a_roof(point) ? missed_roofs_ : missed_) += weight;
        }
    }

    /// A roof goes on over the walls.
    [[nodiscard]] bool is_on_a_roof(Vec3 point) const {
        return covers_a_floor(point) || std::ranges::any_of(kCorners, [&](Vec3 corner) {
                   const Vec3 beside = point + corner * kThickestWall;
                   const Vec3 level = kUp * kThickestWall;
                   const auto top = stage_.frame.cast(beside + level, -kUp, 2 * kThickestWall);
                   return top && top->front_face && covers_a_floor(top->point);
               });
    }

    /// Whether the way down through it ends on something with room above.
    [[nodiscard]] bool covers_a_floor(Vec3 point) const {
        const float room = stage_.body_when(stage_.lowest_posture()).height;
        for (int face = 0; face < kMostFacesOfARoof; ++face) {
            const auto below = stage_.frame.cast(point - kUp * kSampleLift, -kUp, kUnlimited);
            if (!below) return false;
            if (below->front_face && below->distance > room) return true;
            point = below->point;
        }
        return false;
    }

    [[nodiscard]] bool is_deadly(Vec3 feet) const {
        return std::ranges::any_of(stage_.things_near({feet, feet}), [&](ThingId id) {
            const Thing& thing = stage_.things[id];
            return (thing.kills || thing.teleport >= 0) && stage_.touches(id, feet);
        });
    }

    [[nodiscard]] bool is_narrow(Vec3 point) const {
        const float stride = stage_.body.radius;
        const Vec3 level = kUp * (stage_.body.step + stage_.rise_in_a_cell() * kLeastFloorWidth);
        constexpr float kDiagonal = std::numbers::sqrt2_v<float> / 2;
        constexpr std::array kWaysAcross{Vec3{1, 0, 0}, Vec3{0, 1, 0},
                                         Vec3{kDiagonal, kDiagonal, 0},
                                         Vec3{kDiagonal, -kDiagonal, 0}};

        return std::ranges::any_of(kWaysAcross, [&](Vec3 way) {
            int strides = 0;
            for (const float side : {stride, -stride}) {
                for (Vec3 at = point + way * side; strides < kLeastFloorWidth;
                     at += way * side, ++strides)
                    if (stage_.frame.is_clear(at + level, at - level)) break;
            }
            return strides < kLeastFloorWidth;
        });
    }

    const Survey& survey_;
    const Stage& stage_;
    std::map<const Soup*, std::vector<double>> running_areas_;
    std::vector<Piece> pieces_;
    double total_ = 0;

    // In samples.
    double reached_ = 0;
    double reached_outdoors_ = 0;
    double missed_ = 0;
    double missed_roofs_ = 0;
};

} // namespace

float share_of_floor_reached(const Survey& survey) { return FloorSampler(survey).share_reached(); }

} // namespace levelcook
