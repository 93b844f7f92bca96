// Places that can be got into and never left, whatever the player holds.

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/wording.hpp"
#include "validator/playtest/atlas/groups.hpp"
#include "validator/playtest/findings/clusters.hpp"
#include "validator/playtest/findings/findings.hpp"
#include "validator/playtest/findings/finishing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>

namespace levelcook {

using namespace levelpack;

namespace {

/// Of all the floor that is reached. A dead end that holds as much is the level itself, entered by
/// a drop from the spawn.
constexpr double kMostOfTheLevel = 0.9;
/// Square metres. A ledge that is smaller, and from which the player can fall on, is a part of that
/// fall.
constexpr double kLeastLedge = 1;

/// Nodes that lead to each other.
struct Group {
    std::vector<PlaceId> places;
    std::size_t cells = 0;
    std::vector<std::uint32_t> next;
    StepId way_in = kNone;
    bool falls_out = false;
    bool is_an_end = false; ///< Of the level or of a life: there is no need to leave.
    const Start* spawn = nullptr;
};

class TrapFinder {
public:
    TrapFinder(Survey& survey, const Goals& goals)
        : survey_(survey), puzzle_(survey.puzzle), graph_(survey.graph), goals_(goals),
          endings_(endings_of(puzzle_.tokens, goals)) {}

    std::vector<bool> run() {
        make_groups();
        std::vector<bool> is_trap(groups_.size());
        std::vector<bool> is_part_of_a_fall(groups_.size());
        for (auto number = static_cast<std::uint32_t>(groups_.size()); number-- > 0;) {
            Group& group = groups_[number];
            for (const std::uint32_t next : group.next)
                group.falls_out = group.falls_out || is_part_of_a_fall[next];
            const bool leads_on = std::ranges::any_of(
                group.next, [&](std::uint32_t next) { return !is_part_of_a_fall[next]; });
            if (leads_on || group.is_an_end || group.places.empty()) continue;

            is_part_of_a_fall[number] = group.falls_out && is_a_mere_edge(group);
            is_trap[number] = !is_part_of_a_fall[number] && is_a_fault(group);
        }
        report_all(is_trap);

        std::vector<bool> trapped(puzzle_.node_count());
        for (NodeId node = 0; node < trapped.size(); ++node)
            trapped[node] = is_trap[group_of_[node]];
        return trapped;
    }

private:
    // A door that never opens has been reported with its goal, and does not also make a trap.
    [[nodiscard]] bool is_open(const Puzzle::Arc& arc, bool has_lost_goal) const {
        return survey_.reach.has(arc.from) &&
               (has_lost_goal || holds_all(survey_.reach.tokens(), arc.needs));
    }

    void make_groups() {
        bool has_lost_goal = false;
        for (Token token = 0; token < puzzle_.tokens.size(); ++token)
            has_lost_goal =
                has_lost_goal || (puzzle_.tokens[token].is_goal && !goals_.proven[token]);

        std::vector<NumberPair> edges;
        for (const Puzzle::Arc& arc : puzzle_.arcs)
            if (is_open(arc, has_lost_goal)) edges.emplace_back(arc.from, arc.to);
        group_of_ = round_trip_groups(puzzle_.node_count(), edges);
        groups_.resize(std::size_t{std::ranges::max(group_of_)} + 1);

        // These come first, since another way in may need a key that lies inside.
        for (const std::uint32_t index : survey_.reach.first_arcs())
            offer_way_in(puzzle_.arcs[index]);

        for (const Puzzle::Arc& arc : puzzle_.arcs) {
            if (!is_open(arc, has_lost_goal) || group_of_[arc.from] == group_of_[arc.to]) continue;
            Group& from = groups_[group_of_[arc.from]];
            if (arc.to == puzzle_.node_of(Graph::kLost)) {
                from.falls_out = true;
            } else {
                from.next.push_back(group_of_[arc.to]);
            }
            offer_way_in(arc);
        }
        add_places();
        mark_ends();
    }

    void offer_way_in(const Puzzle::Arc& arc) {
        if (group_of_[arc.from] == group_of_[arc.to]) return;
        StepId& way_in = groups_[group_of_[arc.to]].way_in;
        if (way_in == kNone && survey_.can_be_taken(graph_.steps[arc.step])) way_in = arc.step;
    }

    void add_places() {
        for (PlaceId id = 0; id < graph_.places.size(); ++id) {
            if (!survey_.is_reached(id)) continue;
            const Place& place = graph_.places[id];
            Group& group = group_of(id);
            group.is_an_end = group.is_an_end || place.kind == Place::Kind::end;
            if (place.kind == Place::Kind::portal || place.kind == Place::Kind::end) continue;
            group.places.push_back(id);
            group.cells += place.cells;
            all_cells_ += place.cells;
        }
    }

    void mark_ends() {
        for (const Puzzle::Pickup& pickup : puzzle_.pickups) {
            const Thing& thing = puzzle_.tokens[pickup.token];
            const bool is_ending = endings_.empty()
                                       ? thing.is_goal
                                       : std::ranges::binary_search(endings_, pickup.token);
            if (is_ending) groups_[group_of_[pickup.node]].is_an_end = true;
        }
        group_of(survey_.starts.front().place).is_an_end = true;
        for (const Start& start : survey_.starts)
            if (!start.spawn.empty()) group_of(start.place).spawn = &start;
    }

    Group& group_of(PlaceId place) { return groups_[group_of_[puzzle_.node_of(place)]]; }

    [[nodiscard]] double area_of(std::size_t cells) const {
        return static_cast<double>(cells) * survey_.frame.cell * survey_.frame.cell;
    }

    [[nodiscard]] bool is_a_mere_edge(const Group& group) const {
        const auto hangs = [&](PlaceId place) { return graph_.places[place].hangs(); };
        return area_of(group.cells) < kLeastLedge || std::ranges::all_of(group.places, hangs);
    }

    [[nodiscard]] bool is_a_fault(const Group& group) const {
        const double share = static_cast<double>(group.cells) /
                             static_cast<double>(std::max<std::size_t>(all_cells_, 1));
        if (group.way_in != kNone) return !endings_.empty() || share < kMostOfTheLevel;

        // A spawn that is walled in. With goals, the finding is that it cannot reach them.
        return group.spawn != nullptr && endings_.empty() && share < 1 - kMostOfTheLevel;
    }

    [[nodiscard]] std::vector<Vec3> points_of(const Group& group) const {
        std::vector<Vec3> points;
        points.reserve(group.places.size());
        for (const PlaceId place : group.places)
            points.push_back(graph_.places[place].at.feet);
        return points;
    }

    /// In the middle of its floor, if it has one there.
    [[nodiscard]] Vec3 position_of(std::uint32_t number) const {
        const std::vector<Vec3> points = points_of(groups_[number]);
        const Bounds box = grown(bounds_of(points), survey_.stage.body.radius);
        Vec3 position = points[most_central(points)];
        survey_.atlas.for_each_in(survey_.frame.cell_of(box.center()), box.min.z, box.max.z,
                                  [&](PlaceId place, Vec3 feet) {
                                      if (group_of_[puzzle_.node_of(place)] == number)
                                          position = feet;
                                  });
        return position;
    }

    void report_all(const std::vector<bool>& is_trap) {
        std::vector<Vec3> points;
        std::vector<std::uint32_t> owners;
        for (std::uint32_t number = 0; number < groups_.size(); ++number) {
            if (!is_trap[number]) continue;
            for (const Vec3 point : points_of(groups_[number]))
                points.push_back(point);
            owners.resize(points.size(), number);
        }

        // Such as the pieces of one ditch. Two pits with a wall between are farther apart than
        // this.
        std::vector<bool> is_told(groups_.size());
        for (const std::vector<std::size_t>& members : cluster(points, survey_.frame.cell)) {
            std::uint32_t largest = kNone;
            std::size_t cells = 0;
            for (const std::size_t member : members) {
                const std::uint32_t number = owners[member];
                if (is_told[number]) continue;
                is_told[number] = true;
                cells += groups_[number].cells;
                if (largest == kNone || groups_[number].cells > groups_[largest].cells)
                    largest = number;
            }
            if (largest != kNone) report(largest, cells);
        }
    }

    void report(std::uint32_t number, std::size_t cells) {
        const Group& group = groups_[number];
        const Vec3 position = position_of(number);
        const std::string area = count_of(
            static_cast<std::size_t>(std::max(std::round(area_of(cells)), 1.0)), "m²", "m²");
        if (group.way_in == kNone) {
            const Vec3 feet = survey_.frame.convert(group.spawn->feet);
            survey_.report({.code = Code::play_trap,
                            .position = group.spawn->feet,
                            .message = fmt::format("the player who starts at {} is in a place of "
                                                   "about {}, and can never leave it",
                                                   quote(group.spawn->spawn), area),
                            .help = "open a way out, or move the spawn",
                            .node = group.spawn->node,
                            .legs = {{.points = {feet, feet}}}});
            return;
        }

        // An area that is drawn round the pit's mouth accepts it too.
        const float mouth = graph_.steps[group.way_in].start.z;
        if (survey_.is_accepted(Code::play_trap, at_height(position, mouth),
                                survey_.stage.body.radius))
            return;
        survey_.report(
            {.code = Code::play_trap,
             .position = position,
             .message =
                 fmt::format("the player can {} into a place of about {} and never leave it",
                             graph_.steps[group.way_in].end.z < mouth ? "drop" : "get", area),
             .help = "add steps or a ramp; mark its ladder, lift or water, or declare one in "
                     "playtest.links; or if it is meant, give it a zone with lc_kill or lc_accept",
             .last_step = group.way_in});
    }

    Survey& survey_;
    const Puzzle& puzzle_;
    const Graph& graph_;
    const Goals& goals_;
    std::vector<Token> endings_;
    std::vector<std::uint32_t> group_of_; ///< Of each node.
    std::vector<Group> groups_;
    std::size_t all_cells_ = 0;
};

} // namespace

std::vector<bool> find_traps(Survey& survey, const Goals& goals) {
    return TrapFinder(survey, goals).run();
}

} // namespace levelcook
