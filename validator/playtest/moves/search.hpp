#pragma once

#include "validator/playtest/atlas/areas.hpp"
#include "validator/playtest/atlas/atlas.hpp"
#include "validator/playtest/atlas/graph.hpp"
#include "validator/playtest/moves/trials.hpp"
#include "validator/playtest/stage/mechanisms.hpp"
#include "validator/playtest/stage/player.hpp"
#include "validator/playtest/stage/stage.hpp"

#include <levelpack/math.hpp>

#include <vector>

namespace levelcook {

/// What every kind of move shares: it is tried with the mechanisms near it in each position that
/// matters, and what comes of it is added to the graph. The search asks for no key. Which steps the
/// player can really take, and in what order, is worked out afterwards.
class Search {
public:
    Search(Stage& searched, float usual_height, unsigned threads)
        : stage(searched), atlas(stage, usual_height, threads), graph(atlas.graph) {}

    Stage& stage;
    Atlas atlas;
    Graph& graph;
    Areas areas;

    /// `plan` has the step's `kind`, `from`, `start` and `posture`, and in `setting` any poses that
    /// it must have. Gives the steps that were added.
    std::vector<Step> attempt(const Step& plan, Lifts lifts, const Move& move);
    /// Adds a step without trying it, between neighbours that are already known to lead to each
    /// other. It is there to make routes short, and a route is replayed.
    void assume(const Step& step);
    /// Adds a step that the settings declare.
    void add(const Step& step);

    /// Whether no mechanism is near, but for those that the place stands on.
    [[nodiscard]] bool is_undisturbed(PlaceId place, levelpack::Vec3 from,
                                      levelpack::Vec3 to) const;

    /// Adds what the player reaches from there. Places must come in their order.
    void look_around(PlaceId id);
    /// Works the areas out again, without the steps that have been struck.
    void forget_struck_steps();

private:
    [[nodiscard]] bool is_reversible(const Trial& trial) const;
    [[nodiscard]] Setting hindrances_to(const Step& step) const;
    void note_way(const Step& step);
    [[nodiscard]] bool region_touches(PlaceId place, ThingId thing) const;
    void look_from_stance(PlaceId id, ThingId thing);
};

} // namespace levelcook
