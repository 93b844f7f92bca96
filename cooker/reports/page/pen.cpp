#include "cooker/reports/page/pen.hpp"

#include "runtime-loader/format/geometry.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace levelcook::page {

using namespace levelpack;

Pen::Pen(Plan& plan, ThingIndex thing, std::uint32_t color)
    : plan_(plan), thing_(thing), color_(color) {}

void Pen::line(Vec3 from, Vec3 to, float pixels) const {
    const Thing& thing = plan_.things[thing_];
    Stroke stroke{.start = plan_.frame.convert(from),
                  .end = plan_.frame.convert(to),
                  .thing = static_cast<float>(thing_),
                  .color = static_cast<float>(color_),
                  .pixels = pixels};
    stroke.foot = std::min({stroke.start.z, stroke.end.z, thing.position.z});
    plan_.strokes[thing.layer].push_back(stroke);
    plan_.bounds.add(stroke.start);
    plan_.bounds.add(stroke.end);
}

void Pen::line_through(std::span<const Vec3> points, bool is_closed) const {
    for (std::size_t i = 1; i < points.size(); ++i)
        line(points[i - 1], points[i]);
    if (is_closed && !points.empty()) line(points.back(), points.front());
}

void Pen::dot(Vec3 centre, float pixels) const { line(centre, centre, pixels); }
void Pen::ring(Vec3 centre, float pixels) const { line(centre, centre, -pixels); }

void Pen::box(const Transform& place, float pixels) const {
    constexpr std::array kSigns{-1.0F, 1.0F};
    for (const float a : kSigns) {
        for (const float b : kSigns) {
            line(place.point({-1, a, b}), place.point({1, a, b}), pixels);
            line(place.point({a, -1, b}), place.point({a, 1, b}), pixels);
            line(place.point({a, b, -1}), place.point({a, b, 1}), pixels);
        }
    }
}

void Pen::sphere(const Transform& place) const {
    constexpr int kDegreesInAStep = 15;
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3d start = axis == 0 ? Vec3d{0, 1, 0} : Vec3d{1, 0, 0};
        std::vector<Vec3> circle;
        for (int degrees = 0; degrees < 360; degrees += kDegreesInAStep)
            circle.push_back(place.point(turning(axis, degrees).point(start).as<float>()));
        line_through(circle, true);
    }
}

void Pen::label(std::string_view text) const {
    const Thing& thing = plan_.things[thing_];
    plan_.labels.push_back(
        {thing_, text.empty() ? thing.name : std::string(text), name_of(thing.layer)});
}

Transform placing_of(const Bounds& box) {
    const Vec3 half = box.size() / 2;
    return {{half.x, 0, 0}, {0, half.y, 0}, {0, 0, half.z}, box.center()};
}

} // namespace levelcook::page
