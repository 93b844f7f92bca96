#pragma once

// What every reader lowers its source to. Nothing after this has one path for levels and another
// for scenes.

#include "validator/import/model.hpp"
#include "validator/level/build_soup.hpp"
#include "validator/level/play_settings.hpp"

#include <levelpack/contents.hpp>

#include <functional>

namespace levelcook {

struct AssembledNode {
    std::string name{}, type{}, model_path{}, material_path{};
    int parent = -1;
    levelpack::Matrix transform{};
    levelpack::Quat rotation{};
    levelpack::Vec3 euler{}, scale{1, 1, 1};
    Data properties{};
};

/// A drawn mesh, in the world or in its asset's space.
struct Part {
    std::shared_ptr<const Model> model;
    int mesh = 0;
    levelpack::Matrix transform;
    int node = -1;

    [[nodiscard]] const ModelMesh& geometry() const {
        return model->meshes[static_cast<std::size_t>(mesh)];
    }
};

struct AssembledCollider {
    std::string name, surface;
    std::uint32_t mask = 0;
    Soup soup;
};

struct AssembledAsset {
    std::string name{};
    std::vector<Part> parts{};
    Soup collision{};
    levelpack::Bounds bounds{};
    std::vector<float> lod_shares{}; ///< Of the triangles, for each extra level of detail.
    bool placeholder = false;
};

struct AssembledInstance {
    std::string name{}, surface = "default";
    std::size_t asset = 0;
    int node = -1;
    levelpack::Matrix transform{};
    levelpack::Quat rotation{};
    levelpack::Vec3 scale{1, 1, 1};
    std::uint32_t mask = 0;
    bool drawn = true, collides = true;
};

struct AssembledSpawn {
    std::string name{}, tag = "default";
    int node = -1;
    int priority = 0;
    bool enabled = true;
    levelpack::Vec3 position{};
    levelpack::Quat rotation{};
    levelpack::Vec3 offset{};

    [[nodiscard]] bool takes_player() const { return enabled && tag == "default"; }
};

struct AssembledZone {
    std::string name;
    int node = -1;
    levelpack::Zone::Shape shape = levelpack::Zone::Shape::box;
    levelpack::Matrix transform;
};

struct Assembly {
    levelpack::PackKind kind = levelpack::PackKind::level;
    levelpack::UpAxis up = levelpack::UpAxis::z;
    levelpack::Handedness handedness = levelpack::Handedness::right;
    bool placeholder = false;
    Data metadata;
    PlaySettings play;

    std::vector<AssembledNode> nodes;
    std::vector<Part> parts;
    std::vector<AssembledCollider> colliders; ///< Sorted by name, and none empty.
    std::vector<AssembledAsset> assets;
    std::vector<AssembledInstance> instances;
    std::vector<AssembledSpawn> spawns; ///< In selection order.
    std::vector<AssembledZone> zones;
    std::vector<levelpack::Camera> cameras;
    std::vector<levelpack::Light> lights;

    /// Where a node came from; for -1, where the spawn did if it has no node.
    std::function<Location(int node)> locate;
    std::string file; ///< What a finding about the geometry as a whole is reported in.
};

} // namespace levelcook
