// Turns a pack's bodies, marks and paths into the public views.

#include "runtime-loader/format/records.hpp"
#include "runtime-loader/src/pack/binary_search.hpp"
#include "runtime-loader/src/pack/pack_data.hpp"

#include <levelpack/gameplay.hpp>
#include <levelpack/pack.hpp>
#include <levelpack/table.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace levelpack {
namespace {

using detail::Access;
using detail::PackData;
using detail::View;

/// Empty unless each is below `count`.
View<std::uint32_t> indices_in(const PackData& pack, View<std::uint32_t> section,
                               format::Range range, std::size_t count) {
    const View<std::uint32_t> indices = pack.slice(section, range.first, range.count);
    if (indices.empty() || std::ranges::max(indices) < count) return indices;
    pack.report_damage();
    return {};
}

TrackKey read_key(const PackData& pack, std::size_t index) {
    const format::KeyRecord& record = pack.track_keys[index];
    return {.seconds = record.seconds, .position = record.position, .turn = record.turn};
}

Body read_body(const PackData& pack, std::size_t index) {
    const format::BodyRecord& record = pack.bodies[index];
    const auto parts = [&](format::Range range, std::size_t count) {
        return indices_in(pack, pack.body_parts, range, count);
    };
    const bool has_draws = !pack.draws.empty() && !pack.meshes.empty();
    const std::size_t keys =
        pack.slice(pack.track_keys, record.keys.first, record.keys.count).size();
    return {.index = static_cast<std::int32_t>(index),
            .name = pack.name_of_node(record.node),
            .node = pack.link(record.node, pack.nodes.size()),
            .parent = pack.link(record.parent, index),
            .rest = record.rest,
            .bounds = record.bounds,
            .colliders = parts(record.colliders, pack.colliders.size()),
            .instances = parts(record.instances, pack.instances.size()),
            .zones = parts(record.zones, pack.zones.size()),
            .draws =
                has_draws ? parts(record.draws, pack.info[0].level_draws) : View<std::uint32_t>(),
            .track = Access::table(pack, read_key, record.keys.first, keys)};
}

Mark read_mark(const PackData& pack, std::size_t index) {
    using format::MarkRecord;
    const MarkRecord& record = pack.marks[index];
    const auto has = [&](std::uint32_t flag) { return (record.flags & flag) != 0; };
    return {.name = pack.name_of_node(record.node),
            .node = pack.link(record.node, pack.nodes.size()),
            .body = pack.optional_link(record.body, pack.bodies),
            .bounds = record.bounds,
            .door = has(MarkRecord::kDoor),
            .ladder = has(MarkRecord::kLadder),
            .kill = has(MarkRecord::kKill),
            .swim = has(MarkRecord::kSwim),
            .goal = has(MarkRecord::kGoal),
            .passable = has(MarkRecord::kPassable),
            .needed = has(MarkRecord::kNeeded),
            .needs = indices_in(pack, pack.mark_needs, record.needs, pack.nodes.size()),
            .teleport = pack.link(record.teleport, pack.nodes.size()),
            .exit = pack.text(record.exit),
            .arrive = pack.text(record.arrive)};
}

Path read_path(const PackData& pack, std::size_t index) {
    const format::PathRecord& record = pack.paths[index];
    return {.name = pack.name_of_node(record.node),
            .node = pack.link(record.node, pack.nodes.size()),
            .points = pack.slice(pack.path_points, record.points.first, record.points.count),
            .closed = record.closed != 0};
}

} // namespace

Table<Body> Pack::bodies() const noexcept {
    return Access::table(*data_, read_body, 0, data_->bodies.size());
}

Table<Mark> Pack::marks() const noexcept {
    return Access::table(*data_, read_mark, 0, data_->marks.size());
}

Table<Path> Pack::paths() const noexcept {
    return Access::table(*data_, read_path, 0, data_->paths.size());
}

std::optional<Mark> Pack::find_mark(std::int32_t node) const noexcept {
    const View<format::MarkRecord> records = data_->marks;
    const std::size_t index =
        detail::first_not(0, records.size(), [&](std::size_t i) { return records[i].node < node; });
    if (index == records.size() || records[index].node != node) return std::nullopt;
    return read_mark(*data_, index);
}

} // namespace levelpack
