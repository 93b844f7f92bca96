#include "validator/playtest/moves/ride.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "validator/playtest/atlas/groups.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <map>
#include <utility>

namespace levelcook {

using namespace levelpack;

namespace {

/// From one stop to the next, in the search.
constexpr int kMostFrames = 16;
/// Of one deck. From its middle, a wall or a beam may brush the player off.
constexpr std::size_t kMostSeatsTried = 6;

} // namespace

void Rides::add_seat(PlaceId place) {
    if (search_.graph.places[place].footing != 0) seats_.push_back(place);
}

void Rides::try_seats() {
    std::map<NumberPair, std::vector<PlaceId>> decks;
    for (const PlaceId seat : std::exchange(seats_, {}))
        decks[{search_.graph.places[seat].footing, search_.areas.area_of(seat)}].push_back(seat);
    for (auto& [footing_and_area, deck] : decks)
        ride_from(std::move(deck));
}

void Rides::ride_from(std::vector<PlaceId> deck) {
    const Graph& graph = search_.graph;
    Bounds box;
    for (const PlaceId seat : deck)
        box.add(graph.places[seat].at.feet);

    // One who has ridden here stays put, and another goes to the middle.
    std::ranges::stable_sort(deck, {}, [&](PlaceId seat) {
        return std::pair(!arrivals_.contains(seat),
                         length(graph.places[seat].at.feet - box.center()));
    });
    const std::size_t stride = (deck.size() + kMostSeatsTried - 1) / kMostSeatsTried;

    for (const Pose now : graph.settings[graph.places[deck.front()].footing]) {
        const Mechanism& mechanism = search_.stage.mechanisms[now.mechanism];
        for (const std::uint32_t stop : {now.stop + 1, now.stop - 1}) {
            if (stop >= mechanism.stops.size()) continue; // before the first, too
            if (mechanism.kind == Mechanism::Kind::door && stop != Mechanism::kOpen) continue;
            for (std::size_t i = 0; i < deck.size(); i += stride)
                if (is_carried(deck[i], {now.mechanism, stop})) break;
        }
    }
}

bool Rides::is_carried(PlaceId seat, Pose to) {
    const Place& place = search_.graph.places[seat];
    const Step plan{.kind = Step::Kind::ride,
                    .posture = place.posture,
                    .from = seat,
                    .setting = place.footing,
                    .subject = to.mechanism,
                    .stop = to.stop,
                    .start = place.at.feet};
    const bool is_a_lift = search_.stage.mechanisms[to.mechanism].kind == Mechanism::Kind::lift;
    const auto ride = [&](Player& player, Step& step) {
        wait_for(player, search_.stage.mechanisms, to, kMostFrames);
        step.via = player.feet();
        player.fall();
        // The hole under a trapdoor is found from its rim.
        return is_a_lift || player.plays_on();
    };

    bool stays_on = false;
    for (const Step& step : search_.attempt(plan, Lifts::out_of_the_way, ride)) {
        arrivals_.insert(step.to);
        const Setting& footing = search_.graph.settings[search_.graph.places[step.to].footing];
        stays_on = stays_on || std::ranges::binary_search(footing, to);
    }
    return stays_on;
}

void wait_for(Player& player, Mechanisms& mechanisms, Pose to, int most_frames) {
    const Mechanism& mechanism = mechanisms[to.mechanism];
    const float start = mechanism.stops[mechanisms.stop_of(to.mechanism)].seconds;
    const float end = mechanism.stops[to.stop].seconds;
    const float frames =
        std::min(std::ceil(std::abs(end - start) / kFrame), static_cast<float>(most_frames));

    player.run_a_frame({}); // which tells the controller what it stands on
    for (int frame = 1; frame < static_cast<int>(frames) && player.plays_on(); ++frame) {
        mechanisms.set_time(to.mechanism,
                            std::lerp(start, end, static_cast<float>(frame) / frames));
        player.run_a_frame({});
    }
    mechanisms.set(to);
    if (player.plays_on()) player.run_a_frame({});
}

} // namespace levelcook
