// What the player reaches from a place, without leaving it.

#include "runtime-loader/format/geometry.hpp"
#include "validator/playtest/moves/search.hpp"

#include <algorithm>

namespace levelcook {

using namespace levelpack;

bool Search::region_touches(PlaceId place, ThingId thing) const {
    const Bounds& region = atlas.region_of(place).bounds;
    Bounds both = stage.reach_of(thing);
    both.max.z += atlas.tiling.level_height;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        both.min[axis] = std::max(both.min[axis], region.min[axis]);
        both.max[axis] = std::min(both.max[axis], region.max[axis]);
    }
    return atlas.any_in(both, [&](PlaceId there, Vec3 feet) {
        // Recast's height is rounded up.
        return there == place && stage.touches(thing, feet - kUp * atlas.tiling.level_height);
    });
}

// A key on a lift, or in a cupboard, is reached only when that is in the right place.
void Search::look_from_stance(PlaceId id, ThingId thing) {
    const Place& place = graph.places[id];
    const Vec3 feet = place.at.feet;
    const std::vector<Setting> settings =
        stage.mechanisms.settings_near(grown(stage.bounds_at(feet), kArmsReach),
                                       graph.settings[place.footing], feet, Lifts::every_stop);

    std::vector<Encounter> found;
    bool is_always_so = true;
    for (const Setting& setting : settings) {
        stage.mechanisms.set(setting);
        if (settings.size() > 1 && !stage.fits(feet, place.posture)) continue;
        if (stage.touches(thing, feet, place.posture)) {
            found.push_back({id, thing, graph.settings.number_of(setting)});
        } else {
            is_always_so = false;
        }
    }
    if (is_always_so && !found.empty()) found = {{id, thing, place.footing}};
    graph.encounters.insert(graph.encounters.end(), found.begin(), found.end());
}

void Search::look_around(PlaceId id) {
    const Place& place = graph.places[id];
    switch (place.kind) {
    case Place::Kind::region: {
        Bounds floor = atlas.region_of(id).bounds;
        floor.min.z -= atlas.tiling.level_height;
        for (const ThingId thing : stage.things_near(floor))
            if (region_touches(id, thing)) graph.encounters.push_back({id, thing});
        break;
    }
    case Place::Kind::stance:
    case Place::Kind::held:
        for (const ThingId thing : stage.things_near({place.at.feet, place.at.feet}))
            look_from_stance(id, thing);
        break;
    case Place::Kind::portal: graph.encounters.push_back({id, place.thing}); break;
    case Place::Kind::end: break;
    }
}

} // namespace levelcook
