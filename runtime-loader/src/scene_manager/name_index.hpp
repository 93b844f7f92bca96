#pragma once

#include <levelpack/scene.hpp>

#include <cstddef>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace levelpack::detail {

/// Finds nodes by name. It holds only hashes, so a node can be taken out after its name has been
/// overwritten. Until it is built, it ignores changes.
class NameIndex {
public:
    using Hash = std::size_t;

    [[nodiscard]] static Hash hash_of(std::string_view name);

    [[nodiscard]] bool is_built() const { return built_; }
    void build(std::span<const SceneNode> nodes);
    void discard();

    void add(int node, Hash name);
    void remove(int node, Hash name);

    /// The first of `nodes` that is listed under `name` and still has it; else `kNoSceneNode`.
    [[nodiscard]] int find(std::string_view name, std::span<const SceneNode> nodes) const;

private:
    std::unordered_map<Hash, std::vector<int>> buckets_; // each in rising order
    bool built_ = false;
};

} // namespace levelpack::detail
