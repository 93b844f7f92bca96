#pragma once

// A small rasteriser, which knows nothing of maps. A point's x and y are in samples from the top
// left, and its z is a height in metres: what is higher hides what is lower.

#include <levelpack/math.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace levelcook::picture {

/// Samples along each side of one pixel of the PNG. Their average smooths the edges.
inline constexpr int kPixel = 2;

/// Red, green and blue, from 0 to 255.
using Rgb = levelpack::Vec3;

/// From 0xRRGGBB.
constexpr Rgb rgb(std::uint32_t color) {
    const auto red = static_cast<std::uint8_t>(color >> 16);
    const auto green = static_cast<std::uint8_t>(color >> 8);
    const auto blue = static_cast<std::uint8_t>(color);
    return {static_cast<float>(red), static_cast<float>(green), static_cast<float>(blue)};
}

struct Sample {
    Rgb color;
    float height = -levelpack::kUnlimited; ///< Of the triangle that shows here.

    [[nodiscard]] bool is_bare() const { return height == -levelpack::kUnlimited; }
    void blend(Rgb over, float opacity) { color += (over - color) * opacity; }
};

/// May reach outside the canvas.
struct Area {
    float left = 0;
    float top = 0;
    float right = 0;
    float bottom = 0;
};

class Canvas {
public:
    Canvas(int width, int height, Rgb background);

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }
    [[nodiscard]] std::size_t sample_count() const { return samples_.size(); }
    /// Row by row.
    [[nodiscard]] std::size_t index_of(int column, int row) const;

    /// Calls `visit(sample, column, row)` for each sample whose centre is in the area.
    template <class Visit> void for_each_in(const Area& area, Visit visit) {
        const int first_column = first_sample_from(area.left, width_);
        const int end_column = first_sample_from(area.right, width_);
        const int first_row = first_sample_from(area.top, height_);
        const int end_row = first_sample_from(area.bottom, height_);

        for (int row = first_row; row < end_row; ++row) {
            for (int column = first_column; column < end_column; ++column)
                visit(samples_[index_of(column, row)], column, row);
        }
    }

    /// Leaves out any part that is higher than `cut`. Only triangles hide anything.
    void fill_triangle(const levelpack::Triangle& corners, float cut, Rgb color);
    /// Hidden by the triangles above it.
    void draw_line(levelpack::Vec3 from, levelpack::Vec3 to, float thickness, Rgb color);
    /// Over everything.
    void fill_disc(levelpack::Vec3 center, float radius, Rgb color, float opacity = 1);

    [[nodiscard]] std::string to_png() const;

private:
    /// The first of `count` samples in a line whose centre is not before `edge`, or else `count`.
    static int first_sample_from(float edge, int count);

    [[nodiscard]] Rgb color_of_pixel(int x, int y) const;

    int width_;
    int height_;
    std::vector<Sample> samples_;
};

} // namespace levelcook::picture
