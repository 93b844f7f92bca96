#pragma once

// The members of the structs that go into the cache or to a worker, but are declared without a
// thought of either.

#include "cooker/bake/mesh_bake.hpp"
#include "cooker/bake/sharing.hpp"
#include "cooker/bake/trees/tree_builder.hpp"
#include "cooker/cache/archive.hpp"
#include "cooker/job/source.hpp"
#include "validator/base/data.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/route.hpp"
#include "validator/base/soup.hpp"
#include "validator/base/source_files.hpp"
#include "validator/import/model.hpp"
#include "validator/level/pack_settings.hpp"
#include "validator/level/play_settings.hpp"
#include "validator/level/project_config.hpp"

namespace levelcook {

LEVELCOOK_MEMBERS(Location, file, line, column, excerpt, caret_offset, caret_size, pointer, node,
                  position)
LEVELCOOK_MEMBERS(Leg, kind, points, object)
LEVELCOOK_MEMBERS(Route, goal, spawn, legs)
LEVELCOOK_MEMBERS(FloorPatch, from, to, is_trap)
LEVELCOOK_MEMBERS(PlaySummary, floor_reached, goals, routes, reach)
LEVELCOOK_MEMBERS(Fix, kind, objects, property, file, pointer, to)
LEVELCOOK_MEMBERS(Diagnostic, code, where, message, help, severity, omitted, legs, fix)
LEVELCOOK_MEMBERS(Observation, kind, path, digest, stamp)
LEVELCOOK_MEMBERS(Data, kind, bits, key, text, children)
LEVELCOOK_MEMBERS(Primitive, positions, normals, uv0, uv1, colors, tangents, indices, material,
                  smooth)
LEVELCOOK_MEMBERS(ModelMesh, primitives, name, edges, property_names)
LEVELCOOK_MEMBERS(ModelNode, name, parent, world, mesh, copies, properties, hidden, helper, base,
                  groups, is_group_list)
LEVELCOOK_MEMBERS(SharedBytes, digest, content)
LEVELCOOK_MEMBERS(ModelImage, name, file)
LEVELCOOK_MEMBERS(ModelMaterial, name, values, properties)
LEVELCOOK_MEMBERS(ModelMotion, node, keys)
LEVELCOOK_MEMBERS(Model, file, nodes, meshes, materials, images, motions, lights, cameras,
                  hidden_objects)
LEVELCOOK_MEMBERS(Soup, vertices, triangles, bounds, runs)
LEVELCOOK_MEMBERS(BakedTree, bytes, root, item_count, bounds, runs)
LEVELCOOK_MEMBERS(LodPlan, shares, keeps_border)
LEVELCOOK_MEMBERS(BakedMesh, id, layout, tangent_offset, vertex_count, index_size, bounds, vertices,
                  indices, lods)
LEVELCOOK_MEMBERS(BakedSharedPack, id, bytes)
LEVELCOOK_MEMBERS(Source, root, path, is_level)
LEVELCOOK_MEMBERS(Policy, lenient, of_source, of_objects, of_command_line)
LEVELCOOK_MEMBERS(PlaySettings::Point, position, where)
LEVELCOOK_MEMBERS(PlaySettings::Link, from, to, one_way, name)
LEVELCOOK_MEMBERS(PlaySettings::Accepted, area, codes)
LEVELCOOK_MEMBERS(PlaySettings, applies, spawn_is_eye, player, run_speed, open_edges, starts, links,
                  accepted)
LEVELCOOK_MEMBERS(PackSettings::Agent, name, play)
LEVELCOOK_MEMBERS(PackSettings, up, handedness, shared_assets, navmesh, agents)
LEVELCOOK_MEMBERS(SourceSettings, policy, play, pack, profile, reads_config)
LEVELCOOK_MEMBERS(JobOptions, lenient, deny_warnings, playtest, reach, render, keeps_every_finding,
                  profile, overrides, settings)

} // namespace levelcook
