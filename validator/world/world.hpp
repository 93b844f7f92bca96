#pragma once

// What every reader lowers its source to. Nothing after this has one path for levels and another for scenes.

#include "model/model.hpp"
#include "world/play_settings.hpp"
#include "world/soup.hpp"

#include <levelpack/contents.hpp>

#include <functional>

namespace levelcook {

struct WorldNode {
    std::string name{}, type{}, model_path{}, material_path{};
    int parent = -1;
    Matrix transform{};
    Quat rotation{};
    Vec3 euler{}, scale{1, 1, 1};
    Data properties{};
};

/// A drawn mesh, in the world or in its asset's space.
struct Part {
    std::shared_ptr<const Model> model;
    int mesh = 0;
    Matrix transform;
    int node = -1;

    [[nodiscard]] const ModelMesh& geometry() const { return model->meshes[static_cast<std::size_t>(mesh)]; }
};

struct WorldCollider {
    std::string name, surface;
    std::uint32_t mask = 0;
    Soup soup;
};

struct WorldAsset {
    std::string name{};
    std::vector<Part> parts{};
    Soup collision{};
    Bounds bounds{};
    std::vector<float> lod_shares{}; ///< Of the triangles, for each extra level of detail.
    bool placeholder = false;
};

struct WorldInstance {
    std::string name{}, surface = "default";
    std::size_t asset = 0;
    int node = -1;
    Matrix transform{};
    Quat rotation{};
    Vec3 scale{1, 1, 1};
    std::uint32_t mask = 0;
    bool drawn = true, collides = true;
};

struct WorldSpawn {
    std::string name{}, tag = "default";
    int node = -1;
    int priority = 0;
    bool enabled = true;
    Vec3 position{};
    Quat rotation{};
    Vec3 offset{};

    [[nodiscard]] bool takes_player() const { return enabled && tag == "default"; }
};

struct WorldZone {
    std::string name;
    int node = -1;
    Zone::Shape shape = Zone::Shape::box;
    Matrix transform;
};

struct World {
    PackKind kind = PackKind::level;
    UpAxis up = UpAxis::z;
    Handedness handedness = Handedness::right;
    bool placeholder = false;
    Data metadata;
    PlaySettings play;

    std::vector<WorldNode> nodes;
    std::vector<Part> parts;
    std::vector<WorldCollider> colliders; ///< Sorted by name, and none empty.
    std::vector<WorldAsset> assets;
    std::vector<WorldInstance> instances;
    std::vector<WorldSpawn> spawns; ///< In selection order.
    std::vector<WorldZone> zones;
    std::vector<Camera> cameras;
    std::vector<Light> lights;

    /// Where a node came from; for -1, where the spawn did if it has no node.
    std::function<Location(int node)> locate;
    std::string file; ///< What a finding about the geometry as a whole is reported in.
};

} // namespace levelcook
