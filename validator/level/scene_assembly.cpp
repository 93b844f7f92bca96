#include "validator/level/scene_assembly.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/format/scene_properties.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/wording.hpp"
#include "validator/level/assembly.hpp"
#include "validator/level/marked_bodies.hpp"
#include "validator/level/marked_meanings.hpp"
#include "validator/level/marked_paths.hpp"
#include "validator/level/marked_spawns.hpp"
#include "validator/level/range_check.hpp"
#include "validator/level/read_context.hpp"
#include "validator/level/scene_assets.hpp"
#include "validator/level/scene_collider.hpp"
#include "validator/level/scene_models.hpp"
#include "validator/level/scene_nodes.hpp"
#include "validator/level/scene_source.hpp"

#include <levelpack/contents.hpp>
#include <levelpack/math.hpp>
#include <levelpack/scene.hpp>
#include <levelpack/scene_host.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

namespace levelcook {

using namespace levelpack;

namespace {

/// A pack's collision never moves, so it leaves out the bodies that the game simulates.
bool is_solid(const SceneObject& object, const format::Properties& properties) {
    if (!object.active || object.trigger || !properties.flag({"collision"}, true)) return false;

    const std::optional<RigidBodySettings>& body = object.rigid_body;
    if (!body) return true;
    return body->motion == RigidBodySettings::Motion::fixed && !body->is_trigger;
}

bool has_terrain_or_2d_collider(const format::Properties& properties) {
    return properties.flag({"TerrainComponent.generateCollider"}, false) ||
           properties.flag({"TilemapComponent.generateCollision"}, false) ||
           properties.find({"Collider2D.radius"}).has_value();
}

void add_own_spawn(const SceneSource& scene, std::size_t node, const SceneObject& object,
                   Assembly& assembly) {
    if (!object.spawn) return;
    assembly.spawns.push_back({.name = assembly.nodes[node].name,
                               .tag = std::string(object.spawn->tag),
                               .node = static_cast<int>(node),
                               .priority = object.spawn->priority,
                               .enabled = object.spawn->enabled,
                               .position = scene.nodes()[node].position,
                               .rotation = assembly.nodes[node].rotation});
}

/// An asset that a node draws, collides with, or both.
struct AssetUse {
    std::size_t asset = 0;
    Matrix local{}; ///< In the node's space. It only moves and scales.
    bool drawn = false;
    bool collides = false;
};

/// Adds what each node describes to an assembly that has the nodes already.
class SceneObjects {
public:
    SceneObjects(const ReadContext& context, const SceneSource& scene, SceneModels& models,
                 const Markup& markup, Assembly& assembly)
        : scene_(scene), markup_(markup), assembly_(assembly), out_(context.out),
          assets_(context, scene, models, assembly.assets), range_(context.out) {}

    NodeOutcome add(std::size_t node, const SceneObjectVisitor& visit) {
        if (!is_in_range(node, assembly_.nodes[node].transform, {}))
            return NodeOutcome::out_of_range;

        const std::optional<SceneObject> object = describe(scene_.nodes()[node]);
        if (!object) return NodeOutcome::unknown_type;

        visit(node, *object);
        add_markers(node, *object);
        add_own_spawn(scene_, node, *object, assembly_);
        add_shapes(node, *object);
        return NodeOutcome::created;
    }

    [[nodiscard]] bool all_in_range() const { return range_.all_passed(); }

private:
    bool is_in_range(std::size_t node, const Matrix& transform, const Bounds& local) {
        return range_.check(transform, local, [&] { return scene_.at_node(node); });
    }

    /// Its camera, light and zone.
    void add_markers(std::size_t node, const SceneObject& object) {
        const AssembledNode& owner = assembly_.nodes[node];
        const auto number = static_cast<int>(node);

        if (object.camera) {
            assembly_.cameras.push_back(*object.camera);
            assembly_.cameras.back().node = number;
        }
        if (object.light) {
            assembly_.lights.push_back(*object.light);
            assembly_.lights.back().node = number;
        }
        if (object.trigger && object.trigger->enabled) {
            const Vec3d half_extents = object.trigger->half_extents.as<double>();
            assembly_.zones.push_back({.name = owner.name,
                                       .node = number,
                                       .shape = object.trigger->shape,
                                       .transform = owner.transform * scaling(half_extents)});
        }
    }

    /// Its mesh and its collider.
    void add_shapes(std::size_t node, const SceneObject& object) {
        const SceneNode& source = scene_.nodes()[node];
        const format::Properties properties(source);
        const MarkValue* marked = markup_.find(static_cast<int>(node), MarkKey::solid);
        const bool solid =
            marked != nullptr ? marked->is_on && object.active : is_solid(object, properties);

        std::optional<std::size_t> mesh;
        if (object.mesh) mesh = assets_.of_mesh(node, *object.mesh);

        // A collider takes the mesh's place, unless the mesh is what it asks for.
        std::optional<SceneCollider> collider = collider_of(source);
        if (collider && collider->shape == ColliderShape::mesh && mesh) collider.reset();

        if (mesh) {
            const bool drawn = object.mesh->visible;
            add_instance(node, {.asset = *mesh, .drawn = drawn, .collides = solid && !collider});
        }
        if (collider && solid) add_collider(node, *collider);

        if (has_terrain_or_2d_collider(properties)) {
            out_.add(
                Code::scene_not_baked, scene_.at_node(node),
                fmt::format("the terrain or 2D collider of {} cannot be baked", quote(source.name)),
                "give it a mesh that collides");
        }
    }

    void add_collider(std::size_t node, const SceneCollider& collider) {
        if (const auto reason = collider.why_not_built_in()) {
            out_.add(
                Code::scene_not_baked, scene_.at_node(node),
                fmt::format("the collider of {} is {}, so it is not baked and does not collide",
                            quote(scene_.nodes()[node].name), *reason),
                "use a box (0), sphere (1), capsule (2) or cylinder (3) with a size, or the "
                "mesh (5)");
            return;
        }

        const std::size_t asset = assets_.of_collider(collider);
        add_instance(node, {.asset = asset, .local = collider.transform(), .collides = true});
    }

    void add_instance(std::size_t node, const AssetUse& use) {
        const AssembledNode& owner = assembly_.nodes[node];
        const Matrix transform = owner.transform * use.local;
        if (!is_in_range(node, transform, assembly_.assets[use.asset].bounds)) return;

        constexpr int kAllBits = -1; // a scene writes its masks as signed numbers
        const format::Properties properties(scene_.nodes()[node]);
        const int mask = properties.integer({"CollisionMaskComponent.intoMask"}, kAllBits);
        const Vec3d local_scale{use.local.x.x, use.local.y.y, use.local.z.z};

        assembly_.instances.push_back({
            .name = owner.name,
            .surface = std::string(properties.string({"surface"}, kDefaultSurface)),
            .asset = use.asset,
            .node = static_cast<int>(node),
            .transform = transform,
            .rotation = owner.rotation,
            .scale = times(owner.scale, local_scale.as<float>()),
            .mask = static_cast<std::uint32_t>(mask),
            .drawn = use.drawn,
            .collides = use.collides,
        });

        AssembledInstance& instance = assembly_.instances.back();
        if (const MarkValue* value = markup_.find(instance.node, MarkKey::surface))
            instance.surface = value->words.front();
        if (const MarkValue* value = markup_.find(instance.node, MarkKey::mask))
            instance.mask = value->mask();
    }

    const SceneSource& scene_;
    const Markup& markup_;
    Assembly& assembly_;
    Diagnostics& out_;
    SceneAssets assets_;
    RangeCheck range_;
};

Markup read_scene_markup(const SceneSource& scene, const Assembly& assembly, Diagnostics& out) {
    Markup markup;
    for (std::size_t node = 0; node < assembly.nodes.size(); ++node) {
        const AssembledNode& object = assembly.nodes[node];
        if (!may_hold_marks(object.properties)) continue;

        const MarkOwner owner{
            .subject = quote(object.name),
            .locate = [&](std::string_view /*key*/) { return scene.at_node(node); },
            .holds_only_text = true};
        markup.give(static_cast<int>(node), markup.read(object.properties, owner, out));
    }
    return markup;
}

/// It outlives the source, so it shares the text that it points into.
std::function<Location(int)> scene_node_locator(const SceneSource& scene) {
    return [file = scene.file, origins = scene.document.origins](int node) {
        if (node < 0) return file->whole();
        return file->at(origins.at(static_cast<std::size_t>(node)).node);
    };
}

} // namespace

AssembledScene outline_scene(const SceneSource& scene, Diagnostics& out) {
    AssembledScene outline;
    Assembly& assembly = outline.assembly;
    assembly.nodes = assemble_nodes(scene);
    outline.markup = read_scene_markup(scene, assembly, out);
    for (std::size_t node = 0; node < scene.nodes().size(); ++node) {
        if (const auto object = describe(scene.nodes()[node]))
            add_own_spawn(scene, node, *object, assembly);
    }
    add_marked_spawns(outline.markup, {}, assembly);
    return outline;
}

AssembledScene assemble_scene(const ReadContext& context, const SceneSource& scene,
                              SceneModels& models, const SceneObjectVisitor& visit) {
    AssembledScene assembled;
    Assembly& assembly = assembled.assembly;
    assembly.kind = PackKind::scene;
    assembly.up = UpAxis::y;
    assembly.handedness = Handedness::left;
    assembly.metadata = stored_metadata(scene.document.scene.metadata);
    assembly.play = context.play;
    assembly.play.spawn_is_eye = true;
    assembly.locate = scene_node_locator(scene);
    assembly.file = scene.file->path();
    assembly.nodes = assemble_nodes(scene);

    assembled.markup = read_scene_markup(scene, assembly, context.out);

    SceneObjects objects(context, scene, models, assembled.markup, assembly);
    assembled.outcomes.reserve(scene.nodes().size());
    for (std::size_t node = 0; node < scene.nodes().size(); ++node)
        assembled.outcomes.push_back(objects.add(node, visit));
    assembled.is_in_range = objects.all_in_range();

    add_marked_spawns(assembled.markup, {}, assembly);
    add_bodies(assembled.markup, assembly);
    add_marks(context, assembly.file, assembled.markup, assembly);
    add_paths(assembled.markup, Model{}, assembly, context.out);
    return assembled;
}

} // namespace levelcook
