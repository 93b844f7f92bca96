#include "cooker/bake/pack_draft.hpp"
#include "cooker/bake/redraft.hpp"
#include "cooker/navmesh/gaits.hpp"
#include "cooker/navmesh/navmesh_bake.hpp"
#include "runtime-loader/format/pack_writer.hpp"

#include <cstdint>

namespace levelcook {

using namespace levelpack;

namespace {

void add_link(std::span<const Leg> legs, PackDraft& draft) {
    draft.nav_links.push_back({size_of(draft.nav_legs), size_of(legs)});
    for (const Leg& leg : legs) {
        draft.nav_legs.push_back({.gait = static_cast<std::uint32_t>(gait_of(leg.kind)),
                                  .object = draft.add_text(leg.object),
                                  .points = {size_of(draft.nav_points), size_of(leg.points)}});
        draft.nav_points.insert(draft.nav_points.end(), leg.points.begin(), leg.points.end());
    }
}

} // namespace

std::string with_navigation(const Pack& pack, const BakedNavigation& navigation) {
    Redraft draft(pack);
    for (const std::string& surface : navigation.surfaces)
        draft.nav_surfaces.push_back(draft.add_text(surface));

    for (const BakedNavigation::Agent& agent : navigation.agents) {
        draft.nav_agents.push_back({.name = draft.add_text(agent.name),
                                    .body = format::player_record_of(agent.body),
                                    .rest_of_body = format::extra_record_of(agent.body),
                                    .origin = agent.origin,
                                    .tile_size = agent.tile_size,
                                    .tiles = {size_of(draft.nav_tiles), size_of(agent.tiles)},
                                    .links = {size_of(draft.nav_links), size_of(agent.links)},
                                    .doors = {size_of(draft.nav_doors), size_of(agent.doors)}});
        for (const std::string& tile : agent.tiles)
            draft.nav_tiles.push_back(
                format::append_bytes(draft.nav_data, tile, format::kBufferAlignment));
        for (const std::vector<Leg>& legs : agent.links)
            add_link(legs, draft);
        draft.nav_doors.insert(draft.nav_doors.end(), agent.doors.begin(), agent.doors.end());
    }
    return draft.write();
}

} // namespace levelcook
