#include "cooker/reports/page/html.hpp"

#include "cooker/reports/escape.hpp"
#include "cooker/reports/palette.hpp"
#include "runtime-loader/format/text.hpp"

#include <array>
#include <cassert>
#include <cstdint>
#include <utility>

namespace levelcook {

namespace embedded {
extern const std::string_view page_html;
extern const std::string_view page_css;
} // namespace embedded

namespace page {
namespace {

/// Each is a class in the style sheet, which sets `--tone`.
constexpr auto kTones = std::to_array<std::pair<std::string_view, std::uint32_t>>({
    {"error", palette::kError},
    {"warning", palette::kWarning},
    {"note", palette::kNote},
    {"passed", palette::kSpawn},
    {"spawns", palette::kSpawn},
    {"zones", palette::kZone},
    {"bodies", palette::kBody},
    {"goals", palette::kGoal},
    {"paths", palette::kPath},
    {"links", palette::kLink},
    {"objects", palette::kObject},
    {"reached", palette::kReached},
    {"trapped", palette::kTrapped},
});

} // namespace

std::string as_markup(std::string_view words) {
    return escape_xml(levelpack::text::printable(words));
}

Html fill_in(std::string_view form, const std::map<std::string_view, Html>& slots) {
    constexpr std::string_view kOpening = "{{";
    constexpr std::string_view kClosing = "}}";

    Html filled;
    while (true) {
        const std::size_t slot = form.find(kOpening);
        filled.markup += form.substr(0, slot);
        if (slot == std::string_view::npos) return filled;

        form.remove_prefix(slot + kOpening.size());
        const std::size_t end = form.find(kClosing);
        assert(end != std::string_view::npos);
        filled += slots.at(form.substr(0, end));
        form.remove_prefix(end + kClosing.size());
    }
}

std::string whole_page(std::string_view title, const Html& body) {
    Html style{std::string(embedded::page_css)};
    for (const auto& [name, color] : kTones)
        style.markup += fmt::format(".{} {{ --tone: #{:06x}; }}\n", name, color);

    return fill_in(embedded::page_html,
                   {{"title", html("{}", title)}, {"style", style}, {"body", body}})
        .markup;
}

bool is_our_page(std::string_view bytes) {
    constexpr std::string_view kMark = R"(<meta name="generator" content="levelcook">)";
    constexpr std::string_view kMarkOfRelease1 = "<title>levelcook report</title>";

    const std::string_view head = bytes.substr(0, bytes.find("<style>"));
    return head.find(kMark) != std::string_view::npos ||
           head.find(kMarkOfRelease1) != std::string_view::npos;
}

} // namespace page
} // namespace levelcook
