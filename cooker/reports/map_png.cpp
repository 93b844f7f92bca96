// The map as a picture. page/map.js draws the same way in the browser.

#include "cooker/reports/map_data.hpp"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb_easy_font.h>
#include <stb_image_write.h>

namespace levelcook {

using namespace levelpack;

namespace {

/// Drawn at twice the size and then averaged, to smooth the edges.
constexpr int kFine = 2, kLongSide = 1100 * kFine, kMargin = 30 * kFine, kRow = 20 * kFine;
constexpr std::size_t kMostListed = 12;

Vec3 rgb(std::uint32_t color) {
    return Vector3<std::uint32_t>{color >> 16, color >> 8 & 255, color & 255}.as<float>();
}
Vec3 color_of(Severity severity) {
    return rgb(severity == Severity::error     ? 0xD1342B
               : severity == Severity::warning ? 0xD97A06
                                               : 0x2F6FD0);
}
const Vec3 kPaper = rgb(0xF4F2EC), kInk = rgb(0x2B3038), kWhite = rgb(0xFFFFFF),
           kSpawn = rgb(0x12805C), kZone = rgb(0x7C4DCC);

class Canvas {
public:
    Canvas(int columns, int rows)
        : width(columns), height(rows), pixels_(static_cast<std::size_t>(columns * rows), kPaper),
          depths_(pixels_.size(), -kUnlimited) {}

    int width, height;

    /// Calls `paint(pixel, depth, x, y)` for the pixels in a box.
    template <class Paint>
    void each(float left, float top, float right, float bottom, Paint paint) {
        const auto clip = [](float value, int size) {
            return static_cast<int>(
                std::ceil(std::clamp(value - 0.5F, 0.0F, static_cast<float>(size))));
        };
        for (int y = clip(top, height); y < clip(bottom, height); ++y) {
            for (int x = clip(left, width); x < clip(right, width); ++x) {
                const std::size_t at = index_of(x, y);
                paint(pixels_[at], depths_[at], static_cast<float>(x) + 0.5F,
                      static_cast<float>(y) + 0.5F);
            }
        }
    }

    void fill(const Triangle& t, float cut, Vec3 color) {
        Bounds box;
        for (const Vec3 corner : t)
            box.add(corner);
        const float area = area_normal(t).z;
        each(box.min.x, box.min.y, box.max.x, box.max.y,
             [&](Vec3& pixel, float& depth, float x, float y) {
                 const Vec3 p{x, y, 0};
                 const float u = cross(t[2] - t[1], p - t[1]).z / area,
                             v = cross(t[0] - t[2], p - t[2]).z / area, w = 1 - u - v;
                 const float z = u * t[0].z + v * t[1].z + w * t[2].z;
                 if (std::min({u, v, w}) < -1e-4F || z > cut || z <= depth) return;
                 pixel = color;
                 depth = z;
             });
    }

    /// Hidden by what is above it.
    void line(Vec3 a, Vec3 b, float thickness, Vec3 color) {
        const int steps = 1 + static_cast<int>(std::min(std::hypot(b.x - a.x, b.y - a.y), 1e4F));
        for (int i = 0; i <= steps; ++i) {
            const Vec3 p = a + (b - a) * (static_cast<float>(i) / static_cast<float>(steps));
            each(p.x - thickness / 2, p.y - thickness / 2, p.x + thickness / 2, p.y + thickness / 2,
                 [&](Vec3& pixel, float depth, float, float) {
                     if (p.z >= depth - 0.05F) pixel = color;
                 });
        }
    }

    void disc(Vec3 center, float radius, Vec3 color, float opacity = 1) {
        each(center.x - radius, center.y - radius, center.x + radius, center.y + radius,
             [&](Vec3& pixel, float, float x, float y) {
                 if (std::hypot(x - center.x, y - center.y) <= radius)
                     pixel += (color - pixel) * opacity;
             });
    }

    /// Gives the width. The font has only ASCII, so anything else is a question mark.
    float write(float left, float middle, std::string words, Vec3 color, bool centered = false) {
        constexpr float kScale = 1.5F * kFine;
        std::ranges::replace_if(
            words, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
        const float size = static_cast<float>(stb_easy_font_width(words.data())) * kScale;
        if (centered) left -= size / 2 - kScale / 2;
        std::vector<std::array<float, 16>> quads(words.size() * 16 +
                                                 1); // four corners of x, y, z and colour
        quads.resize(static_cast<std::size_t>(
            stb_easy_font_print(0, -3.5F, words.data(), nullptr, quads.data(),
                                static_cast<int>(quads.size() * sizeof quads[0]))));
        for (const auto& q : quads)
            each(left + q[0] * kScale, middle + q[1] * kScale, left + q[8] * kScale,
                 middle + q[9] * kScale, [&](Vec3& pixel, float, float, float) { pixel = color; });
        return size;
    }

    [[nodiscard]] std::string to_png() const {
        std::vector<std::uint8_t> bytes;
        for (int y = 0; y < height / kFine; ++y) {
            for (int x = 0; x < width / kFine; ++x) {
                Vec3 total;
                for (int i = 0; i < kFine * kFine; ++i)
                    total += pixels_[index_of(x * kFine + i % kFine, y * kFine + i / kFine)];
                for (std::size_t channel = 0; channel < 3; ++channel)
                    bytes.push_back(static_cast<std::uint8_t>(
                        std::min(total[channel] / (kFine * kFine), 255.0F)));
            }
        }
        std::string file;
        const auto append = [](void* into, void* data, int size) {
            static_cast<std::string*>(into)->append(static_cast<const char*>(data),
                                                    static_cast<std::size_t>(size));
        };
        if (stbi_write_png_to_func(append, &file, width / kFine, height / kFine, 3, bytes.data(),
                                   0) == 0)
            throw std::bad_alloc();
        return file;
    }

private:
    [[nodiscard]] std::size_t index_of(int x, int y) const {
        return static_cast<std::size_t>(y) * static_cast<std::size_t>(width) +
               static_cast<std::size_t>(x);
    }

    std::vector<Vec3> pixels_;
    std::vector<float> depths_;
};

class MapPainter {
public:
    MapPainter(const MapData& map, std::span<const Diagnostic> diagnostics)
        : map_(map), diagnostics_(diagnostics),
          box_(map.bounds.empty() ? Bounds{{-5, -1, 0}, {5, 1, 0}} : map.bounds),
          scale_(kLongSide / std::max({box_.size().x, box_.size().y, 1.0F})),
          map_height_(static_cast<int>(box_.size().y * scale_) + 2 * kMargin),
          canvas_(std::max(static_cast<int>(box_.size().x * scale_), 700 * kFine) + 2 * kMargin,
                  map_height_ +
                      kRow * static_cast<int>(2 + std::min(diagnostics.size(), kMostListed + 1))) {}

    std::string paint() {
        paint_floors();
        paint_reach();
        paint_walls();
        for (const MapData::Prop& prop : map_.props)
            canvas_.disc(project(prop.position), std::max(prop.radius * scale_, 1.0F * kFine), kInk,
                         0.35F);
        for (const MapData::Outline& zone : map_.zones)
            for (std::size_t i = 0; i < zone.points.size(); ++i)
                canvas_.line(on_top(zone.points[i]),
                             on_top(zone.points[(i + 1) % zone.points.size()]), 2 * kFine, kZone);
        if (map_.spawn) {
            const Vec3 at = on_top(map_.spawn->first);
            canvas_.line(at,
                         at + normalized(Vec3{map_.spawn->second.x, -map_.spawn->second.y, 0}) *
                                  (22 * kFine),
                         3 * kFine, kSpawn);
            badge(at, kSpawn, "S");
        }
        for (const MapData::Marker& marker : map_.markers)
            badge(project(marker.position), color_of(diagnostics_[marker.diagnostic].severity),
                  std::to_string(marker.diagnostic + 1));
        paint_key();
        return canvas_.to_png();
    }

private:
    [[nodiscard]] Vec3 project(Vec3 p) const {
        return {static_cast<float>(canvas_.width) / 2 + (p.x - box_.center().x) * scale_,
                kMargin + (box_.max.y - p.y) * scale_, p.z};
    }
    [[nodiscard]] Vec3 on_top(Vec3 p) const { return project({p.x, p.y, 1e9F}); }
    [[nodiscard]] Triangle corners(std::size_t i) const {
        return {map_.vertices[map_.triangles[i][0]], map_.vertices[map_.triangles[i][1]],
                map_.vertices[map_.triangles[i][2]]};
    }

    void paint_floors() {
        for (std::size_t i = 0; i < map_.triangles.size(); ++i) {
            const Triangle t = corners(i);
            const Vec3 normal = normalized(area_normal(t));
            if (normal.z < 0.05F) continue; // a ceiling would hide the floor
            const float light =
                0.62F + 0.45F * std::max(0.0F, dot(normal, Vec3{-0.45F, 0.45F, 0.77F}));
            canvas_.fill({project(t[0]), project(t[1]), project(t[2])}, map_.cut,
                         rgb(map_.surfaces[map_.surface_of_triangle[i]].second) * light);
        }
    }

    // Floor that the player cannot reach is faded.
    void paint_reach() {
        if (!map_.reach) return;
        const auto width = static_cast<std::size_t>(canvas_.width);
        std::vector<std::uint8_t> states(width * static_cast<std::size_t>(canvas_.height));
        const auto index = [&](float x, float y) {
            return static_cast<std::size_t>(y) * width + static_cast<std::size_t>(x);
        };
        for (const ReachMap::Run& run : map_.reach->runs) {
            const Vec3 low =
                project(Vector3<int>{run.x - 1, run.y + 2, 0}.as<float>() * map_.reach->cell);
            const Vec3 high = project(
                Vector3<int>{run.x + run.length + 1, run.y - 1, 0}.as<float>() * map_.reach->cell);
            canvas_.each(low.x, low.y, high.x, high.y, [&](Vec3&, float depth, float x, float y) {
                if (std::abs(depth - run.height) < 0.9F)
                    states[index(x, y)] = run.state == ReachMap::State::trapped ? 2 : 1;
            });
        }
        canvas_.each(0, 0, kUnlimited, kUnlimited, [&](Vec3& pixel, float depth, float x, float y) {
            if (depth == -kUnlimited || states[index(x, y)] == 1) return;
            pixel += ((states[index(x, y)] == 2 ? rgb(0xE0563F) : kPaper * 0.93F) - pixel) * 0.62F;
        });
    }

    void paint_walls() {
        for (std::size_t i = 0; i < map_.triangles.size(); ++i) {
            Triangle t = corners(i);
            std::ranges::sort(t, {}, &Vec3::z);
            if (std::abs(normalized(area_normal(t)).z) >= 0.3F || t[0].z > map_.cut) continue;
            const float top = std::min(t[2].z, map_.cut),
                        weight = t[2].z - t[0].z > 0.6F ? 1.5F : 0.6F;
            for (std::size_t edge = 0; edge < 3; ++edge)
                canvas_.line(project({t[edge].x, t[edge].y, top}),
                             project({t[(edge + 1) % 3].x, t[(edge + 1) % 3].y, top}),
                             weight * kFine, weight > 1 ? kInk : rgb(0x6D7278));
        }
    }

    void badge(Vec3 at, Vec3 color, const std::string& label) {
        canvas_.disc(at, 10.5F * kFine, kWhite);
        canvas_.disc(at, 9 * kFine, color);
        canvas_.write(at.x, at.y, label, kWhite, true);
    }

    void paint_key() {
        Vec3 at{kMargin, static_cast<float>(map_height_), 1e9F};
        const float metres = std::pow(10.0F, std::floor(std::log10(200 * kFine / scale_)));
        canvas_.line(at, at + Vec3{metres * scale_, 0, 0}, 3 * kFine, kInk);
        at.x += metres * scale_ + 6 * kFine;
        at.x += canvas_.write(at.x, at.y, rounded(metres) + " m", kInk) + kMargin;
        for (const auto& [name, color] : map_.surfaces) {
            canvas_.disc(at, 6 * kFine, rgb(color));
            at.x += canvas_.write(at.x + 10 * kFine, at.y, name.substr(0, 20), kInk) + kMargin;
        }
        if (map_.reach) canvas_.write(at.x, at.y, "faded: out of reach", kInk);
        for (std::size_t i = 0; i < std::min(diagnostics_.size(), kMostListed + 1); ++i) {
            at = {kMargin + 8 * kFine, at.y + kRow + (i == 0 ? 6.0F * kFine : 0), 0};
            const Diagnostic& d = diagnostics_[i];
            if (i < kMostListed) badge(at, color_of(d.severity), std::to_string(i + 1));
            canvas_.write(at.x + 16 * kFine, at.y,
                          i < kMostListed
                              ? fmt::format("{} {}", info_of(d.code).name,
                                            d.where.position ? coordinates(*d.where.position) : "")
                              : fmt::format("and {} more", diagnostics_.size() - i),
                          kInk);
        }
    }

    const MapData& map_;
    std::span<const Diagnostic> diagnostics_;
    Bounds box_;
    float scale_;
    int map_height_;
    Canvas canvas_;
};

} // namespace

std::string map_as_png(const MapData& map, std::span<const Diagnostic> diagnostics) {
    return MapPainter(map, diagnostics).paint();
}

} // namespace levelcook
