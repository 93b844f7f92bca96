#include "validator/level/level_assets.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/json.hpp"
#include "validator/base/source_files.hpp"
#include "validator/base/wording.hpp"
#include "validator/import/model.hpp"
#include "validator/level/assembly.hpp"
#include "validator/level/build_soup.hpp"
#include "validator/level/fixtures.hpp"
#include "validator/level/level_metadata.hpp"
#include "validator/level/level_model.hpp"
#include "validator/level/level_nodes.hpp"
#include "validator/level/markup/model_markup.hpp"
#include "validator/level/report_soup.hpp"
#include "validator/level/roles.hpp"
#include "validator/level/unrendered.hpp"
#include "validator/level/unused_parts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>
#include <utility>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

/// The schema's limit. A larger number has been reported, but is read all the same.
constexpr std::int64_t kMostLods = 8;

/// `lods` is a list of shares, or how many times to halve the triangles. The largest comes first.
std::vector<float> lod_shares_of(const Json& lods) {
    std::vector<float> shares;
    for (const Json& share : lods.items())
        shares.push_back(static_cast<float>(share.number(1)));

    const std::int64_t most_halvings = std::min(lods.integer(), kMostLods);
    for (int halvings = 1; halvings <= most_halvings; ++halvings)
        shares.push_back(std::ldexp(1.0F, -halvings));

    std::ranges::sort(shares, std::greater());
    return shares;
}

/// `lc_solid` on an asset that has no colliders asks for its drawn meshes.
bool visible_meshes_collide(const Json& entry, std::span<const Assignment> roles) {
    if (const Json& collision = entry["collision"]) return collision.string() == "visible";
    const bool has_colliders =
        std::ranges::find(roles, Role::collider, &Assignment::role) != roles.end();
    return !has_colliders && (entry["lc_solid"].flag() || entry["lc_solid"].number() == 1);
}

/// The triangles come node by node, so only the last pieces can be of this one's node.
std::uint32_t number_of(const AssembledAsset::Piece& piece, AssembledAsset& asset) {
    std::vector<AssembledAsset::Piece>& pieces = asset.pieces;
    for (std::size_t i = pieces.size(); i > 0 && pieces[i - 1].node == piece.node; --i)
        if (pieces[i - 1] == piece) return static_cast<std::uint32_t>(i - 1);
    pieces.push_back(piece);
    return static_cast<std::uint32_t>(pieces.size() - 1);
}

std::vector<AssembledNode> nodes_of_prop(const Model& model, std::span<const Assignment> roles) {
    std::vector<AssembledNode> nodes;
    nodes.reserve(model.nodes.size());
    for (std::size_t index = 0; index < model.nodes.size(); ++index) {
        const ModelNode& node = model.nodes[index];
        const bool is_collider = roles[index].role == Role::collider && roles[index].owner == index;
        const char* other_type = node.mesh >= 0 ? "mesh" : "empty";
        nodes.push_back(assemble_node(node, is_collider ? "collider" : other_type));
    }
    return nodes;
}

AssembledAsset assemble_asset(const Json& entry, const LevelModel& imported, const PropMarks& marks,
                              const LevelMetadata& metadata, Diagnostics& out) {
    const Model& model = *imported.model;
    const std::vector<Assignment> roles = roles_in_prop(model, metadata);
    const bool visible_collide = visible_meshes_collide(entry, roles);
    const bool prefixed_collide = entry["collision"].string("prefixed") == "prefixed";
    const bool any_collide = visible_collide || prefixed_collide;

    AssembledAsset asset{.name = std::string(entry.key()),
                         .lod_shares = lod_shares_of(entry["lods"]),
                         .surface = std::string(metadata.surface_of(entry)),
                         .mask = metadata.mask_of(entry),
                         .nodes = nodes_of_prop(model, roles),
                         .fixtures = fixtures_of(model, roles)};
    std::vector<PlacedMesh> solid;
    const auto add_solid = [&](std::size_t node, const ModelMesh& mesh, const Matrix& placement) {
        const bool is_collider = roles[node].role == Role::collider;
        const int collider = is_collider ? static_cast<int>(roles[node].owner) : -1;
        for (const Primitive& primitive : mesh.primitives) {
            const MarkValue* marked = surface_of(primitive, marks.material_surfaces);
            if (marked == nullptr)
                marked = find_upward(marks.markup, model, node, MarkKey::surface);
            const std::string_view surface =
                marked != nullptr ? metadata.surface_types.spelling_of(marked->words.front()) : "";
            const std::uint32_t piece = number_of({std::string(surface), collider}, asset);
            solid.push_back({&mesh, placement, piece, &primitive});
        }
    };

    for (std::size_t index = 0; index < model.nodes.size(); ++index) {
        const ModelNode& node = model.nodes[index];
        const bool is_collider = roles[index].role == Role::collider;
        const bool drawn = roles[index].role == Role::scenery && !node.hidden;
        const bool is_unrendered =
            roles[index].role == Role::scenery && node.helper != Helper::none;
        const bool is_solid_scenery =
            (drawn || is_unrendered) && any_collide &&
            marked_solidity(marks.markup, model, index).value_or(drawn && visible_collide);
        const bool collides = (prefixed_collide && is_collider) || is_solid_scenery;
        if (node.mesh < 0 || (!drawn && !collides)) continue;

        const auto mesh = static_cast<std::size_t>(node.mesh);
        for (const Matrix& placement : node.placements()) {
            if (drawn) {
                asset.parts.push_back({.model = imported.model,
                                       .mesh = node.mesh,
                                       .transform = placement,
                                       .asset_node = static_cast<int>(index)});
            }
            if (collides) add_solid(index, model.meshes[mesh], placement);
            asset.bounds.add(transformed(placement, imported.mesh_bounds[mesh]));
        }
    }

    BuiltSoup built = build_soup(solid);
    report_soup(built, asset.name, {.file = model.file, .node = asset.name}, std::nullopt, out);
    asset.collision = std::move(built.soup);
    return asset;
}

/// A prop's file is shared between levels, and may say only what its own triangles are like.
PropMarks read_prop_marks(const Model& model, const LevelMetadata& metadata, Diagnostics& out) {
    PropMarks marks;
    marks.material_surfaces = read_material_surfaces(model, marks.markup, out);
    const std::vector<Assignment> roles = roles_in_prop(model, metadata);
    for (std::size_t node = 0; node < model.nodes.size(); ++node)
        read_own_marks(model, node, roles[node].role == Role::collider, marks.markup, out);

    for (const int node : marks.markup.marked_nodes()) {
        for (std::size_t number = 0; number < kMarkKeyCount; ++number) {
            const auto key = static_cast<MarkKey>(number);
            const MarkValue* value = marks.markup.find_on(node, key);
            if (value == nullptr || key == MarkKey::surface || key == MarkKey::solid) continue;
            out.add(Code::markup_ignored, value->where,
                    fmt::format("{} of {} has no effect inside a prop's file", name_of(key),
                                quote(value->where.node)),
                    R"(put it on the INST_ placeholder, or in the prop's entry of "assets")");
        }
    }
    return marks;
}

} // namespace

std::vector<Assignment> roles_in_prop(const Model& model, const LevelMetadata& metadata) {
    return assign_roles(model, {metadata.collider_prefix, kUsualPrefix});
}

std::optional<AssembledAsset> LevelAssets::load(const Json& entry, bool is_placed) {
    const Json& path = entry["path"];
    if (path.string().empty()) return std::nullopt; // the schema has said so

    const Located file = context_.files.locate("", path.string());
    if (!file.is_file()) {
        const Code if_absent = is_placed ? Code::asset_missing : Code::unused_asset_missing;
        const Location asked_at = metadata_.document->at(path);
        context_.files.report(file, if_absent, "the prop's file", asked_at, context_.out);
        return std::nullopt;
    }

    const std::optional<LevelModel>& imported = import_once(file);
    if (!imported) return std::nullopt;

    const auto [marks, is_new] = marks_.try_emplace(file.path);
    if (is_new) {
        marks->second = read_prop_marks(*imported->model, metadata_, context_.out);
        note_unused_parts(*imported->model, {.fixtures = true}, context_.out);
    }
    return assemble_asset(entry, *imported, marks->second, metadata_, context_.out);
}

std::vector<MarkValue> LevelAssets::marked_surfaces() const {
    std::vector<MarkValue> all;
    for (const auto& [path, marks] : marks_) {
        for (const MarkValue* value : marks.markup.values_of(MarkKey::surface))
            all.push_back(*value);
    }
    return all;
}

const LevelModel* LevelAssets::model_of(const Json& entry) {
    const Located file = context_.files.locate("", entry["path"].string());
    if (!file.is_file()) return nullptr;
    const std::optional<LevelModel>& imported = import_once(file);
    return imported ? &*imported : nullptr;
}

std::vector<LevelModel> LevelAssets::models() const {
    std::vector<LevelModel> all;
    for (const auto& [path, imported] : imported_) {
        if (imported) all.push_back(*imported);
    }
    return all;
}

const std::optional<LevelModel>& LevelAssets::import_once(const Located& file) {
    const auto [entry, is_new] = imported_.try_emplace(file.path);
    std::optional<LevelModel>& imported = entry->second;
    if (!is_new) return imported;

    const auto settle_names = [&](Model& model) {
        settle_group_names(model, {metadata_.collider_prefix, kUsualPrefix});
        remove_unrendered(model, metadata_, {metadata_.collider_prefix, kUsualPrefix});
    };
    imported = import_level_model(context_.import_shared, context_.files, file, settle_names,
                                  context_.out);
    return imported;
}

} // namespace levelcook
