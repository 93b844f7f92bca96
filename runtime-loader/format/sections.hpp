#pragma once

// The one list of a pack's sections, for its reader and its writer.

#include "runtime-loader/format/records.hpp"

#include <levelpack/math.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace levelpack::format {

enum class Need : std::uint8_t {
    required, ///< A reader that skipped it would give wrong answers, so it must refuse the pack.
    optional,
};

struct SectionKind {
    std::string_view name;
    Need need = Need::required;
    std::uint32_t version = 1;
};

/// `Array<T>` is a span for a reader and a vector for a writer.
template <template <class> class Array> struct Sections {
    Array<InfoRecord> info;
    Array<SourceAxesRecord> source_axes;
    Array<SharedFileRecord> shared_files;
    Array<std::byte> shared_data;
    Array<char> strings;
    Array<ValueRecord> values;
    Array<NodeRecord> nodes;
    Array<std::uint32_t> node_order;
    Array<ColliderRecord> colliders;
    Array<AssetRecord> assets;
    Array<InstanceRecord> instances;
    Array<Transform> transforms;
    Array<SpawnRecord> spawns;
    Array<ZoneRecord> zones;
    Array<CameraRecord> cameras;
    Array<LightRecord> lights;
    Array<TreeRecord> trees;
    Array<std::byte> tree_data;
    Array<PlayerExtraRecord> player;
    Array<BodyRecord> bodies;
    Array<std::uint32_t> body_parts;
    Array<std::byte> body_trees;
    Array<KeyRecord> track_keys;
    Array<MarkRecord> marks;
    Array<std::uint32_t> mark_needs;
    Array<PathRecord> paths;
    Array<Vec3> path_points;
    Array<ModelLightRecord> model_lights;
    Array<ModelCameraRecord> model_cameras;
    Array<AssetSolidRecord> asset_solids;
    Array<NodeRunRecord> collider_nodes;
    Array<SurfaceRunRecord> prop_surfaces;
    Array<AssetNodeRecord> asset_nodes;
    Array<AssetNodeRunRecord> asset_tree_nodes;
    Array<NavAgentRecord> nav_agents;
    Array<Text> nav_surfaces;
    Array<ByteRange> nav_tiles;
    Array<std::byte> nav_data;
    Array<Range> nav_links;
    Array<NavLegRecord> nav_legs;
    Array<Vec3> nav_points;
    Array<NavDoorRecord> nav_doors;
    Array<DrawRecord> draws;
    Array<std::int32_t> asset_draw_nodes;
    Array<MeshRecord> meshes;
    Array<std::int32_t> mesh_tangents;
    Array<LodRecord> lods;
    Array<std::byte> mesh_data;
    Array<MaterialRecord> materials;
    Array<StrengthsRecord> strengths;
    Array<TextureRecord> textures;
    Array<std::byte> texture_data;
};

/// Calls `visit(kind, array)` for each of the `Sections`, in file order.
template <class AnySections, class Visit> void for_each_section(AnySections& all, Visit visit) {
    visit(SectionKind{"info", Need::required}, all.info);
    visit(SectionKind{"source_axes", Need::required}, all.source_axes);
    visit(SectionKind{"shared_files", Need::required}, all.shared_files);
    visit(SectionKind{"shared_data", Need::required}, all.shared_data);
    visit(SectionKind{"strings", Need::required}, all.strings);
    visit(SectionKind{"values", Need::required}, all.values);
    visit(SectionKind{"nodes", Need::required}, all.nodes);
    visit(SectionKind{"node_order", Need::required}, all.node_order);
    visit(SectionKind{"colliders", Need::required}, all.colliders);
    visit(SectionKind{"assets", Need::required}, all.assets);
    visit(SectionKind{"instances", Need::required}, all.instances);
    visit(SectionKind{"transforms", Need::required}, all.transforms);
    visit(SectionKind{"spawns", Need::required}, all.spawns);
    visit(SectionKind{"zones", Need::required}, all.zones);
    visit(SectionKind{"cameras", Need::required}, all.cameras);
    visit(SectionKind{"lights", Need::required}, all.lights);
    visit(SectionKind{"trees", Need::required}, all.trees);
    visit(SectionKind{"tree_data", Need::required}, all.tree_data);
    visit(SectionKind{"player", Need::optional}, all.player);
    visit(SectionKind{"bodies", Need::optional}, all.bodies);
    visit(SectionKind{"body_parts", Need::optional}, all.body_parts);
    visit(SectionKind{"body_trees", Need::optional}, all.body_trees);
    visit(SectionKind{"track_keys", Need::optional}, all.track_keys);
    visit(SectionKind{"marks", Need::optional}, all.marks);
    visit(SectionKind{"mark_needs", Need::optional}, all.mark_needs);
    visit(SectionKind{"paths", Need::optional}, all.paths);
    visit(SectionKind{"path_points", Need::optional}, all.path_points);
    visit(SectionKind{"model_lights", Need::optional}, all.model_lights);
    visit(SectionKind{"model_cameras", Need::optional}, all.model_cameras);
    visit(SectionKind{"asset_solids", Need::optional}, all.asset_solids);
    visit(SectionKind{"collider_nodes", Need::optional}, all.collider_nodes);
    visit(SectionKind{"prop_surfaces", Need::required}, all.prop_surfaces);
    visit(SectionKind{"asset_nodes", Need::optional}, all.asset_nodes);
    visit(SectionKind{"asset_tree_nodes", Need::optional}, all.asset_tree_nodes);
    visit(SectionKind{"nav_agents", Need::optional}, all.nav_agents);
    visit(SectionKind{"nav_surfaces", Need::optional}, all.nav_surfaces);
    visit(SectionKind{"nav_tiles", Need::optional}, all.nav_tiles);
    visit(SectionKind{"nav_data", Need::optional}, all.nav_data);
    visit(SectionKind{"nav_links", Need::optional}, all.nav_links);
    visit(SectionKind{"nav_legs", Need::optional}, all.nav_legs);
    visit(SectionKind{"nav_points", Need::optional}, all.nav_points);
    visit(SectionKind{"nav_doors", Need::optional}, all.nav_doors);
    visit(SectionKind{"draws", Need::optional}, all.draws);
    visit(SectionKind{"asset_draw_nodes", Need::optional}, all.asset_draw_nodes);
    visit(SectionKind{"meshes", Need::optional}, all.meshes);
    visit(SectionKind{"mesh_tangents", Need::optional}, all.mesh_tangents);
    visit(SectionKind{"lods", Need::optional}, all.lods);
    visit(SectionKind{"mesh_data", Need::optional}, all.mesh_data);
    visit(SectionKind{"materials", Need::optional}, all.materials);
    visit(SectionKind{"strengths", Need::optional}, all.strengths);
    visit(SectionKind{"textures", Need::optional}, all.textures);
    visit(SectionKind{"texture_data", Need::optional}, all.texture_data);
}

inline std::string_view name_of(const SectionEntry& entry) {
    const std::string_view padded(entry.name.data(), entry.name.size());
    return padded.substr(0, padded.find('\0'));
}

} // namespace levelpack::format
