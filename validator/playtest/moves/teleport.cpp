#include "validator/playtest/moves/teleport.hpp"

#include "validator/playtest/stage/player.hpp"

namespace levelcook {

using namespace levelpack;

void try_teleport(Search& search, PlaceId from) {
    const Stage& stage = search.stage;
    const ThingId teleporter = search.graph.places[from].thing;
    const Vec3 target = stage.things[teleporter].teleports_to;
    const Step plan{.kind = Step::Kind::teleport,
                    .posture = search.stage.lowest_posture(),
                    .from = from,
                    .subject = teleporter,
                    .start = target,
                    .via = target};
    search.attempt(plan, Lifts::every_stop, [&](Player& player, Step& /*step*/) {
        player.settle();
        return !player.plays_on() || stage.has_room_at(player.feet(), player.posture);
    });
}

} // namespace levelcook
