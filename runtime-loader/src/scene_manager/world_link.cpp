#include "runtime-loader/src/scene_manager/world_link.hpp"

#include "runtime-loader/format/geometry.hpp"

#include <levelpack/contents.hpp>

#include <cstdint>

namespace levelpack::detail {
namespace {

/// From where a node was cooked to where it is.
Matrix displacement_of(const Node& cooked, const SceneNode& node) {
    // A scale that has not changed is left out, since one of 0 has no inverse.
    const bool keeps_scale = cooked.scale == node.scale;
    const Matrix before =
        scene_matrix(cooked.position, cooked.euler, keeps_scale ? splat(1.0F) : cooked.scale);
    const Matrix now =
        scene_matrix(node.position, node.rotation, keeps_scale ? splat(1.0F) : node.scale);
    return now * inverse(before);
}

} // namespace

WorldLink::WorldLink(World& world, const std::shared_ptr<const Pack>& pack)
    : world_(world), pack_(pack), id_(world.add(pack)) {
    const auto add_part = [&](std::int32_t node, BodyId body) {
        if (node < 0) return;
        parts_.emplace(static_cast<std::size_t>(node), Part{body, world.transform(body).value()});
    };
    for (std::size_t index = 0; index < pack->instances().size(); ++index)
        add_part(pack->instances()[index].node, world.instance(id_, index));
    for (std::size_t index = 0; index < pack->zones().size(); ++index)
        add_part(pack->zones()[index].node, world.zone(id_, index));
}

void WorldLink::follow(std::size_t index_in_pack, const SceneNode* node) {
    const Node cooked = pack_->nodes()[index_in_pack];
    const bool is_as_cooked = node != nullptr && is_unmoved(cooked, *node);
    const Matrix placement = world_.transform(id_).value_or(Transform{}).as<double>();

    const auto [first, end] = parts_.equal_range(index_in_pack);
    for (auto entry = first; entry != end; ++entry) {
        Part& part = entry->second;
        if (is_as_cooked && !part.has_changed) continue;
        part.has_changed = !is_as_cooked;

        bool is_there = false; // nor is one that has been squashed flat
        if (is_as_cooked) {
            is_there = world_.reset(part.body);
        } else if (node != nullptr) {
            const Matrix pose = placement * displacement_of(cooked, *node) * part.rest.as<double>();
            is_there = world_.set_transform(part.body, pose.as<float>());
        }
        world_.set_enabled(part.body, is_there);
    }
}

} // namespace levelpack::detail
