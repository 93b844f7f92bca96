#include "validator/playtest/atlas/areas.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

namespace levelcook {

PlaceId Areas::area_of(PlaceId place) {
    while (parents_.size() <= place)
        parents_.push_back(static_cast<PlaceId>(parents_.size()));
    while (parents_[place] != place) {
        parents_[place] = parents_[parents_[place]];
        place = parents_[place];
    }
    return place;
}

// The older area stays, since it is nearly always the larger and has the ways.
void Areas::join(PlaceId a, PlaceId b) {
    const PlaceId first = area_of(a);
    const PlaceId second = area_of(b);
    parents_[std::max(first, second)] = std::min(first, second);
}

void Areas::add(PlaceId from, PlaceId to, Known known) {
    if (are_one(from, to)) return;
    Known& entry = ways_[{area_of(from), area_of(to)}];
    entry.way = std::max(entry.way, known.way);
    entry.is_free = entry.is_free || known.is_free;
}

void Areas::lead(PlaceId from, PlaceId to, bool is_sure) {
    const auto back = ways_.find({area_of(to), area_of(from)});
    if (is_sure && back != ways_.end() && back->second.is_free) join(from, to);
    add(from, to, {is_sure ? Way::sure : Way::marginal, is_sure});
}

void Areas::note(PlaceId from, PlaceId to, bool is_sure) {
    add(from, to, {is_sure ? Way::sure : Way::marginal, false});
}

Areas::Way Areas::way(PlaceId from, PlaceId to) {
    if (are_one(from, to)) return Way::sure;
    const auto found = ways_.find({area_of(from), area_of(to)});
    return found == ways_.end() ? Way::none : found->second.way;
}

void Areas::join_circles() {
    std::map<PlaceId, std::uint32_t> number_of_area;
    const auto number_of = [&](PlaceId place) {
        const auto next = static_cast<std::uint32_t>(number_of_area.size());
        return number_of_area.try_emplace(area_of(place), next).first->second;
    };
    std::vector<NumberPair> edges;
    for (const auto& [ends, known] : ways_) {
        if (!known.is_free) continue;
        const std::uint32_t from = number_of(ends.first);
        edges.emplace_back(from, number_of(ends.second));
    }

    const std::vector<std::uint32_t> group_of = round_trip_groups(number_of_area.size(), edges);
    std::vector<PlaceId> first_of_group(number_of_area.size(), kNone);
    for (const auto& [area, number] : number_of_area) {
        PlaceId& first = first_of_group[group_of[number]];
        if (first == kNone) first = area;
        join(first, area);
    }

    for (const auto& [ends, known] : std::exchange(ways_, {}))
        add(ends.first, ends.second, known);
}

} // namespace levelcook
