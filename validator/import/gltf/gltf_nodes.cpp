#include "validator/import/gltf/gltf_nodes.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/format/hierarchy.hpp"
#include "validator/base/data.hpp"
#include "validator/base/json.hpp"
#include "validator/import/gltf/gltf_file.hpp"
#include "validator/import/gltf/gltf_matrices.hpp"
#include "validator/import/model.hpp"

#include <cassert>
#include <cstddef>
#include <span>
#include <string>
#include <utility>

namespace levelcook::gltf {

using namespace levelpack;

namespace {

constexpr int kNoParentNode = -1;

Matrix local_matrix(const File& file, const Json& node) {
    if (const Json& cells = node["matrix"]) {
        const Matrix matrix = matrix_from_columns(file.numbers<kMatrixWidth>(cells, {}));
        // Some exporters write an identity matrix beside the parts that they mean.
        if (matrix != Matrix{}) return matrix;
    }

    const auto move = file.numbers<3>(node["translation"], {0, 0, 0});
    const auto turn = file.numbers<4>(node["rotation"], {0, 0, 0, 1});
    const auto scale = file.numbers<3>(node["scale"], {1, 1, 1});
    return matrix_from_parts(move, turn, scale);
}

class NodeReader {
public:
    explicit NodeReader(const File& file) : file_(file), nodes_(file.root()["nodes"].items()) {}

    Hierarchy read() && {
        file_.context.check_node_count(nodes_.size());
        link_parents();

        hierarchy_.worlds.resize(nodes_.size());
        for (const std::size_t root : parentless_nodes())
            place_subtree(root, Matrix{}, /*depth=*/1);

        file_.context.model.nodes.reserve(nodes_.size());
        for (const std::size_t root : scene_roots())
            add_subtree(root, kNoParentNode, /*parent_is_hidden=*/false);
        return std::move(hierarchy_);
    }

private:
    /// Also checks that the nodes form trees, which the walks below rely on.
    void link_parents() {
        parents_.assign(nodes_.size(), kNoParentNode);
        for (std::size_t node = 0; node < nodes_.size(); ++node) {
            for (const Json& child : nodes_[node]["children"].items()) {
                int& parent = parents_[file_.index_in("nodes", child)];
                if (parent != kNoParentNode) file_.fail(child, "an object has two parents");
                parent = static_cast<int>(node);
            }
        }

        const auto parent_of = [&](std::size_t node) { return parents_[node]; };
        if (const auto in_cycle = format::find_bad_parent(nodes_.size(), parent_of))
            file_.fail(nodes_[*in_cycle], "an object is its own ancestor");
    }

    /// A child's index, which `link_parents` has checked.
    [[nodiscard]] std::size_t linked_index(const Json& child) const {
        const auto node = static_cast<std::size_t>(child.integer());
        assert(node < nodes_.size());
        return node;
    }

    [[nodiscard]] std::vector<std::size_t> parentless_nodes() const {
        std::vector<std::size_t> roots;
        for (std::size_t node = 0; node < nodes_.size(); ++node) {
            if (parents_[node] == kNoParentNode) roots.push_back(node);
        }
        return roots;
    }

    /// Of the scene that the file chooses, or else of its first. Without scenes, all is shown.
    [[nodiscard]] std::vector<std::size_t> scene_roots() const {
        const std::span<const Json> scenes = file_.root()["scenes"].items();
        if (scenes.empty()) return parentless_nodes();

        const Json& chosen = file_.root()["scene"];
        const Json& scene = chosen ? file_.entry("scenes", chosen) : scenes[0];

        std::vector<std::size_t> roots;
        std::vector<bool> is_listed(nodes_.size());
        for (const Json& index : scene["nodes"].items()) {
            const std::size_t node = file_.index_in("nodes", index);
            if (parents_[node] != kNoParentNode)
                file_.fail(index, "the scene lists an object that already has a parent");
            if (!is_listed[node]) roots.push_back(node);
            is_listed[node] = true;
        }
        return roots;
    }

    void place_subtree(std::size_t node, const Matrix& parent_world, std::size_t depth) {
        file_.context.check_depth(depth);
        Matrix& world = hierarchy_.worlds[node];
        world = parent_world * local_matrix(file_, nodes_[node]);

        for (const Json& child : nodes_[node]["children"].items())
            place_subtree(linked_index(child), world, depth + 1);
    }

    /// `node` is an index in the file, and `parent` one in the model.
    void add_subtree(std::size_t node, int parent, bool parent_is_hidden) {
        const Json& source = nodes_[node];
        const Json& extras = source["extras"];
        const bool is_visible = source["extensions"]["KHR_node_visibility"]["visible"].flag(true);
        const bool is_hidden = parent_is_hidden || !is_visible;

        hierarchy_.sources.push_back(&source);
        const int added = file_.context.add_node({
            .name = std::string(source["name"].string()),
            .parent = parent,
            .world = hierarchy_.worlds[node],
            .properties = extras.is_object() ? Data::from(extras) : Data{},
            .hidden = is_hidden,
        });

        for (const Json& child : source["children"].items())
            add_subtree(linked_index(child), added, is_hidden);
    }

    const File& file_;
    std::span<const Json> nodes_;
    std::vector<int> parents_;
    Hierarchy hierarchy_;
};

} // namespace

Hierarchy add_nodes(const File& file) { return NodeReader(file).read(); }

} // namespace levelcook::gltf
