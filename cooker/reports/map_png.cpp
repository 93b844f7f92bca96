// The map as a picture. page/map.js draws the same way in the browser.

#include "cooker/reports/map_png.hpp"

#include "cooker/reports/canvas.hpp"
#include "cooker/reports/map_data.hpp"
#include "cooker/reports/map_key.hpp"
#include "cooker/reports/map_style.hpp"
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
constexpr float kWallThickness = 1.5F * kPixel;
constexpr float kStepThickness = 0.6F * kPixel;
constexpr Rgb kStepGrey = rgb(0x6D7278);

/// Cells around those where the player stands. Its centre keeps a radius from each wall, and the
/// floor between should not look out of reach.
constexpr int kReachBorder = 1;
/// Metres between a run of cells and a floor that counts as the run's, and not as another storey.
constexpr float kSameStorey = 0.9F;
constexpr Rgb kTrapRed = rgb(0xE0563F);
constexpr Rgb kFaded = kPaper * 0.93F;
constexpr float kTintOpacity = 0.62F;

constexpr float kLeastPropRadius = 1 * kPixel;
constexpr float kPropOpacity = 0.35F;

constexpr float kZoneThickness = 2 * kPixel;
constexpr Rgb kZoneViolet = rgb(0x7C4DCC);

constexpr float kFacingLength = 22 * kPixel;
constexpr float kFacingThickness = 3 * kPixel;
constexpr Rgb kSpawnGreen = rgb(0x12805C);

enum class FloorState : std::uint8_t { out_of_reach, reached, trapped };

Canvas canvas_for(Vec3 metres, float samples_per_metre, std::size_t finding_count) {
    const int map_width = std::max(static_cast<int>(metres.x * samples_per_metre), kLeastWidth);
    const int map_height = static_cast<int>(metres.y * samples_per_metre);
    const int width = map_width + 2 * kMargin;
    const int height = map_height + 2 * kMargin + height_of_key(finding_count);
    return {width, height, kPaper};
}

class MapPainter {
public:
    MapPainter(const MapData& map, std::span<const Diagnostic> diagnostics)
        : map_(map), diagnostics_(diagnostics),
          bounds_(map.bounds.empty() ? kBoundsOfNone : map.bounds),
          scale_(kLongSide / std::max({bounds_.size().x, bounds_.size().y, kLeastExtent})),
          canvas_(canvas_for(bounds_.size(), scale_, diagnostics.size())) {}

    /// Each layer goes over those before it.
    std::string paint() {
        paint_floors();
        if (map_.reach) tint_floors(*map_.reach);
        paint_walls();
        paint_props();
        paint_zones();
        if (map_.spawn) paint_spawn(*map_.spawn);
        for (const MapData::Marker& marker : map_.markers)
            paint_finding_badge(canvas_, project(marker.position), diagnostics_, marker.diagnostic);

        paint_key(canvas_, map_, diagnostics_, scale_);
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
            case FloorState::out_of_reach: sample.blend(kFaded, kTintOpacity); break;
            case FloorState::trapped: sample.blend(kTrapRed, kTintOpacity); break;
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
            paint_loop(zone.points, kAboveAll, kZoneThickness, kZoneViolet);
    }

    void paint_spawn(const MapData::Spawn& spawn) {
        const Vec3 center = project_at_height(spawn.position, kAboveAll);
        const Vec3 facing = normalized(Vec3{spawn.facing.x, -spawn.facing.y, 0}); // y runs down
        canvas_.draw_line(center, center + facing * kFacingLength, kFacingThickness, kSpawnGreen);
        paint_badge(canvas_, center, kSpawnGreen, "S");
    }

    const MapData& map_;
    std::span<const Diagnostic> diagnostics_;
    Bounds bounds_;
    float scale_; ///< Samples for each metre.
    Canvas canvas_;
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
