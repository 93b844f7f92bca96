#pragma once

#include "validator/playtest/atlas/graph.hpp"
#include "validator/playtest/atlas/groups.hpp"

#include <cstdint>
#include <map>
#include <vector>

namespace levelcook {

/// What the search knows so far of which places lead to each other, so that it need not try a move
/// that could tell it nothing new. In an area, every place surely leads to every other.
class Areas {
public:
    enum class Way : std::uint8_t { none, marginal, sure };

    /// One of its places stands for it. That may change at each `join`.
    PlaceId area_of(PlaceId place);
    bool are_one(PlaceId a, PlaceId b) { return area_of(a) == area_of(b); }
    void join(PlaceId a, PlaceId b);

    /// Notes a step that needs no key. Two areas that each surely lead to the other become one.
    void lead(PlaceId from, PlaceId to, bool is_sure);
    /// Notes a step that is as good as any can be, though it needs a key.
    void note(PlaceId from, PlaceId to, bool is_sure);
    /// By one step. It may forget a way when areas are joined, until the next `join_circles`.
    Way way(PlaceId from, PlaceId to);
    /// Joins the areas that lead to each other through others.
    void join_circles();

private:
    struct Known {
        Way way = Way::none;
        bool is_free = false; ///< It is sure, and needs no key.
    };
    void add(PlaceId from, PlaceId to, Known known);

    std::vector<PlaceId> parents_; ///< A disjoint-set forest.
    std::map<NumberPair, Known> ways_;
};

} // namespace levelcook
