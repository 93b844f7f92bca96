#include "validator/level/node_contents.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "validator/level/node_tree.hpp"

#include <cstddef>
#include <map>

namespace levelcook {

using namespace levelpack;

void NodeContents::add(const NodeContents& other) {
    drawn.add(other.drawn);
    solid.add(other.solid);
    zones.add(other.zones);
}

Bounds NodeContents::all() const {
    Bounds bounds = drawn;
    bounds.add(solid);
    bounds.add(zones);
    return bounds;
}

std::vector<NodeContents> contents_of_nodes(const Assembly& assembly) {
    std::vector<NodeContents> contents(assembly.nodes.size());
    NodeContents of_no_node;
    const auto of = [&](int node) -> NodeContents& {
        return node >= 0 ? contents[static_cast<std::size_t>(node)] : of_no_node;
    };

    std::map<const ModelMesh*, Bounds> mesh_bounds;
    for (const Part& part : assembly.parts) {
        const auto [entry, is_new] = mesh_bounds.try_emplace(&part.geometry());
        if (is_new) entry->second = part.geometry().bounds();
        of(part.node).drawn.add(transformed(part.transform, entry->second));
    }
    for (const AssembledCollider& collider : assembly.colliders) {
        const Soup& soup = collider.soup;
        if (soup.runs.empty()) {
            of(collider.nodes.front()).solid.add(soup.bounds);
            continue;
        }
        for (std::size_t triangle = 0; triangle < soup.triangles.size(); ++triangle) {
            Bounds& solid = of(collider.nodes[soup.piece_of(triangle)]).solid;
            for (const std::uint32_t vertex : soup.triangles[triangle])
                solid.add(soup.vertices[vertex]);
        }
    }
    for (const AssembledInstance& instance : assembly.instances) {
        const AssembledAsset& asset = assembly.assets[instance.asset];
        if (instance.drawn)
            of(instance.node).drawn.add(transformed(instance.transform, asset.bounds));
        if (instance.collides)
            of(instance.node).solid.add(transformed(instance.transform, asset.collision.bounds));
    }
    for (const AssembledZone& zone : assembly.zones)
        of(zone.node).zones.add(transformed(zone.transform, {{-1, -1, -1}, {1, 1, 1}}));
    return contents;
}

std::vector<NodeContents> with_descendants(std::vector<NodeContents> own,
                                           const Assembly& assembly) {
    const NodeTree tree(assembly.nodes);
    for (auto node = tree.order().rbegin(); node != tree.order().rend(); ++node) {
        const int parent = assembly.node_at(*node).parent;
        if (parent >= 0)
            own[static_cast<std::size_t>(parent)].add(own[static_cast<std::size_t>(*node)]);
    }
    return own;
}

} // namespace levelcook
