#include "cooker/bake/bake.hpp"

#include "cooker/bake/baker.hpp"
#include "cooker/bake/gameplay_bake.hpp"
#include "cooker/bake/node_bake.hpp"
#include "cooker/bake/pack_draft.hpp"
#include "cooker/bake/render_bake.hpp"
#include "cooker/bake/solid_bake.hpp"
#include "runtime-loader/format/axes.hpp"
#include "runtime-loader/format/pack_writer.hpp"
#include "runtime-loader/format/records.hpp"
#include "validator/level/assembly.hpp"

#include <levelpack/contents.hpp>

#include <algorithm>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

void bake_info(const Assembly& assembly, PackDraft& draft) {
    format::InfoRecord info;
    if (assembly.placeholder) info.flags |= format::InfoRecord::kPlaceholder;
    const bool has_spawn = !assembly.spawns.empty() && assembly.spawns[0].takes_player();
    if (has_spawn) info.flags |= format::InfoRecord::kHasSpawn;
    info.metadata = draft.add_value(assembly.metadata);

    const PlayerBody& player = assembly.play.player;
    info.player = format::player_record_of(player);
    draft.info.push_back(info);

    const format::Axes source = format::axes_of_source(assembly.kind);
    if (source != format::Axes{assembly.up, assembly.handedness})
        draft.source_axes.push_back({source.up, source.handedness});

    const PlayerBody usual;
    if (player.gravity != usual.gravity || player.crouch != usual.crouch ||
        player.mask != usual.mask)
        draft.player.push_back(format::extra_record_of(player));
}

std::vector<const AssembledAsset*> assets_by_name(const Assembly& assembly) {
    std::vector<const AssembledAsset*> sorted;
    sorted.reserve(assembly.assets.size());
    for (const AssembledAsset& asset : assembly.assets)
        sorted.push_back(&asset);
    std::ranges::stable_sort(sorted, {}, &AssembledAsset::name);
    return sorted;
}

} // namespace

std::string bake(const Assembly& assembly, const BakeOptions& options) {
    Baker plain;
    Baker& baker = options.baker != nullptr ? *options.baker : plain;
    const std::vector<const AssembledAsset*> assets = assets_by_name(assembly);

    // Texts are stored as they first come, so this order is part of a pack's bytes.
    PackDraft draft;
    bake_info(assembly, draft);
    bake_nodes(assembly, draft);
    bake_markers(assembly, draft);
    const BakedSolids solids = bake_solids(assembly, assets, baker, draft);
    if (options.render) bake_rendering(assembly, assets, baker, draft);
    bake_gameplay(assembly, solids, draft);

    const format::Header header{
        .kind = assembly.kind, .up = assembly.up, .handedness = assembly.handedness};
    return format::write_pack(header, draft);
}

} // namespace levelcook
