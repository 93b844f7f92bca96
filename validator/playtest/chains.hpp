#pragma once

// Most places of the search lie on a navigation mesh. A chain of steps leaves it, goes by places
// that do not, and comes back to it.

#include "validator/playtest/atlas/graph.hpp"
#include "validator/playtest/passages.hpp"
#include "validator/playtest/stage/stage.hpp"

#include <cstdint>
#include <optional>
#include <vector>

namespace levelcook {

class Chains {
public:
    /// One step, with the shortest ways from the mesh to it and from it to the mesh.
    struct Chain {
        Landing from;
        Landing to;
        float metres = 0;
        StepId step = kNone;
        std::uint32_t lead_in = kNone;
    };

    Chains(const Graph& graph, const Stage& stage, const Floors& floors);

    /// Those that do more than walk, or that join two islands. The shortest come first.
    [[nodiscard]] std::vector<Chain> worth_a_look() const;
    [[nodiscard]] std::vector<StepId> steps_of(const Chain& chain) const;

private:
    /// A way between the mesh and a place that is off it.
    struct Trail {
        Landing landing;
        float metres = 0;
        StepId step = kNone; ///< The one that touches the place.
        std::uint32_t rest =
            kNone; ///< The trail of that step's other place, unless that is on the mesh.
    };
    enum class Direction : std::uint8_t { from_mesh, to_mesh };

    [[nodiscard]] bool is_usable(const Step& step) const;
    [[nodiscard]] bool is_on_mesh(PlaceId place) const;
    [[nodiscard]] std::optional<Landing> landing_of(PlaceId place, levelpack::Vec3 feet) const;
    /// For each place, its trails.
    std::vector<std::vector<std::uint32_t>> lay_trails(Direction direction,
                                                       std::size_t most_to_a_place);

    const Graph& graph_;
    const Stage& stage_;
    const Floors& floors_;
    std::vector<std::optional<Landing>> landing_of_stance_;
    std::vector<Trail> trails_;
    std::vector<std::vector<std::uint32_t>> ways_in_;
    std::vector<std::vector<std::uint32_t>> ways_out_;
};

/// Whether it is anything but walking upright.
bool is_a_feat(const Step& step, const Stage& stage);

} // namespace levelcook
