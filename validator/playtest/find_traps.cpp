// Places that can be dropped into and never left.

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/codes.hpp"
#include "validator/playtest/findings.hpp"
#include "validator/playtest/play_frame.hpp"
#include "validator/playtest/reach.hpp"
#include "validator/playtest/walker.hpp"

#include <levelpack/math.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <map>
#include <span>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

struct Group {
    std::vector<Reach::PlaceId> places;
    std::size_t cells = 0;
    bool has_way_on = false, is_dropped_into = false;
};

// The search steps along the grid, and a small nook may only be left at an angle.
bool can_be_left_at_an_angle(const Survey& survey, const Group& group,
                             std::span<const std::uint32_t> group_of) {
    const Reach& reach = survey.reach;
    const float stride = survey.frame.cell;
    for (const Reach::PlaceId place : group.places) {
        for (int turn = 0; turn < 16; ++turn) {
            const Vec3 direction = turning(2, turn * 22.5).x.as<float>();
            Landing now{reach.places()[place].at};
            for (int step = 0; step < 6 && !now.lost; ++step)
                now = survey.walker.walk(now.at, now.at.feet + direction * stride);
            if (now.lost) continue;
            bool is_inside = false, is_known = false;
            reach.for_each_in(survey.frame.cell_of(now.at.feet),
                              [&](Reach::PlaceId there, Vec3 feet) {
                                  if (std::abs(feet.z - now.at.feet.z) > survey.body().radius)
                                      return;
                                  is_known = true;
                                  is_inside = is_inside || group_of[there] == group_of[place];
                              });
            if (is_known && !is_inside) return true;
        }
    }
    return false;
}

} // namespace

std::vector<bool> find_traps(const Survey& survey, std::span<const Reach::PlaceId> starts) {
    constexpr std::size_t kNook = 60;
    const auto places = survey.reach.places();
    const std::vector<std::uint32_t> group_of =
        round_trip_groups(places.size(), survey.reach.moves());
    std::map<std::uint32_t, Group> groups;
    std::size_t all_cells = 0;
    for (Reach::PlaceId place = 0; place < places.size(); ++place) {
        Group& group = groups[group_of[place]];
        group.places.push_back(place);
        group.cells += places[place].cells;
        all_cells += places[place].cells;
    }
    for (const auto& [from, to] : survey.reach.moves())
        if (group_of[from] != group_of[to])
            groups[group_of[from]].has_way_on = groups[group_of[to]].is_dropped_into = true;
    groups[group_of[starts[0]]].has_way_on = true; // getting back to the spawn is no trap

    std::vector<bool> trapped(places.size());
    for (const auto& [number, group] : groups) {
        // Nine tenths of everything is the level itself, entered by a drop from the spawn.
        if (group.has_way_on || !group.is_dropped_into || group.cells * 10 >= all_cells * 9)
            continue;
        if (group.cells <= kNook && can_be_left_at_an_angle(survey, group, group_of)) continue;
        std::vector<Vec3> points;
        for (const Reach::PlaceId place : group.places) {
            trapped[place] = true;
            points.push_back(places[place].at.feet);
        }
        Bounds box;
        for (const Vec3 point : points)
            box.add(point);
        Vec3 position = most_central(points);
        survey.reach.for_each_in(survey.frame.cell_of(box.center()),
                                 [&](Reach::PlaceId place, Vec3 feet) {
                                     if (group_of[place] == number) position = feet;
                                 });
        // An area drawn around the pit's mouth accepts it too.
        const auto enters_accepted = [&](const Reach::Fall& fall) {
            return grown(box, 0.1F).contains(fall.top - kUp * fall.drop) &&
                   survey.is_accepted(Code::play_trap, flat(position) + kUp * fall.top.z,
                                      survey.body().radius);
        };
        if (!survey.assembly.play.accepted.empty() &&
            std::ranges::any_of(survey.reach.falls(), enters_accepted))
            continue;
        survey.report(
            Code::play_trap, position,
            fmt::format("the player can drop into a place of about {:.0f} m² and never leave it",
                        std::max(1.0, static_cast<double>(group.cells) * survey.frame.cell *
                                          survey.frame.cell)),
            "add steps or a ramp; declare a ladder or lift in playtest.links; or add the area to "
            "playtest.accept");
    }
    return trapped;
}

} // namespace levelcook
