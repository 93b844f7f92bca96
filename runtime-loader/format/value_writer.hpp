#pragma once

#include "runtime-loader/format/records.hpp"

#include <levelpack/value.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace levelpack::format {

/// Fills `values[slot]`, and appends what is under it. A `Tree` has a `kind`, the `bits` of a
/// boolean or a number, a `key` in its parent, a `text` and `children`. `add_text` gives a `Text`.
template <class Tree, class AddText>
void write_value(std::vector<ValueRecord>& values, std::size_t slot, const Tree& tree,
                 const AddText& add_text) {
    const auto string_record = [&](std::string_view content) {
        const Text stored = add_text(content);
        return ValueRecord{static_cast<std::uint32_t>(Value::Kind::string), stored.size,
                           stored.offset};
    };
    if (tree.kind == Value::Kind::string) {
        values[slot] = string_record(tree.text);
        return;
    }
    values[slot] = {static_cast<std::uint32_t>(tree.kind),
                    static_cast<std::uint32_t>(tree.children.size()), tree.bits};
    if (tree.children.empty()) return;

    const bool has_keys = tree.kind == Value::Kind::object;
    std::vector<const Tree*> children;
    children.reserve(tree.children.size());
    for (const Tree& child : tree.children)
        children.push_back(&child);
    if (has_keys) std::ranges::sort(children, {}, &Tree::key);

    std::size_t next = values.size();
    values[slot].payload = next;
    values.resize(next + children.size() * (has_keys ? 2 : 1));
    for (const Tree* child : children) {
        if (has_keys) values[next++] = string_record(child->key);
        write_value(values, next++, *child, add_text);
    }
}

} // namespace levelpack::format
