#pragma once

#include "validator/base/data.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/level/markup/mark_values.hpp"

#include <array>
#include <list>
#include <map>
#include <span>
#include <vector>

namespace levelcook {

/// The marks of each node, from wherever they were written. A `node` may be -1, which has none.
class Markup {
public:
    Markup() = default;
    Markup(Markup&&) = default;
    Markup& operator=(Markup&&) = default;

    /// Reads some keys, for any number of nodes to take. The result lives as long as this does.
    std::span<const MarkValue> read(const Data& keys, const MarkOwner& owner, Diagnostics& out);
    /// Gives the node those of the values for which it has none yet.
    void give(int node, std::span<const MarkValue> values);

    /// Null when it has no such key.
    [[nodiscard]] const MarkValue* find(int node, MarkKey key) const;
    /// Null too when the value is false.
    [[nodiscard]] const MarkValue* find_on(int node, MarkKey key) const;
    [[nodiscard]] bool has(int node, MarkKey key) const { return find_on(node, key) != nullptr; }
    [[nodiscard]] bool is_body(int node) const;

    [[nodiscard]] bool empty() const { return by_node_.empty(); }
    [[nodiscard]] bool is_marked(int node) const { return by_node_.contains(node); }
    /// In rising order.
    [[nodiscard]] std::vector<int> marked_nodes() const;
    /// All that was read for that key, whether or not a node took it.
    [[nodiscard]] std::vector<const MarkValue*> values_of(MarkKey key) const;

private:
    std::list<std::vector<MarkValue>> values_;
    std::map<int, std::array<const MarkValue*, kMarkKeyCount>> by_node_;
};

/// Whether `Markup::read` may have anything to say of them.
bool may_hold_marks(const Data& keys);

} // namespace levelcook
