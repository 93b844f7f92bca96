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
#include <levelpack/gameplay.hpp>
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
    bool is_left_out = false; ///< It is a preview or an overlay, so it takes no marks.
};

/// A drawn mesh, in world space or in its asset's space.
struct Part {
    std::shared_ptr<const Model> model;
    int mesh = 0;
    levelpack::Matrix transform;
    int node = -1;
    int asset_node = -1; ///< An index of `AssembledAsset::nodes`.

    [[nodiscard]] const ModelMesh& geometry() const {
        return model->meshes[static_cast<std::size_t>(mesh)];
    }
};

struct AssembledCollider {
    std::string name;
    std::string surface;
    std::uint32_t mask = 0;
    Soup soup;
    std::vector<int> nodes{-1}; ///< Of each piece of the soup. They are all in one body.
};

/// A light or a camera of a model, in world space or in its asset's space.
template <class LightOrCamera> struct Fixture {
    LightOrCamera values{}; ///< Without its name and place.
    std::string name{};
    levelpack::Matrix transform{};
    int instance = -1; ///< An index of `Assembly::instances`.
};

struct Fixtures {
    std::vector<Fixture<levelpack::Light>> lights{};
    std::vector<Fixture<levelpack::Camera>> cameras{};
};

struct AssembledAsset {
    /// What some of its collision's triangles have in common.
    struct Piece {
        std::string surface{}; ///< An empty one leaves it to the instance.
        int node = -1;         ///< The collider among `nodes`; none for a drawn mesh.

        friend bool operator==(const Piece&, const Piece&) = default;
    };

    std::string name{};
    std::vector<Part> parts{};
    Soup collision{};
    levelpack::Bounds bounds{};
    std::vector<float> lod_shares{}; ///< Of the triangles, for each extra level of detail.
    bool placeholder = false;        ///< A cube that stands in for a scene's missing model.

    // Of a copy that the game spawns.
    std::string surface{kDefaultSurface};
    std::uint32_t mask = 0xFFFFFFFF;

    std::vector<Piece> pieces = std::vector<Piece>(1); ///< Of its collision.
    std::vector<AssembledNode> nodes{};                ///< Of its own file, in its own space.
    Fixtures fixtures{};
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

struct AssembledBody {
    int node = -1;
    int parent = -1; ///< An earlier body.
    levelpack::Matrix rest{};
    std::vector<levelpack::TrackKey> track{};
    levelpack::Bounds bounds{};
};

struct AssembledMark {
    int node = -1;
    std::uint32_t flags = 0; ///< A `MarkRecord`'s.
    std::vector<std::uint32_t> needs{};
    int teleport = -1;
    std::string exit{};
    std::string arrive{};
    levelpack::Bounds bounds{};
};

struct AssembledPath {
    int node = -1;
    std::vector<levelpack::Vec3> points{};
    bool closed = false;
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
    std::vector<levelpack::Light> lights; ///< These two are a scene's own.
    Fixtures fixtures;

    std::vector<AssembledBody> bodies;
    std::vector<int> body_of_node;    ///< Empty when there are no bodies.
    std::vector<AssembledMark> marks; ///< In the order of their nodes.
    std::vector<AssembledPath> paths;

    /// Where a node came from; for -1, where the spawn did if it has no node.
    std::function<Location(int node)> locate;
    std::string file; ///< What a finding about the geometry as a whole is reported in.

    /// An index of `bodies`, or -1.
    [[nodiscard]] int body_of(int node) const {
        if (node < 0 || body_of_node.empty()) return -1;
        return body_of_node[static_cast<std::size_t>(node)];
    }

    [[nodiscard]] const AssembledNode& node_at(int node) const {
        return nodes.at(static_cast<std::size_t>(node));
    }
};

} // namespace levelcook
