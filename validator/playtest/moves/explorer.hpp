#pragma once

#include "validator/base/progress.hpp"
#include "validator/playtest/atlas/graph.hpp"
#include "validator/playtest/moves/jumps.hpp"
#include "validator/playtest/moves/ride.hpp"
#include "validator/playtest/moves/scramble.hpp"
#include "validator/playtest/moves/search.hpp"

#include <cstddef>
#include <span>

namespace levelcook {

/// Tries every kind of move from every place, the cheap kinds first, until no new place is found.
class Explorer {
public:
    Explorer(Search& search, const Progress& progress)
        : search_(search), progress_(progress), jumps_(search), rides_(search), scrambles_(search) {
    }

    /// From the places that are in the graph. It stops early when the atlas has an excess.
    void explore();
    /// Looks for other ways, now that these steps are struck.
    void go_round(std::span<const StepId> struck);

private:
    void spread();
    void make_tiles_beyond(std::size_t end);
    void visit(PlaceId place);

    Search& search_;
    const Progress& progress_;
    Jumps jumps_;
    Rides rides_;
    Scrambles scrambles_;
    PlaceId next_ = 0; ///< The first place that has not been visited.
};

} // namespace levelcook
