#include "validator/playtest/proof/stretches.hpp"

#include <algorithm>
#include <cassert>

namespace levelcook {
namespace {

/// Metres. It bounds the cost of a straight walk that turns out to be blocked.
constexpr float kLongestCut = 12;

/// How many of the first are upright walks on still ground, near the feet.
std::size_t plain_walks_in(std::span<const StepId> steps, levelpack::Vec3 feet,
                           const Graph& graph) {
    const auto is_plain = [&](StepId id) {
        const Step& step = graph.steps[id];
        const Place& to = graph.places[step.to];
        return step.kind == Step::Kind::walk && graph.places[step.from].footing == 0 &&
               to.footing == 0 && to.posture == Posture::upright &&
               flat_distance(feet, step.end) < kLongestCut;
    };
    return static_cast<std::size_t>(std::ranges::find_if_not(steps, is_plain) - steps.begin());
}

/// How many there are from a first ride to the last one on that deck, with only walks between.
std::size_t rides_in(std::span<const StepId> steps, const Graph& graph) {
    const Step& first = graph.steps[steps.front()];
    if (first.kind != Step::Kind::ride) return 0;

    std::size_t count = 0;
    for (std::size_t i = 0; i < steps.size(); ++i) {
        const Step& step = graph.steps[steps[i]];
        const std::uint32_t deck = graph.places[step.to].footing;
        if (step.kind == Step::Kind::ride && step.subject == first.subject && deck != 0) {
            count = i + 1;
        } else if (step.kind != Step::Kind::walk || deck != graph.places[step.from].footing) {
            break;
        }
    }
    return count;
}

} // namespace

Stretch play_first_of(std::span<const StepId> steps, const Moment& from, const Graph& graph,
                      Replay& replay) {
    assert(!steps.empty());
    if (const std::size_t count = rides_in(steps, graph); count > 1)
        if (const Moment* end = replay.ride_through(from, steps.front(), steps[count - 1]))
            return {end, count};

    for (std::size_t count = plain_walks_in(steps, from.feet, graph); count > 1; count /= 2)
        if (const Moment* end = replay.cut_across(from, steps[count - 1])) return {end, count};
    return {replay.take_step(from, steps.front()), 1};
}

} // namespace levelcook
