#include "runtime-loader/format/hierarchy.hpp"
#include "validator/base/transforms.hpp"
#include "validator/import/gltf/gltf_file.hpp"

#include <set>

namespace levelcook {

using namespace levelpack;

namespace {

using gltf::File;

template <class T> Matrix from_columns(const T* m) {
    return {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
}

template <class T> Matrix from_parts(const T* move, const T* turn, const T* size) {
    return translation({move[0], move[1], move[2]}) *
           rotation_matrix(turn[0], turn[1], turn[2], turn[3]) *
           scaling({size[0], size[1], size[2]});
}

class SceneReader {
public:
    explicit SceneReader(File& file)
        : file_(file), context_(file.context), nodes_(file.root()["nodes"].items()) {}

    void read() {
        context_.check_node_count(nodes_.size());
        link_parents();
        worlds_.resize(nodes_.size());
        for (std::size_t node = 0; node < nodes_.size(); ++node)
            if (parents_[node] < 0) place(node, {}, 1);
        context_.model.nodes.reserve(nodes_.size());
        for (const std::size_t root : roots())
            add(root, -1, false);
        check_size();
        for (std::size_t i = 0; i < sources_.size(); ++i)
            if (const Json& source = nodes_[sources_[i]]; source["mesh"])
                attach_mesh(context_.model.nodes[i], source);
        gltf::read_materials(file_);
        context_.note_not_carried(left_behind());
    }

private:
    void link_parents() {
        parents_.assign(nodes_.size(), -1);
        for (std::size_t node = 0; node < nodes_.size(); ++node) {
            for (const Json& child : nodes_[node]["children"].items()) {
                int& parent = parents_[file_.index_in("nodes", child)];
                if (parent >= 0) file_.fail(child, "an object has two parents");
                parent = static_cast<int>(node);
            }
        }
        if (const auto bad =
                format::find_bad_parent(nodes_.size(), [&](std::size_t i) { return parents_[i]; }))
            file_.fail(nodes_[*bad], "an object is its own ancestor");
    }

    [[nodiscard]] Matrix local_matrix(const Json& node) const {
        if (node["matrix"]) {
            std::array<double, 16> m{};
            file_.numbers(node["matrix"], m);
            // Some exporters write an identity matrix beside the parts that they mean.
            if (const Matrix matrix = from_columns(m.data()); matrix != Matrix{}) return matrix;
        }
        std::array<double, 3> move{}, size{1, 1, 1};
        std::array<double, 4> turn{0, 0, 0, 1};
        file_.numbers(node["translation"], move);
        file_.numbers(node["rotation"], turn);
        file_.numbers(node["scale"], size);
        return from_parts(move.data(), turn.data(), size.data());
    }

    // Every node, since a skin's joints need not be in the scene.
    void place(std::size_t node, const Matrix& parent, std::size_t depth) {
        context_.check_depth(depth);
        worlds_[node] = parent * local_matrix(nodes_[node]);
        for (const Json& child : nodes_[node]["children"].items())
            place(static_cast<std::size_t>(child.integer()), worlds_[node], depth + 1);
    }

    [[nodiscard]] std::vector<std::size_t> roots() const {
        std::vector<std::size_t> found;
        const auto scenes = file_.root()["scenes"].items();
        if (scenes.empty()) {
            for (std::size_t node = 0; node < nodes_.size(); ++node)
                if (parents_[node] < 0) found.push_back(node);
            return found;
        }
        const Json& chosen = file_.root()["scene"];
        std::vector<bool> listed(nodes_.size());
        for (const Json& index :
             (chosen ? file_.entry("scenes", chosen) : scenes[0])["nodes"].items()) {
            const std::size_t node = file_.index_in("nodes", index);
            if (parents_[node] >= 0)
                file_.fail(index, "the scene lists an object that already has a parent");
            if (!listed[node]) found.push_back(node);
            listed[node] = true;
        }
        return found;
    }

    void add(std::size_t index, int parent, bool hidden) {
        const Json& source = nodes_[index];
        hidden = hidden || !source["extensions"]["KHR_node_visibility"]["visible"].flag(true);
        const auto self = static_cast<int>(sources_.size());
        sources_.push_back(index);
        context_.model.nodes.push_back(
            {.name = std::string(source["name"].string()),
             .parent = parent,
             .world = worlds_[index],
             .properties = source["extras"].is_object() ? Data::from(source["extras"]) : Data{},
             .hidden = hidden});
        for (const Json& child : source["children"].items())
            add(static_cast<std::size_t>(child.integer()), self, hidden);
    }

    static const Json& instancing_of(const Json& node) {
        return node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
    }

    [[nodiscard]] std::uint64_t copy_count(const Json& node) const {
        const auto attributes = instancing_of(node).members();
        return attributes.empty() ? 1
                                  : file_.size(file_.entry("accessors", attributes[0]), "count");
    }

    // Before any data is read.
    void check_size() const {
        std::map<std::size_t, std::uint64_t> of_mesh;
        std::uint64_t total = 0, copies = 0;
        for (const std::size_t index : sources_) {
            const Json& mesh = nodes_[index]["mesh"];
            if (!mesh) continue;
            const auto [count, is_new] = of_mesh.try_emplace(file_.index_in("meshes", mesh));
            if (is_new) count->second = gltf::count_triangles(file_, file_.entry("meshes", mesh));
            const std::uint64_t placed = std::min(copy_count(nodes_[index]), kMaxTriangles + 1);
            context_.check_triangle_count(total += count->second * placed);
            context_.check_node_count(copies += placed);
        }
    }

    std::vector<Matrix> copies_of(const Json& source, const Matrix& world) {
        const std::size_t count = copy_count(source);
        const auto read = [&](std::string_view name, std::vector<float> usual) {
            const Json& index = instancing_of(source)[name];
            std::vector<float> values =
                index ? gltf::read_floats(file_, index, usual.size()) : std::vector<float>();
            for (std::size_t i = 0; !index && i < count; ++i)
                values.insert(values.end(), usual.begin(), usual.end());
            if (count == 0 || values.size() != count * usual.size())
                file_.fail(source, "its lists of instances differ in length");
            return values;
        };
        const auto moves = read("TRANSLATION", {0, 0, 0}), turns = read("ROTATION", {0, 0, 0, 1}),
                   sizes = read("SCALE", {1, 1, 1});
        std::vector<Matrix> copies(count);
        for (std::size_t i = 0; i < count; ++i)
            copies[i] = world * from_parts(&moves[3 * i], &turns[4 * i], &sizes[3 * i]);
        return copies;
    }

    std::vector<Matrix> joints_of(const Json& skin) {
        const Json& bind = skin["inverseBindMatrices"];
        const std::vector<float> inverses =
            bind ? gltf::read_floats(file_, bind, 16) : std::vector<float>();
        if (bind && inverses.size() < 16 * skin["joints"].items().size())
            file_.fail(skin, "a skeleton lacks a bind pose");
        std::vector<Matrix> joints;
        for (const Json& joint : skin["joints"].items())
            joints.push_back(worlds_[file_.index_in("nodes", joint)] *
                             (bind ? from_columns(&inverses[16 * joints.size()]) : Matrix{}));
        return joints;
    }

    void attach_mesh(ModelNode& node, const Json& source) {
        const Json& mesh = file_.entry("meshes", source["mesh"]);
        gltf::Pose pose;
        for (const Json& weight : (source["weights"] ? source : mesh)["weights"].items())
            pose.weights.push_back(weight.number());
        const bool skinned =
            source["skin"] &&
            std::ranges::any_of(mesh["primitives"].items(), [](const Json& primitive) {
                return primitive["attributes"]["JOINTS_0"].is_number();
            });
        const auto [known, is_new] =
            meshes_.try_emplace({&mesh, skinned ? source["skin"].integer() : -1, pose.weights},
                                static_cast<int>(context_.model.meshes.size()));
        if (is_new && skinned) pose.joints = joints_of(file_.entry("skins", source["skin"]));
        if (is_new) context_.model.meshes.push_back(gltf::read_mesh(file_, mesh, pose));
        node.mesh = known->second;
        if (skinned)
            node.copies = {Matrix{}}; // its joints place it, and its own transform does not count
        else if (!instancing_of(source).members().empty())
            node.copies = copies_of(source, node.world);
    }

    [[nodiscard]] std::vector<std::string> left_behind() const {
        std::vector<std::string> things;
        const Json& root = file_.root();
        const auto count = [&](std::size_t number, std::string_view noun,
                               std::string_view plural = {}) {
            if (number > 0) things.push_back(count_of(number, noun, plural));
        };
        count(root["animations"].items().size(), "animation");
        count(root["skins"].items().size(), "skin (skeleton)", "skins (skeletons)");
        count(root["cameras"].items().size(), "camera");
        count(root["extensions"]["KHR_lights_punctual"]["lights"].items().size(), "light");
        count(std::max<std::size_t>(root["scenes"].items().size(), 1) - 1, "other scene");
        count(nodes_.size() - sources_.size(), "object outside the scene",
              "objects outside the scene");
        std::set<std::string> kinds;
        for (const Json& mesh : root["meshes"].items()) {
            for (const Json& primitive : mesh["primitives"].items()) {
                if (primitive["targets"]) kinds.insert("shape keys (morph targets)");
                if (primitive["mode"].integer(4) < 4) kinds.insert("points or lines");
                if (primitive["attributes"]["TEXCOORD_2"]) kinds.insert("a third UV map");
                if (primitive["attributes"]["COLOR_1"])
                    kinds.insert("a second set of vertex colours");
            }
        }
        for (const Json& extension : root["extensionsUsed"].items()) {
            const std::string_view name = extension.string();
            if (name.starts_with("KHR_materials_") && !name.ends_with("_unlit") &&
                !name.ends_with("_emissive_strength"))
                kinds.emplace(name);
        }
        for (const Json& thing : root["extras"]["levelcook_not_carried"].items())
            kinds.emplace(thing.string()); // of a .bam
        things.insert(things.end(), kinds.begin(), kinds.end());
        return things;
    }

    File& file_;
    ImportContext& context_;
    std::span<const Json> nodes_;
    std::vector<int> parents_;
    std::vector<Matrix> worlds_;
    std::vector<std::size_t> sources_; // of the model's nodes
    std::map<std::tuple<const Json*, std::int64_t, std::vector<double>>, int> meshes_;
};

} // namespace

void read_gltf(ImportContext& context, std::string bytes) {
    File file(context, std::move(bytes));
    SceneReader(file).read();
}

} // namespace levelcook
