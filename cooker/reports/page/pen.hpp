#pragma once

#include "cooker/reports/page/plan.hpp"

#include <levelpack/math.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace levelcook::page {

/// Draws the lines of one thing, in its layer. It takes the pack's own coordinates.
class Pen {
public:
    static constexpr float kThinPixels = 1.3F;
    static constexpr float kThickPixels = 2.5F;

    Pen(Plan& plan, ThingIndex thing, std::uint32_t color);

    void line(levelpack::Vec3 from, levelpack::Vec3 to, float pixels = kThickPixels) const;
    void line_through(std::span<const levelpack::Vec3> points, bool is_closed = false) const;
    void dot(levelpack::Vec3 centre, float pixels) const;
    /// It has a hole, so it hides nothing.
    void ring(levelpack::Vec3 centre, float pixels) const;

    /// These place the box from -1 to 1, and the sphere of radius 1.
    void box(const levelpack::Transform& place, float pixels = kThickPixels) const;
    void sphere(const levelpack::Transform& place) const;

    /// In its layer's style. Without a text, it is the thing's name.
    void label(std::string_view text = {}) const;

private:
    Plan& plan_;
    ThingIndex thing_;
    std::uint32_t color_;
};

/// What `Pen::box` takes for that box.
levelpack::Transform placing_of(const levelpack::Bounds& box);

} // namespace levelcook::page
