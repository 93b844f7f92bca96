#include "cooker/reports/picture/canvas.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "validator/import/image_pixels.hpp"

#include <levelpack/math.hpp>

#include <algorithm>
#include <cassert>
#include <cmath>

namespace levelcook::picture {

using namespace levelpack;

namespace {

/// A share of a triangle's size. Neighbours overlap by this, so that rounding leaves no seam.
constexpr float kEdgeOverlap = 1e-4F;
/// Metres by which a line may lie under a triangle and still show, as one along its edge does.
constexpr float kLineSinkage = 0.05F;
/// More than cross the canvas, yet it bounds the work for a line that runs far outside.
constexpr float kMostLineSteps = 1e4F;

Vec3 center_of_sample(int column, int row) {
    return {static_cast<float>(column) + 0.5F, static_cast<float>(row) + 0.5F, 0};
}

Area square_around(Vec3 center, float half_side) {
    return {
        .left = center.x - half_side,
        .top = center.y - half_side,
        .right = center.x + half_side,
        .bottom = center.y + half_side,
    };
}

std::uint8_t channel_as_byte(float value) {
    return static_cast<std::uint8_t>(std::min(value, 255.0F));
}

} // namespace

Canvas::Canvas(int width, int height, Rgb background) : width_(width), height_(height) {
    assert(width > 0 && height > 0);
    const std::size_t count = static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
    samples_.assign(count, Sample{.color = background});
}

std::size_t Canvas::index_of(int column, int row) const {
    assert(column >= 0 && column < width_);
    assert(row >= 0 && row < height_);
    return static_cast<std::size_t>(row) * static_cast<std::size_t>(width_) +
           static_cast<std::size_t>(column);
}

int Canvas::first_sample_from(float edge, int count) {
    const float inside = std::clamp(edge - 0.5F, 0.0F, static_cast<float>(count));
    return static_cast<int>(std::ceil(inside));
}

void Canvas::fill_triangle(const Triangle& corners, float cut, Rgb color) {
    Bounds box;
    for (const Vec3 corner : corners)
        box.add(corner);
    const Area area{.left = box.min.x, .top = box.min.y, .right = box.max.x, .bottom = box.max.y};

    const Vec3 a = corners[0];
    const Vec3 b = corners[1];
    const Vec3 c = corners[2];
    const float whole = area_normal(corners).z;

    for_each_in(area, [&](Sample& sample, int column, int row) {
        // The sample's barycentric coordinates.
        const Vec3 point = center_of_sample(column, row);
        const float u = cross(c - b, point - b).z / whole;
        const float v = cross(a - c, point - c).z / whole;
        const float w = 1 - u - v;
        if (std::min({u, v, w}) < -kEdgeOverlap) return;

        const float z = u * a.z + v * b.z + w * c.z;
        if (z > cut || z <= sample.height) return;
        sample = {color, z};
    });
}

void Canvas::draw_line(Vec3 from, Vec3 to, float thickness, Rgb color) {
    const Vec3 along = to - from;
    const int steps = 1 + static_cast<int>(std::min(std::hypot(along.x, along.y), kMostLineSteps));

    for (int step = 0; step <= steps; ++step) {
        const Vec3 point = from + along * (static_cast<float>(step) / static_cast<float>(steps));
        for_each_in(square_around(point, thickness / 2), [&](Sample& sample, int, int) {
            if (point.z >= sample.height - kLineSinkage) sample.color = color;
        });
    }
}

void Canvas::fill_disc(Vec3 center, float radius, Rgb color, float opacity) {
    for_each_in(square_around(center, radius), [&](Sample& sample, int column, int row) {
        const Vec3 offset = center_of_sample(column, row) - center;
        if (std::hypot(offset.x, offset.y) <= radius) sample.blend(color, opacity);
    });
}

Rgb Canvas::color_of_pixel(int x, int y) const {
    Rgb total;
    for (int down = 0; down < kPixel; ++down) {
        for (int across = 0; across < kPixel; ++across)
            total += samples_[index_of(x * kPixel + across, y * kPixel + down)].color;
    }
    return total / (kPixel * kPixel);
}

std::string Canvas::to_png() const {
    Pixels image{.width = width_ / kPixel, .height = height_ / kPixel};
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const auto [red, green, blue] = color_of_pixel(x, y);
            image.values.push_back(
                {channel_as_byte(red), channel_as_byte(green), channel_as_byte(blue), UINT8_MAX});
        }
    }
    return encode_png(image);
}

} // namespace levelcook::picture
