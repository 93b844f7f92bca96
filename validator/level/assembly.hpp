#pragma once

// The one form that is baked. Levels and scenes are both assembled into it, so that nothing after
// this has one path for each. A `node` is an index of `Assembly::nodes`, or -1 for none.

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/data.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/soup.hpp"
#include "validator/import/model.hpp"
#include "validator/level/play_settings.hpp"

#include <levelpack/contents.hpp>
#include <levelpack/math.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace levelcook {

/// The surface of whatever names none. It needs no definition.
inline constexpr std::string_view kDefaultSurface = "default";

struct AssembledNode {
    std::string name{};
    std::string type{};
    std::string model_path{};
    std::string material_path{};
    int parent = -1;
    levelpack::Matrix transform{};
    levelpack::Quat rotation{};
    levelpack::Vec3 euler{};
    levelpack::Vec3 scale{1, 1, 1};
    Data properties{};
};

/// A drawn mesh, in world space or in its asset's space.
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
    std::string name;
    std::string surface;
    std::uint32_t mask = 0;
    Soup soup;
};

struct AssembledAsset {
    std::string name{};
    std::vector<Part> parts{};
    Soup collision{};
    levelpack::Bounds bounds{};
    std::vector<float> lod_shares{}; ///< Of the triangles, for each extra level of detail.
    bool placeholder = false;        ///< A cube that stands in for a scene's missing model.
};

struct AssembledInstance {
    std::string name{};
    std::string surface{kDefaultSurface};
    std::size_t asset = 0; ///< An index of `Assembly::assets`.
    int node = -1;
    levelpack::Matrix transform{};
    levelpack::Quat rotation{};
    levelpack::Vec3 scale{1, 1, 1};
    std::uint32_t mask = 0;
    bool drawn = true;
    bool collides = true;
};

struct AssembledSpawn {
    std::string name{};
    std::string tag = "default";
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
    bool placeholder = false; ///< A level that has no model.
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
