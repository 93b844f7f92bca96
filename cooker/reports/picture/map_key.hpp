#pragma once

// The rows below the picture's map: the scale, what each colour means, and the findings.

#include "cooker/reports/picture/canvas.hpp"
#include "cooker/reports/picture/map_data.hpp"
#include "validator/base/diagnostics.hpp"

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace levelcook::picture {

class Key {
public:
    /// `width` is the canvas's, in samples.
    Key(const MapData& map, std::span<const Diagnostic> findings, float samples_per_metre,
        int width);

    /// In samples.
    [[nodiscard]] int height() const;
    /// At the foot of the canvas, which must have left that height for it.
    void paint(Canvas& canvas) const;

private:
    struct Item {
        enum class Sign : std::uint8_t { none, disc, line, badge };

        Sign sign = Sign::disc;
        Rgb color{};
        std::string words{};
        float thickness = 0; ///< Of a line.
        float length = 0;    ///< Of the sign. 0 is the usual one.
        std::string label{}; ///< Of a badge.
        float left = 0;
        int row = 0;
    };

    void add_scale(float samples_per_metre);
    void add_colors(const MapData& map);
    void add_findings(std::span<const Diagnostic> findings);
    /// On as many rows as they need, up to a few.
    void add_sentence(std::string_view words);
    void add(Item item);
    void start_row();

    float width_;
    std::vector<Item> items_;
    int row_ = 0;
    float row_end_;
};

} // namespace levelcook::picture
