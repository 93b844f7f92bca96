#include "validator/level/marked_spawns.hpp"

#include <algorithm>
#include <functional>
#include <set>
#include <utility>

namespace levelcook {

void add_marked_spawns(const Markup& markup, levelpack::Vec3 offset, Assembly& assembly) {
    std::set<int> known;
    for (const AssembledSpawn& spawn : assembly.spawns)
        known.insert(spawn.node);

    for (const int node : markup.marked_nodes()) {
        const AssembledNode& object = assembly.node_at(node);
        const bool is_another_spawn_point =
            object.type == "spawn" && markup.has(node, MarkKey::priority);
        if (known.contains(node) || !(markup.has(node, MarkKey::spawn) || is_another_spawn_point))
            continue;

        assembly.spawns.push_back({.name = object.name,
                                   .node = node,
                                   .position = object.transform.origin.as<float>(),
                                   .rotation = object.rotation,
                                   .offset = offset});
    }

    for (AssembledSpawn& spawn : assembly.spawns) {
        if (const MarkValue* tag = markup.find(spawn.node, MarkKey::spawn))
            spawn.tag = tag->words.front();
        if (const MarkValue* priority = markup.find(spawn.node, MarkKey::priority))
            spawn.priority = static_cast<int>(priority->number);
    }

    // Those that take the player come first, each group by falling priority, and ties as written.
    const auto rank = [](const AssembledSpawn& spawn) {
        return std::pair(spawn.takes_player(), spawn.priority);
    };
    std::ranges::stable_sort(assembly.spawns, std::greater(), rank);
}

} // namespace levelcook
