#pragma once

#include <levelpack/collision.hpp>
#include <levelpack/math.hpp>
#include <levelpack/pack.hpp>
#include <levelpack/scene.hpp>
#include <levelpack/world.hpp>

#include <cstddef>
#include <map>
#include <memory>

namespace levelpack::detail {

/// Keeps a cooked scene's pack in a world for as long as it lives.
class WorldLink {
public:
    WorldLink(World& world, const std::shared_ptr<const Pack>& pack);
    ~WorldLink() { world_.remove(id_); }
    WorldLink(const WorldLink&) = delete;
    WorldLink& operator=(const WorldLink&) = delete;

    [[nodiscard]] PackId id() const { return id_; }

    /// Brings what a node of the pack has made to where the node now is. Null is for one removed.
    void follow(std::size_t index_in_pack, const SceneNode* node);

private:
    struct Part {
        BodyId body = BodyId::none;
        Transform rest;
        bool has_changed = false; ///< By an edit. Any other is left to the game.
    };

    World& world_;
    std::shared_ptr<const Pack> pack_;
    PackId id_;
    std::multimap<std::size_t, Part> parts_; ///< By node.
};

/// Whether a scene's node stands where it was cooked.
inline bool is_unmoved(const Node& cooked, const SceneNode& node) {
    return cooked.position == node.position && cooked.euler == node.rotation &&
           cooked.scale == node.scale;
}

} // namespace levelpack::detail
