#include "validator/level/markup/markup.hpp"

#include <algorithm>
#include <cstddef>

namespace levelcook {

std::span<const MarkValue> Markup::read(const Data& keys, const MarkOwner& owner,
                                        Diagnostics& out) {
    return values_.emplace_back(read_marks(keys, owner, out));
}

void Markup::give(int node, std::span<const MarkValue> values) {
    for (const MarkValue& value : values) {
        const MarkValue*& slot = by_node_[node].at(static_cast<std::size_t>(value.key));
        if (slot == nullptr) slot = &value;
    }
}

const MarkValue* Markup::find(int node, MarkKey key) const {
    const auto found = by_node_.find(node);
    return found != by_node_.end() ? found->second.at(static_cast<std::size_t>(key)) : nullptr;
}

const MarkValue* Markup::find_on(int node, MarkKey key) const {
    const MarkValue* value = find(node, key);
    return value != nullptr && value->is_on ? value : nullptr;
}

bool Markup::is_body(int node) const {
    return has(node, MarkKey::moves) || has(node, MarkKey::door) || has(node, MarkKey::travel);
}

std::vector<int> Markup::marked_nodes() const {
    std::vector<int> nodes;
    nodes.reserve(by_node_.size());
    for (const auto& [node, values] : by_node_)
        nodes.push_back(node);
    return nodes;
}

std::vector<const MarkValue*> Markup::values_of(MarkKey key) const {
    std::vector<const MarkValue*> found;
    for (const std::vector<MarkValue>& of_one_owner : values_) {
        for (const MarkValue& value : of_one_owner)
            if (value.key == key) found.push_back(&value);
    }
    return found;
}

bool may_hold_marks(const Data& keys) {
    return std::ranges::any_of(keys.children, may_be_a_mark, &Data::key);
}

} // namespace levelcook
