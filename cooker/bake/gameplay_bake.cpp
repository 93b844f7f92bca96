#include "cooker/bake/gameplay_bake.hpp"

#include "cooker/bake/node_bake.hpp"
#include "runtime-loader/format/pack_writer.hpp"
#include "runtime-loader/format/records.hpp"
#include "validator/base/transforms.hpp"

#include <levelpack/contents.hpp>
#include <levelpack/gameplay.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

using Indices = std::vector<std::uint32_t>;

template <class T>
format::Range append_range(std::vector<T>& section, const std::vector<T>& records) {
    const format::Range range{size_of(section), size_of(records)};
    section.insert(section.end(), records.begin(), records.end());
    return range;
}

/// For each body, which of the first `count` things of a table are its own.
template <class NodeOf>
std::vector<Indices> sorted_into_bodies(const Assembly& assembly, std::size_t count,
                                        NodeOf node_of) {
    std::vector<Indices> of_body(assembly.bodies.size());
    for (std::uint32_t index = 0; index < count; ++index) {
        const int body = assembly.body_of(node_of(index));
        if (body >= 0) of_body[static_cast<std::size_t>(body)].push_back(index);
    }
    return of_body;
}

void bake_bodies(const Assembly& assembly, const BakedSolids& solids, PackDraft& draft) {
    if (assembly.bodies.empty()) return;
    const auto colliders = sorted_into_bodies(assembly, draft.colliders.size(), [&](std::size_t i) {
        return assembly.colliders[i].nodes.front();
    });
    const auto instances = sorted_into_bodies(
        assembly, draft.instances.size(), [&](std::size_t i) { return draft.instances[i].node; });
    const auto zones = sorted_into_bodies(assembly, draft.zones.size(),
                                          [&](std::size_t i) { return draft.zones[i].node; });
    const auto draws = sorted_into_bodies(assembly, draft.info[0].level_draws,
                                          [&](std::size_t i) { return draft.draws[i].node; });

    for (std::size_t index = 0; index < assembly.bodies.size(); ++index) {
        const AssembledBody& body = assembly.bodies[index];
        format::BodyRecord record{.node = body.node,
                                  .parent = body.parent,
                                  .colliders = append_range(draft.body_parts, colliders[index]),
                                  .instances = append_range(draft.body_parts, instances[index]),
                                  .zones = append_range(draft.body_parts, zones[index]),
                                  .draws = append_range(draft.body_parts, draws[index]),
                                  .keys = {size_of(draft.track_keys), size_of(body.track)},
                                  .rest = body.rest.as<float>(),
                                  .bounds = body.bounds,
                                  .tree = {}};
        for (const TrackKey& key : body.track)
            draft.track_keys.push_back({key.seconds, key.position, key.turn});

        if (const BakedTree& tree = solids.body_trees[index]; !tree.bytes.empty()) {
            record.tree = {.bytes = format::append_bytes(draft.body_trees, tree.bytes,
                                                         format::kSectionAlignment),
                           .root = tree.root,
                           .item_count = tree.item_count,
                           .bounds = tree.bounds};
        }
        draft.bodies.push_back(record);
    }
}

void bake_marks_and_paths(const Assembly& assembly, PackDraft& draft) {
    for (const AssembledMark& mark : assembly.marks) {
        draft.marks.push_back({.node = mark.node,
                               .body = assembly.body_of(mark.node),
                               .flags = mark.flags,
                               .teleport = mark.teleport,
                               .needs = append_range(draft.mark_needs, mark.needs),
                               .exit = draft.add_text(mark.exit),
                               .arrive = draft.add_text(mark.arrive),
                               .bounds = mark.bounds});
    }
    for (const AssembledPath& path : assembly.paths)
        draft.paths.push_back(
            {path.node, path.closed ? 1U : 0U, append_range(draft.path_points, path.points)});
}

template <class T>
format::FixtureRecord fixture_record(const Fixture<T>& fixture, UpAxis up,
                                     const BakedSolids& solids, PackDraft& draft) {
    const std::size_t forward_axis = up == UpAxis::z ? 1 : 2;
    format::FixtureRecord record{
        .name = draft.add_text(fixture.name),
        .position = fixture.transform.origin.template as<float>(),
        .rotation = quaternion_of(decompose(fixture.transform, forward_axis).rotation)};
    if (fixture.instance >= 0)
        record.instance = static_cast<std::int32_t>(
            solids.index_of_instance[static_cast<std::size_t>(fixture.instance)]);
    return record;
}

} // namespace

void bake_gameplay(const Assembly& assembly, const BakedSolids& solids, PackDraft& draft) {
    bake_bodies(assembly, solids, draft);
    bake_marks_and_paths(assembly, draft);
    for (const Fixture<Light>& light : assembly.fixtures.lights)
        draft.model_lights.push_back({record_of(light.values),
                                      fixture_record(light, assembly.up, solids, draft),
                                      light.values.inner_spot_angle});
    for (const Fixture<Camera>& camera : assembly.fixtures.cameras)
        draft.model_cameras.push_back({record_of(camera.values),
                                       fixture_record(camera, assembly.up, solids, draft),
                                       camera.values.view_height});
}

} // namespace levelcook
