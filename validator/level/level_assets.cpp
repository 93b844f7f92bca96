#include "validator/level/level_assets.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/json.hpp"
#include "validator/base/source_files.hpp"
#include "validator/import/model.hpp"
#include "validator/level/assembly.hpp"
#include "validator/level/build_soup.hpp"
#include "validator/level/level_metadata.hpp"
#include "validator/level/level_model.hpp"
#include "validator/level/report_soup.hpp"
#include "validator/level/roles.hpp"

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

AssembledAsset assemble_asset(const Json& entry, const LevelModel& imported,
                              const LevelMetadata& metadata, Diagnostics& out) {
    const Model& model = *imported.model;
    const std::vector<Assignment> roles = roles_in_prop(model, metadata);
    const std::string_view collision = entry["collision"].string("prefixed");
    const bool prefixed_collide = collision == "prefixed";
    const bool visible_collide = collision == "visible";

    AssembledAsset asset{.name = std::string(entry.key()),
                         .lod_shares = lod_shares_of(entry["lods"])};
    std::vector<PlacedMesh> solid;
    for (std::size_t index = 0; index < model.nodes.size(); ++index) {
        const ModelNode& node = model.nodes[index];
        const bool is_collider = roles[index].role == Role::collider;
        const bool drawn = roles[index].role == Role::scenery && !node.hidden;
        const bool collides = (prefixed_collide && is_collider) || (visible_collide && drawn);
        if (node.mesh < 0 || (!drawn && !collides)) continue;

        const auto mesh = static_cast<std::size_t>(node.mesh);
        for (const Matrix& placement : node.placements()) {
            if (drawn) asset.parts.push_back({imported.model, node.mesh, placement});
            if (collides) solid.push_back({&model.meshes[mesh], placement});
            asset.bounds.add(transformed(placement, imported.mesh_bounds[mesh]));
        }
    }

    BuiltSoup built = build_soup(solid);
    report_soup(built, asset.name, {.file = model.file, .node = asset.name}, std::nullopt, out);
    asset.collision = std::move(built.soup);
    return asset;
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
    return assemble_asset(entry, *imported, metadata_, context_.out);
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
    };
    imported = import_level_model(context_.import_shared, context_.files, file, settle_names,
                                  context_.out);
    return imported;
}

} // namespace levelcook
