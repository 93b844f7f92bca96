#include "cooker/reports/picture/map_png.hpp"

#include "cooker/reports/palette.hpp"
#include "cooker/reports/picture/canvas.hpp"
#include "cooker/reports/picture/lettering.hpp"
#include "cooker/reports/picture/map_data.hpp"
#include "cooker/reports/picture/map_key.hpp"
#include "cooker/reports/picture/map_style.hpp"
#include "runtime-loader/format/geometry.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/import/image_pixels.hpp"
#include "validator/playtest/findings/reach_map.hpp"

#include <levelpack/math.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <ranges>
#include <string_view>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace picture {
namespace {

// The size.
constexpr float kLongSide = 1100 * kPixel;
constexpr int kLeastWidth = 700 * kPixel;               // leaves room for the key
constexpr float kLeastExtent = 1;                       // metres, so that a speck has a scale
constexpr Bounds kBoundsOfNone{{-5, -1, 0}, {5, 1, 0}}; // a low strip, for a map with nothing on it

// Floors are lit from the north-west, so that slopes show.
constexpr Vec3 kTowardSun{-0.45F, 0.45F, 0.77F};
constexpr float kAmbientLight = 0.62F;
constexpr float kSunLight = 0.45F;
/// The z of a unit normal. Less is a wall, or a ceiling that would hide the floor.
constexpr float kLeastFloorNormal = 0.05F;

/// The z of a unit normal, of either sign: a wall is within about 17 degrees of upright.
constexpr float kMostWallNormal = 0.3F;
/// Metres. A wall up to this high is about a step, and is drawn thin and pale.
constexpr float kHighestStep = 0.6F;

/// Cells around those where the player stands. Its centre keeps a radius from each wall, and the
/// floor between should not look out of reach.
constexpr int kReachBorder = 1;
/// Metres between a run of cells and a floor that counts as the run's, and not as another storey.
constexpr float kSameStorey = 0.9F;

constexpr float kLeastPropRadius = 1 * kPixel;

constexpr float kFacingLength = 22 * kPixel;
constexpr float kFacingThickness = 3 * kPixel;

constexpr float kNameHeight = 16 * kPixel;
constexpr float kNamePadding = 3 * kPixel;
constexpr float kNameBackingOpacity = 0.8F;
/// A name tries ever farther rows from its place, above and below. With none free, it is left out.
constexpr int kRowsTriedForAName = 25;

enum class FloorState : std::uint8_t { out_of_reach, reached, trapped };

int width_for(Vec3 metres, float samples_per_metre) {
    return std::max(static_cast<int>(metres.x * samples_per_metre), kLeastWidth) + 2 * kMargin;
}

int height_of_map(Vec3 metres, float samples_per_metre) {
    return static_cast<int>(metres.y * samples_per_metre) + 2 * kMargin;
}

bool overlap(const Area& a, const Area& b) {
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

class MapPainter {
public:
    MapPainter(const MapData& map, std::span<const Diagnostic> diagnostics)
        : map_(map), diagnostics_(diagnostics),
          bounds_(map.bounds.empty() ? kBoundsOfNone : map.bounds),
          scale_(kLongSide / std::max({bounds_.size().x, bounds_.size().y, kLeastExtent})),
          key_(map, diagnostics, scale_, width_for(bounds_.size(), scale_)),
          canvas_(width_for(bounds_.size(), scale_),
                  height_of_map(bounds_.size(), scale_) + key_.height(), kPaper) {}

    /// Each layer goes over those before it.
    std::string paint() {
        paint_floors();
        if (map_.reach) tint_floors(*map_.reach);
        paint_walls();
        paint_props();
        paint_zones();
        for (const MapData::Spawn& spawn : map_.spawns)
            paint_spawn(spawn);
        for (const MapData::Marker& marker : map_.markers | std::views::reverse) { // errors on top
            paint_finding_badge(canvas_, project(marker.position), diagnostics_, marker.diagnostic);
            keep_room_for_badge(project(marker.position));
        }
        paint_names();

        key_.paint(canvas_);
        return canvas_.to_png();
    }

private:
    /// From the level to the canvas, with north at the top. The height stays.
    [[nodiscard]] Vec3 project(Vec3 point) const {
        const float middle = static_cast<float>(canvas_.width()) / 2;
        const float x = middle + (point.x - bounds_.center().x) * scale_;
        const float y = kMargin + (bounds_.max.y - point.y) * scale_;
        return {x, y, point.z};
    }

    [[nodiscard]] Vec3 project_at_height(Vec3 point, float height) const {
        return project({point.x, point.y, height});
    }

    /// A closed loop through the points, all moved to one height.
    void paint_loop(std::span<const Vec3> points, float height, float thickness, Rgb color) {
        for (std::size_t i = 0; i < points.size(); ++i) {
            const Vec3 from = project_at_height(points[i], height);
            const Vec3 to = project_at_height(points[(i + 1) % points.size()], height);
            canvas_.draw_line(from, to, thickness, color);
        }
    }

    void paint_floors() {
        map_.for_each_triangle([&](const Triangle& corners, const MapData::Surface& surface) {
            const Vec3 normal = normalized(area_normal(corners));
            if (normal.z < kLeastFloorNormal) return;

            const float light = kAmbientLight + kSunLight * std::max(0.0F, dot(normal, kTowardSun));

            const Triangle projected{project(corners[0]), project(corners[1]), project(corners[2])};
            canvas_.fill_triangle(projected, map_.cut, rgb(surface.color) * light);
        });
    }

    [[nodiscard]] Area area_of(const ReachMap::Run& run, float cell_size) const {
        const auto project_corner = [&](int x, int y) {
            return project(Vector3<int>{x, y, 0}.as<float>() * cell_size);
        };
        const int west = run.x - kReachBorder;
        const int east = run.x + run.length + kReachBorder;
        const int south = run.y - kReachBorder;
        const int north = run.y + 1 + kReachBorder;

        const Vec3 low = project_corner(west, north);
        const Vec3 high = project_corner(east, south);
        return {.left = low.x, .top = low.y, .right = high.x, .bottom = high.y};
    }

    /// For each sample, of the floor that shows there.
    std::vector<FloorState> floor_states(const ReachMap& reach) {
        std::vector<FloorState> states(canvas_.sample_count(), FloorState::out_of_reach);
        for (const ReachMap::Run& run : reach.runs) {
            const bool is_trap = run.state == ReachMap::State::trapped;
            const FloorState state = is_trap ? FloorState::trapped : FloorState::reached;

            const Area area = area_of(run, reach.cell);
            canvas_.for_each_in(area, [&](const Sample& sample, int column, int row) {
                const bool is_this_floor = std::abs(sample.height - run.height) < kSameStorey;
                if (is_this_floor) states[canvas_.index_of(column, row)] = state;
            });
        }
        return states;
    }

    /// Floor that the player cannot reach is faded, and floor that it cannot leave is red.
    void tint_floors(const ReachMap& reach) {
        const std::vector<FloorState> states = floor_states(reach);
        const Area everywhere{.right = kUnlimited, .bottom = kUnlimited};

        canvas_.for_each_in(everywhere, [&](Sample& sample, int column, int row) {
            if (sample.is_bare()) return;
            switch (states[canvas_.index_of(column, row)]) {
            case FloorState::out_of_reach: sample.blend(kFaded, kFadedOpacity); break;
            case FloorState::trapped: sample.blend(rgb(palette::kTrapped), kTrapOpacity); break;
            case FloorState::reached: break;
            }
        });
    }

    void paint_walls() {
        map_.for_each_triangle([&](Triangle corners, const MapData::Surface& /*surface*/) {
            std::ranges::sort(corners, {}, &Vec3::z);
            const float foot = corners.front().z;
            const float top = corners.back().z;

            const bool lies_flat = std::abs(normalized(area_normal(corners)).z) >= kMostWallNormal;
            if (lies_flat || foot > map_.cut) return;

            const float shown_top = std::min(top, map_.cut);
            if (top - foot > kHighestStep)
                paint_loop(corners, shown_top, kWallThickness, kInk);
            else
                paint_loop(corners, shown_top, kStepThickness, kStepGrey);
        });
    }

    void paint_props() {
        for (const MapData::Prop& prop : map_.props) {
            const float radius = std::max(prop.radius * scale_, kLeastPropRadius);
            canvas_.fill_disc(project(prop.position), radius, kInk, kPropOpacity);
        }
    }

    void paint_zones() {
        for (const MapData::Outline& zone : map_.zones)
            paint_loop(zone.points, kAboveAll, kZoneThickness, rgb(palette::kZone));
    }

    void paint_spawn(const MapData::Spawn& spawn) {
        const Vec3 center = project_at_height(spawn.position, kAboveAll);
        const Vec3 facing = normalized(Vec3{spawn.facing.x, -spawn.facing.y, 0}); // y runs down
        canvas_.draw_line(center, center + facing * kFacingLength, kFacingThickness,
                          rgb(palette::kSpawn));
        paint_badge(canvas_, center, rgb(palette::kSpawn), "S");
        keep_room_for_badge(center);
    }

    void keep_room_for_badge(Vec3 center) {
        taken_.push_back({center.x - kBadgeRadius, center.y - kBadgeRadius, center.x + kBadgeRadius,
                          center.y + kBadgeRadius});
    }

    void paint_names() {
        for (const MapData::Outline& zone : map_.zones) {
            Bounds box;
            for (const Vec3 point : zone.points)
                box.add(project(point));
            paint_name(zone.name, box.center(), rgb(palette::kZone));
        }
        if (map_.spawns.size() < 2) return;
        for (const MapData::Spawn& spawn : map_.spawns)
            paint_name(spawn.name, project(spawn.position), kInk);
    }

    void paint_name(std::string_view name, Vec3 place, Rgb color) {
        const std::string words = shortened(name);
        const float width = width_of_words(words) + 2 * kNamePadding;
        const float left =
            std::clamp(place.x - width / 2, 0.0F, static_cast<float>(canvas_.width()) - width);
        const auto foot = static_cast<float>(canvas_.height() - key_.height());

        for (int tried = 0; tried < kRowsTriedForAName; ++tried) {
            const int row = tried % 2 == 0 ? tried / 2 : -(tried + 1) / 2;
            const float middle = place.y + static_cast<float>(row) * (kNameHeight + kNamePadding);
            const Area room{left, middle - kNameHeight / 2, left + width, middle + kNameHeight / 2};
            const auto is_in_the_way = [&](const Area& other) { return overlap(room, other); };
            if (room.top < kPixel || room.bottom > foot ||
                std::ranges::any_of(taken_, is_in_the_way))
                continue;

            canvas_.for_each_in(
                room, [](Sample& sample, int, int) { sample.blend(kPaper, kNameBackingOpacity); });
            write_words(canvas_, left + kNamePadding, middle, words, color);
            taken_.push_back(room);
            return;
        }
    }

    const MapData& map_;
    std::span<const Diagnostic> diagnostics_;
    Bounds bounds_;
    float scale_; ///< Samples for each metre.
    Key key_;
    Canvas canvas_;
    std::vector<Area> taken_; ///< By badges and names.
};

} // namespace
} // namespace picture

std::string map_as_png(const MapData& map, std::span<const Diagnostic> diagnostics) {
    return picture::MapPainter(map, diagnostics).paint();
}

// Its top margin is bare paper.
bool is_map_png(std::string_view bytes) {
    const std::optional<Pixels> image = decode_image(bytes);
    if (!image || image->width * picture::kPixel < picture::kLeastWidth) return false;

    const auto is_paper = [](const Pixels::Pixel& pixel) {
        return Vector3<int>{pixel[0], pixel[1], pixel[2]} == picture::kPaper.as<int>();
    };
    return std::ranges::all_of(
        std::span(image->values).first(static_cast<std::size_t>(image->width)), is_paper);
}

} // namespace levelcook
