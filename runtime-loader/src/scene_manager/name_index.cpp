#include "runtime-loader/src/scene_manager/name_index.hpp"

#include "runtime-loader/src/scene_manager/node_indices.hpp"

#include <levelpack/scene.hpp>

#include <cassert>
#include <functional>

namespace levelpack::detail {

NameIndex::Hash NameIndex::hash_of(std::string_view name) {
    return std::hash<std::string_view>()(name);
}

void NameIndex::build(std::span<const SceneNode> nodes) {
    assert(!built_);
    built_ = true;
    buckets_.reserve(nodes.size());
    for (std::size_t node = 0; node < nodes.size(); ++node)
        add(static_cast<int>(node), hash_of(nodes[node].name));
}

void NameIndex::discard() {
    buckets_.clear();
    built_ = false;
}

void NameIndex::add(int node, Hash name) {
    if (built_) add_to_rising(buckets_[name], node);
}

void NameIndex::remove(int node, Hash name) {
    const auto bucket = buckets_.find(name);
    if (bucket == buckets_.end()) return;

    remove_from_rising(bucket->second, node);
    if (bucket->second.empty()) buckets_.erase(bucket);
}

int NameIndex::find(std::string_view name, std::span<const SceneNode> nodes) const {
    assert(built_);
    const auto bucket = buckets_.find(hash_of(name));
    if (bucket == buckets_.end()) return kNoSceneNode;

    for (const int node : bucket->second) {
        if (nodes[static_cast<std::size_t>(node)].name == name) return node;
    }
    return kNoSceneNode;
}

} // namespace levelpack::detail
