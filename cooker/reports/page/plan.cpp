#include "cooker/reports/page/plan.hpp"

#include "cooker/job/job.hpp"
#include "cooker/reports/mark_words.hpp"
#include "validator/playtest/findings/reach_map.hpp"

#include <fmt/format.h>

#include <array>
#include <utility>

namespace levelcook::page {

using namespace levelpack;

namespace {
constexpr float kAnyCellSize = 1; // the frame's axes are used here, and not its grid

/// Each takes about 15 bytes of the page, whose size is bounded.
constexpr std::size_t kMostPatches = 25'000;
constexpr int kMostRowsAsOne = 256;

/// A wide slope has a patch for every few cells, so it is shown more coarsely.
std::vector<FloorPatch> reach_to_show(const ReachMap& map, const Pack& pack) {
    for (int rows_as_one = 1;; rows_as_one *= 2) {
        std::vector<FloorPatch> patches = patches_of(map, pack, rows_as_one);
        if (patches.size() <= kMostPatches || rows_as_one == kMostRowsAsOne) return patches;
    }
}

} // namespace

std::string_view name_of(Layer layer) {
    constexpr std::array kNames{"level", "props", "spawns", "zones",   "bodies",
                                "goals", "paths", "links",  "objects", "findings"};
    return kNames.at(static_cast<std::size_t>(layer));
}

Plan::Plan(const Pack& source)
    : pack(source), frame(source, kAnyCellSize), surfaces(palette::of_surfaces(source)),
      has_thing(source.nodes().size()) {}

ThingIndex Plan::add(Thing thing, std::int32_t node) {
    if (node >= 0) {
        has_thing[static_cast<std::size_t>(node)] = true;
        if (const auto mark = pack.find_mark(node)) {
            const std::string words = in_words(pack, *mark);
            const bool needs_joining = !thing.detail.empty() && !words.empty();
            thing.detail = words + (needs_joining ? "; " : "") + thing.detail;
        }
    }
    bounds.add(thing.position);
    things.push_back(std::move(thing));
    return things.size() - 1;
}

ThingIndex Plan::add(Thing thing, std::int32_t node, const Bounds& box) {
    if (!box.empty()) {
        thing.position = frame.convert(box.center());
        thing.radius = length(box.size()) / 2;
        thing.is_centre = true;
        bounds.add(frame.convert(box));
    }
    return add(std::move(thing), node);
}

Span Plan::store(std::span<const std::byte> bytes) {
    const Span span{buffer.size(), bytes.size()};
    buffer.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    while (buffer.size() % sizeof(float) != 0) // a typed array must start at such a place
        buffer += '\0';
    return span;
}

Plan plan_of(const Pack& pack, const JobResult& result) {
    const std::vector<FloorPatch> reach =
        result.reach ? reach_to_show(*result.reach, pack) : std::vector<FloorPatch>();

    Plan plan(pack);
    add_faces(plan, reach);
    add_gameplay(plan, result);
    add_sights(plan, result);
    if (result.play) choose_first_cut(plan, reach, result.play->floor_reached);
    return plan;
}

std::string id_of_finding(std::size_t number) { return fmt::format("finding-{}", number); }
std::string id_of_route(std::size_t number) { return fmt::format("route-{}", number); }

} // namespace levelcook::page
