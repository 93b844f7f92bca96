#include "cooker/reports/page/view_html.hpp"

#include <zlib.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <new>
#include <span>
#include <utility>

namespace levelcook {

namespace embedded {
extern const std::string_view view_html;
extern const std::string_view three_js;
extern const std::span<const std::pair<std::string_view, std::string_view>> viewer_js;
} // namespace embedded

namespace page {
namespace {

constexpr auto kLayerTitles = std::to_array<std::pair<Layer, std::string_view>>({
    {Layer::level, "Level"},
    {Layer::props, "Props"},
    {Layer::spawns, "Spawns"},
    {Layer::zones, "Zones"},
    {Layer::bodies, "Bodies"},
    {Layer::goals, "Goals and keys"},
    {Layer::paths, "Paths"},
    {Layer::links, "Links"},
    {Layer::objects, "Other objects"},
    {Layer::findings, "Findings"},
});

/// A level that is still being blocked out has little but collision.
std::string_view first_mode(const Plan& plan) {
    const auto footprint = [](const levelpack::Bounds& box) {
        return box.empty() ? 0 : box.size().x * box.size().y;
    };
    const bool is_mostly_drawn = 2 * footprint(plan.drawn_bounds) >= footprint(plan.frame.bounds);
    return !plan.drawn.empty() && (is_mostly_drawn || plan.solid.empty()) ? "drawn" : "solid";
}

Html mode_switches(const Plan& plan) {
    Html all;
    const auto add = [&](std::string_view mode, std::string_view title, bool is_there) {
        std::string_view state = is_there ? "" : "disabled";
        if (mode == first_mode(plan)) state = "checked";
        all +=
            html(R"(<label><input type="radio" name="mode" value="{}" {}><span>{}</span></label>)",
                 mode, state, title);
    };
    add("drawn", "As drawn", !plan.drawn.empty());
    add("solid", "Collision", !plan.solid.empty());
    add("reach", "Reach", !plan.reach.empty());
    return all;
}

Html layer_switches(const Plan& plan) {
    Html all;
    for (const auto& [layer, title] : kLayerTitles) {
        if (std::ranges::find(plan.things, layer, &Thing::layer) == plan.things.end()) continue;
        all += html(
            R"(<label class="{0}"><input type="checkbox" name="layer" value="{0}" checked>{1}</label>)",
            name_of(layer), title);
    }
    return all;
}

Html surface_key(const Plan& plan) {
    Html all;
    for (const auto& [name, color] : plan.surfaces)
        all += html(R"(<li style="--tone: #{}">{}</li>)", fmt::format("{:06x}", color), name);
    return all;
}

std::string deflated(std::string_view bytes) {
    uLongf size = compressBound(static_cast<uLong>(bytes.size()));
    std::string packed(size, '\0');
    const int status =
        compress(reinterpret_cast<Bytef*>(packed.data()), &size,
                 reinterpret_cast<const Bytef*>(bytes.data()), static_cast<uLong>(bytes.size()));
    if (status != Z_OK) throw std::bad_alloc(); // with room enough, its only failure
    packed.resize(size);
    return packed;
}

std::string in_base64(std::string_view bytes) {
    constexpr std::string_view kAlphabet =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string out;
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        std::uint32_t group = 0;
        for (std::size_t i = 0; i < 3; ++i)
            group = group << 8 |
                    (at + i < bytes.size() ? static_cast<std::uint8_t>(bytes[at + i]) : 0U);
        for (std::size_t i = 0; i < 4; ++i)
            out += at + i <= bytes.size() ? kAlphabet[group >> (18 - 6 * i) & 63] : '=';
    }
    return out;
}

Html data_block(std::string_view id, std::string_view bytes) {
    return html("<script type=\"application/octet-stream\" id=\"{}\">{}</script>\n", id,
                Html{in_base64(deflated(bytes))});
}

} // namespace

Html view_of(const Plan& plan) {
    return fill_in(embedded::view_html, {{"modes", mode_switches(plan)},
                                         {"layers", layer_switches(plan)},
                                         {"surfaces", surface_key(plan)}});
}

Html scripts_for(Plan& plan) {
    Html all = data_block("plan", write_plan(plan));
    all += data_block("buffer", plan.buffer);

    all.markup += "<script>\n// three.js: copyright the three.js authors, under the MIT licence.\n";
    all.markup += embedded::three_js;
    all.markup += "</script>\n<script>\n\"use strict\";\n";
    for (const auto& [name, script] : embedded::viewer_js)
        all.markup += script;
    all.markup += "const viewer = startViewer();\n</script>\n";
    return all;
}

} // namespace page
} // namespace levelcook
