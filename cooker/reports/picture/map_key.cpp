#include "cooker/reports/picture/map_key.hpp"

#include "cooker/reports/finding_order.hpp"
#include "cooker/reports/findings.hpp"
#include "cooker/reports/palette.hpp"
#include "cooker/reports/picture/lettering.hpp"
#include "cooker/reports/picture/map_style.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/wording.hpp"

#include <levelpack/math.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace levelcook::picture {

using namespace levelpack;

namespace {

/// More findings of one code share a row, so that the key stays small beside the map.
constexpr std::size_t kMostRowsOfOneCode = 4;
constexpr int kMostRowsOfASentence = 3;

constexpr int kRowHeight = 22 * kPixel;
constexpr float kSignToWords = 5 * kPixel;
constexpr float kBetweenItems = 18 * kPixel;
constexpr float kSwatchRadius = 6 * kPixel;
constexpr float kSignLength = 2 * kBadgeRadius;

constexpr float kLongestScaleBar = 200 * kPixel;
constexpr float kScaleBarThickness = 3 * kPixel;

/// As it looks on a floor that has no surface of its own.
Rgb over_plain_floor(Rgb color, float opacity) {
    Sample floor{rgb(palette::kPlainSurface)};
    floor.blend(color, opacity);
    return floor.color;
}

std::string finding_in_key(const Diagnostic& finding) {
    std::string words =
        fmt::format("{}: {}", name_of(finding.severity), info_of(finding.code).name);
    if (!finding.where.node.empty()) words += " " + quote(shortened(finding.where.node));
    if (finding.where.position) return words + " at " + coordinates(*finding.where.position);
    return finding.where.file.empty() ? words : words + " in " + place_of(finding.where, "");
}

} // namespace

Key::Key(const MapData& map, std::span<const Diagnostic> findings, float samples_per_metre,
         int width)
    : width_(static_cast<float>(width)), row_end_(kMargin) {
    add_sentence(map.title);
    if (!map.bounds.empty()) {
        add_scale(samples_per_metre);
        add_colors(map);
    }
    add_findings(findings);
}

/// A bar whose length is a power of ten.
void Key::add_scale(float samples_per_metre) {
    const float most_metres = kLongestScaleBar / samples_per_metre;
    const float metres = std::pow(10.0F, std::floor(std::log10(most_metres)));
    add({Item::Sign::line, kInk, rounded(metres) + " m", kScaleBarThickness,
         metres * samples_per_metre});
}

void Key::add_colors(const MapData& map) {
    using enum Item::Sign;
    for (const MapData::Surface& surface : map.surfaces)
        add({disc, rgb(surface.color), shortened(surface.name)});

    start_row();
    if (map.reach) {
        add({disc, over_plain_floor(kFaded, kFadedOpacity), "faded: out of reach"});
        const auto& runs = map.reach->runs;
        if (std::ranges::find(runs, ReachMap::State::trapped, &ReachMap::Run::state) != runs.end())
            add({disc, over_plain_floor(rgb(palette::kTrapped), kTrapOpacity), "no way back"});
    }
    add({line, kInk, "wall", kWallThickness});
    add({line, kStepGrey, "step", kStepThickness});
    if (!map.props.empty()) add({disc, over_plain_floor(kInk, kPropOpacity), "prop"});
    if (!map.zones.empty()) add({line, rgb(palette::kZone), "zone", kZoneThickness});
    if (!map.spawns.empty())
        add({.sign = badge, .color = rgb(palette::kSpawn), .words = "spawn", .label = "S"});
    if (map.cut < map.bounds.max.z)
        add({disc, kPaper, "no floor, or cut away above a height of " + rounded(map.cut) + " m"});
}

void Key::add_findings(std::span<const Diagnostic> findings) {
    for (const FindingGroup& group : groups_of(findings)) {
        const Diagnostic& first = group.findings.front();
        const auto add_row = [&](const std::string& label, std::string words) {
            start_row();
            add({.sign = Item::Sign::badge,
                 .color = rgb(palette::of_severity(first.severity)),
                 .words = std::move(words),
                 .length = std::max(kSignLength, width_of_words(label) + kSignToWords),
                 .label = label});
        };

        if (group.findings.size() <= kMostRowsOfOneCode) {
            for (std::size_t i = 0; i < group.findings.size(); ++i) {
                const Diagnostic& finding = group.findings[i];
                add_row(std::to_string(group.first_number + i), finding_in_key(finding));
                if (!finding.where.position) add_sentence(finding.message);
            }
        } else {
            add_row(fmt::format("{}–{}", group.first_number,
                                group.first_number + group.findings.size() - 1),
                    fmt::format("{}: {}", count_of(group.count(), name_of(first.severity)),
                                info_of(first.code).name));
        }
    }
}

void Key::add_sentence(std::string_view words) {
    const float room = width_ - 2 * kMargin - kSignLength - kSignToWords;
    for (int row = 0; row < kMostRowsOfASentence && !words.empty(); ++row) {
        std::size_t end = std::min(words.find(' '), words.size());
        while (end < words.size()) {
            const std::size_t next = std::min(words.find(' ', end + 1), words.size());
            if (width_of_words(words.substr(0, next)) > room) break;
            end = next;
        }
        const bool is_cut_short = row + 1 == kMostRowsOfASentence && end < words.size();
        start_row();
        add({.sign = Item::Sign::none,
             .words = std::string(words.substr(0, end)) + (is_cut_short ? "…" : "")});
        words.remove_prefix(std::min(end + 1, words.size()));
    }
    start_row();
}

void Key::add(Item item) {
    if (item.length == 0) item.length = kSignLength;
    const float width = item.length + kSignToWords + width_of_words(item.words);
    if (row_end_ + width > width_ - kMargin) start_row();

    item.left = row_end_;
    item.row = row_;
    row_end_ += width + kBetweenItems;
    items_.push_back(std::move(item));
}

void Key::start_row() {
    if (row_end_ > kMargin) ++row_;
    row_end_ = kMargin;
}

int Key::height() const { return kRowHeight * (items_.empty() ? 1 : items_.back().row + 1); }

void Key::paint(Canvas& canvas) const {
    for (const Item& item : items_) {
        const auto middle = static_cast<float>(canvas.height() - height() + item.row * kRowHeight);
        const Vec3 start{item.left, middle, kAboveAll};
        const Vec3 along{item.length, 0, 0};
        switch (item.sign) {
        case Item::Sign::none: break;
        case Item::Sign::disc:
            canvas.fill_disc(start + along / 2, kSwatchRadius, item.color);
            break;
        case Item::Sign::line:
            canvas.draw_line(start, start + along, item.thickness, item.color);
            break;
        case Item::Sign::badge:
            paint_badge(canvas, start + along / 2, item.color, item.label);
            break;
        }
        write_words(canvas, item.left + item.length + kSignToWords, middle, item.words, kInk);
    }
}

} // namespace levelcook::picture
