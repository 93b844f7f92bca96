// From a scene's nodes to a world: models, shapes, and what collides.

#include "runtime-loader/format/scene_metadata.hpp"
#include "runtime-loader/format/scene_properties.hpp"
#include "validator/base/transforms.hpp"
#include "validator/level/primitives.hpp"
#include "validator/level/range_check.hpp"
#include "validator/level/read_context.hpp"
#include "validator/level/scene_models.hpp"
#include "validator/scene_text/fps_profile.hpp"

#include <levelpack/scene_host.hpp>

#include <charconv>
#include <set>

namespace levelcook {

using namespace levelpack;

namespace {

using format::Properties;

class Lowering {
public:
    Lowering(const ReadContext& context, SceneModels& models, SceneDocument document,
             std::shared_ptr<const TextFile> file)
        : context_(context), out_(context.out), models_(models), document_(std::move(document)),
          file_(std::move(file)), range_(out_) {}

    std::optional<Assembly> run() {
        assembly_.kind = PackKind::scene;
        assembly_.up = UpAxis::y;
        assembly_.handedness = Handedness::left;
        assembly_.file = file_->path();
        assembly_.play = context_.play;
        assembly_.play.spawn_is_eye = true;
        format::for_each_field(document_.scene.metadata,
                               [&](std::string_view key, const auto& field) {
                                   assembly_.metadata.add(key, data_of(field));
                               });
        assembly_.nodes.reserve(document_.scene.nodes.size());
        for (index_ = 0; index_ < document_.scene.nodes.size(); ++index_)
            add_node();
        order_spawns();
        check_depth();
        std::vector<std::size_t> offsets(document_.origins.size());
        std::ranges::transform(document_.origins, offsets.begin(), &SceneDocument::Origin::node);
        assembly_.locate = [file = file_, offsets = std::move(offsets)](int node) {
            return node < 0 ? file->whole() : file->at(offsets.at(static_cast<std::size_t>(node)));
        };
        return range_.all_passed() ? std::optional(std::move(assembly_)) : std::nullopt;
    }

private:
    static Data data_of(const std::string& text) { return Data::from(std::string_view(text)); }
    // The double that prints as the float did, so that 0.1 stays 0.1.
    static Data data_of(float number) {
        const std::string digits = text::shortest(number);
        double wide = number;
        std::from_chars(digits.data(), digits.data() + digits.size(), wide);
        return Data::from(static_cast<float>(wide) == number ? wide : double{number});
    }

    [[nodiscard]] const SceneNode& node() const { return document_.scene.nodes[index_]; }
    [[nodiscard]] Location
    at(std::size_t SceneDocument::Origin::* part = &SceneDocument::Origin::node) const {
        return file_->at(document_.origins[index_].*part).about(node().name, node().position);
    }

    void add_node() {
        const SceneNode& source = node();
        const Matrix transform = document_.transforms.empty()
                                     ? scene_matrix(source.position, source.rotation, source.scale)
                                     : document_.transforms[index_];
        AssembledNode& added = assembly_.nodes.emplace_back(AssembledNode{
            source.name, source.type, source.modelPath, source.materialPath, source.parentIndex,
            transform, quaternion_of(scene_matrix({}, source.rotation, {1, 1, 1})), source.rotation,
            source.scale});
        added.properties.children.reserve(source.properties.size());
        for (const auto& [key, value] : source.properties)
            added.properties.add(key, data_of(value));
        if (!range_.check(transform, {}, [&] { return at(); })) return;

        const auto object = describe(source);
        if (!object) {
            constexpr std::array kTypes{"cube",    "sphere",  "cylinder", "plane",
                                        "pyramid", "ramp",    "wall",     "model",
                                        "light",   "trigger", "Camera",   "SpawnPoint"};
            if (unknown_types_.insert(source.type).second)
                out_.add(Code::scene_unknown_type, at(),
                         fmt::format("{} is of type {}, which creates nothing", quote(source.name),
                                     quote(source.type)),
                         out_.suggest(source.type, kTypes,
                                      "that is fine if the game creates it from the node's data"));
            return;
        }
        const auto number = static_cast<int>(index_);
        if (object->camera) assembly_.cameras.emplace_back(*object->camera).node = number;
        if (object->light) assembly_.lights.emplace_back(*object->light).node = number;
        if (const auto& trigger = object->trigger; trigger && trigger->enabled)
            assembly_.zones.push_back({source.name, number, trigger->shape,
                                       transform * scaling(trigger->half_extents.as<double>())});
        if (const auto& spawn = object->spawn)
            assembly_.spawns.push_back({source.name, std::string(spawn->tag), number,
                                        spawn->priority, spawn->enabled, source.position,
                                        added.rotation});
        check_properties(*object);
        add_shapes(*object);
    }

    // A value that does not parse would fall back to its default in silence.
    void check_properties(const SceneObject& object) {
        const auto check = [&](bool applies, std::string_view key, std::string_view expected,
                               auto parses) {
            const auto value = applies ? Properties(node()).find({key}) : std::nullopt;
            if (value && !parses(*value))
                out_.add(Code::scene_value_ignored, at(),
                         fmt::format("the property {} of {} is {}, which has no effect", key,
                                     quote(node().name), quote(*value)),
                         fmt::format("it must be {}", expected));
        };
        const auto among = [](std::string_view words) {
            return [words](std::string_view v) {
                return words.find(fmt::format("|{}|", v)) != std::string_view::npos;
            };
        };
        if (node().properties.empty()) return;
        check(object.spawn.has_value(), "priority", "a whole number, or the spawn is never chosen",
              text::parse_int);
        check(object.mesh.has_value(), "collision", "true or false", text::parse_bool);
        check(true, "physics", "static, kinematic or dynamic", among("|static|kinematic|dynamic|"));
        check(object.light.has_value(), "lightType", "point, directional or spot",
              among("|point|directional|spot|"));
        check(object.light.has_value(), "color", "three numbers, like 1,0.9,0.8", text::parse_vec3);
        for (const char* key : {"intensity", "range", "spotAngle"})
            check(object.light.has_value(), key, "a number", text::parse_float);
        check(object.spawn || object.trigger, "enabled", "true or false", text::parse_bool);
        check(object.camera.has_value(), "isMain", "true or false", text::parse_bool);
        check(object.mesh.has_value(), "visible", "true or false", text::parse_bool);
        check(object.trigger.has_value(), "radius", "a number", text::parse_float);
        for (const char* key : {"fov", "nearPlane", "farPlane"})
            check(object.camera.has_value(), key, "a number", text::parse_float);
        for (const char* key : {"mass", "friction", "restitution"})
            check(object.rigid_body.has_value(), key, "a number", text::parse_float);
    }

    void add_shapes(const SceneObject& object) {
        const Properties get(node());
        const auto& body = object.rigid_body;
        const bool solid =
            !object.trigger && get.flag({"collision"}, true) &&
            (!body || (body->motion == RigidBodySettings::Motion::fixed && !body->is_trigger));
        const auto mesh = object.mesh ? mesh_asset(*object.mesh) : std::nullopt;
        const int shape = get.integer({"ColliderComponent.shape"}, -1);
        const bool uses_mesh = !get.find({"ColliderComponent.shape"}) || (shape == 5 && mesh);
        if (mesh) add_instance(*mesh, {}, object.mesh->visible, solid && uses_mesh);
        if (solid && !uses_mesh) add_collider(shape, get);
        if (get.flag({"TerrainComponent.generateCollider"}, false) ||
            get.flag({"TilemapComponent.generateCollision"}, false) ||
            get.find({"Collider2D.radius"}))
            out_.add(
                Code::scene_not_baked, at(),
                fmt::format("the terrain or 2D collider of {} cannot be baked", quote(node().name)),
                "give it a mesh that collides");
        check_material();
    }

    void add_collider(int shape, const Properties& get) {
        const float radius = get.number({"ColliderComponent.radius"}, 0.5F),
                    height = get.number({"ColliderComponent.height"}, 1);
        const Vec3d size =
            shape == 0 ? get.vector({"ColliderComponent.halfExtents"}, splat(0.5F)).as<double>() * 2
            : shape == 3 ? Vec3d{2.0 * radius, height, 2.0 * radius}
                         : splat(2.0 * radius);
        if (shape < 0 || shape > 3 || size == Vec3d{} ||
            (shape != 0 && (radius <= 0 || height < 0)))
            return out_.add(
                Code::scene_not_baked, at(),
                fmt::format("the collider of {} is {}, so it is not baked and does not collide",
                            quote(node().name),
                            shape == 4               ? "a convex hull"
                            : shape == 5             ? "a mesh, and there is none"
                            : shape == 6             ? "a heightfield"
                            : shape < 0 || shape > 6 ? "of an unknown shape"
                                                     : "of no size"),
                "use a box (0), sphere (1), capsule (2) or cylinder (3) with a size, or the mesh "
                "(5)");
        const std::size_t asset =
            shape == 2
                ? shape_asset(fmt::format("capsule {}", text::shortest(height / (2 * radius))),
                              [&] { return make_capsule(0.5F, height / (2 * radius)); })
                : primitive_asset(shape == 0   ? "cube"
                                  : shape == 1 ? "sphere"
                                               : "cylinder");
        add_instance(asset,
                     translation(get.vector({"ColliderComponent.offset"}, {}).as<double>()) *
                         scaling(size),
                     false, true);
    }

    void add_instance(std::size_t asset, const Matrix& local, bool drawn, bool collides) {
        const AssembledNode& owner = assembly_.nodes.back();
        const Properties get(node());
        AssembledInstance instance{
            .name = owner.name,
            .surface = std::string(get.string({"surface"}, "default")),
            .asset = asset,
            .node = static_cast<int>(index_),
            .transform = owner.transform * local,
            .rotation = owner.rotation,
            .scale = times(owner.scale, Vec3d{local.x.x, local.y.y, local.z.z}.as<float>()),
            .mask =
                static_cast<std::uint32_t>(get.integer({"CollisionMaskComponent.intoMask"}, -1)),
            .drawn = drawn,
            .collides = collides};
        if (range_.check(instance.transform, assembly_.assets[asset].bounds, [&] { return at(); }))
            assembly_.instances.push_back(std::move(instance));
    }

    std::optional<std::size_t> mesh_asset(const MeshSettings& mesh) {
        if (!mesh.primitive.empty()) return primitive_asset(mesh.primitive);
        const auto reserved = reserved_shape(mesh.model_path);
        if (reserved && !reserved->empty()) return primitive_asset(*reserved);
        if (reserved ||
            (mesh.model_path.empty() && Properties(node()).find({"MeshRenderer.meshPath"}))) {
            out_.add(Code::scene_not_baked, at(&SceneDocument::Origin::model),
                     fmt::format("the mesh of {} is {}, so it draws nothing", quote(node().name),
                                 reserved ? "an unknown built-in shape" : "not set"),
                     "name an .obj file, or __spark_primitive_Cube.obj, _Sphere.obj, _Cylinder.obj "
                     "or _Plane.obj");
            return std::nullopt;
        }
        const auto [known, is_new] = asset_of_path_.try_emplace(std::string(mesh.model_path));
        if (is_new) known->second = model_asset(mesh.model_path);
        return known->second;
    }

    std::size_t model_asset(std::string_view path) {
        const Located file = context_.files.locate("", path);
        // No model may take the name of a built-in shape.
        const std::string name = file.path.empty()                 ? "(no model)"
                                 : extension_of(file.path).empty() ? "./" + file.path
                                                                   : file.path;
        if (const auto known = asset_of_name_.find(name);
            known != asset_of_name_.end() && file.is_file())
            return known->second;
        const Location where = at(&SceneDocument::Origin::model);
        if (path.empty())
            out_.add(Code::model_missing, where,
                     quote(node().name) + " is a model, but names no file",
                     "give it a model's path");
        else if (!file.is_file())
            context_.files.report(file, Code::model_missing, "the model", where, out_);
        if (file.is_file()) {
            const SceneModels::Imported& imported = models_.get(file);
            for (Diagnostic finding : imported.findings) {
                // Here a model that cannot be read is as recoverable as one that is absent.
                const bool is_about_content = finding.code != Code::path_outside &&
                                              finding.code != Code::path_case &&
                                              finding.code != Code::system_failure;
                if (!imported.model && finding.severity == Severity::error && is_about_content)
                    finding.code = Code::model_missing;
                out_.add(finding);
            }
            if (imported.model) return add_asset(name, imported.model);
        }
        const std::size_t cube = shape_asset(name, [] { return make_primitive("cube"); });
        assembly_.assets[cube].placeholder = true;
        return cube;
    }

    std::size_t primitive_asset(std::string_view shape) {
        return shape_asset(std::string(shape), [&] { return make_primitive(shape); });
    }

    template <class Make> std::size_t shape_asset(const std::string& name, Make make) {
        if (const auto known = asset_of_name_.find(name); known != asset_of_name_.end())
            return known->second;
        return add_asset(name, std::make_shared<const Model>(
                                   Model{file_->path(), {{.mesh = 0}}, {make()}, {}, {}}));
    }

    std::size_t add_asset(const std::string& name, const std::shared_ptr<const Model>& model) {
        AssembledAsset asset{.name = name};
        std::vector<PlacedMesh> solid;
        for (const ModelNode& part : model->nodes) {
            if (part.mesh < 0 || part.hidden) continue;
            for (const Matrix& placement : part.placements()) {
                asset.parts.push_back({model, part.mesh, placement});
                solid.push_back({&asset.parts.back().geometry(), placement});
            }
        }
        BuiltSoup built = build_soup(solid);
        report_soup(built, name, {.file = model->file}, std::nullopt, out_);
        asset.collision = std::move(built.soup);
        asset.bounds = asset.collision.bounds;
        assembly_.assets.push_back(std::move(asset));
        return asset_of_name_[name] = assembly_.assets.size() - 1;
    }

    void check_material() {
        if (node().materialPath.empty() || !materials_.insert(node().materialPath).second) return;
        if (const Located file = context_.files.locate("", node().materialPath); !file.is_file())
            context_.files.report(file, Code::material_missing, "the material",
                                  at(&SceneDocument::Origin::material), out_);
    }

    void order_spawns() {
        auto& spawns = assembly_.spawns;
        std::ranges::stable_sort(spawns, std::greater(), [](const AssembledSpawn& s) {
            return std::pair(s.takes_player(), s.priority);
        });
        if (spawns.size() < 2 || !spawns[1].takes_player() ||
            spawns[1].priority != spawns[0].priority)
            return;
        index_ = static_cast<std::size_t>(spawns[0].node);
        out_.add(Code::scene_spawn_tie, at(),
                 fmt::format("{} and {} tie for the highest priority; the pack takes the first, "
                             "and the engine may not",
                             quote(spawns[0].name), quote(spawns[1].name)),
                 "raise the priority of the one that you mean");
    }

    void check_depth() {
        if (document_.transforms.empty()) return; // only a reflected scene composes its transforms
        for (index_ = 0; index_ < assembly_.nodes.size(); ++index_) {
            int ancestors = 0;
            for (int at = node().parentIndex; at >= 0 && ancestors <= 64;
                 at = assembly_.nodes[static_cast<std::size_t>(at)].parent)
                ++ancestors;
            if (ancestors > 64)
                return out_.add(Code::scene_hierarchy, at(),
                                quote(node().name) + " has more than the 64 ancestors that the "
                                                     "engine composes; the pack uses them all",
                                "flatten the hierarchy");
        }
    }

    const ReadContext& context_;
    Diagnostics& out_;
    SceneModels& models_;
    SceneDocument document_;
    std::shared_ptr<const TextFile> file_;
    RangeCheck range_;
    Assembly assembly_;
    std::size_t index_ = 0; // of the node in hand
    std::map<std::string, std::size_t> asset_of_path_, asset_of_name_;
    std::set<std::string> materials_, unknown_types_;
};

} // namespace

std::optional<Assembly> read_scene(const ReadContext& context, const std::string& file) {
    const bool fps = context.profile == Profile::by_name
                         ? file_name_of(file) == "Startup.sparkscene"
                         : context.profile == Profile::fps && extension_of(file) == ".sparkscene";
    SceneModels models(context);
    std::optional<TextFile> text;
    std::optional<SceneDocument> document;
    if (fps) {
        document = read_fps_scene(
            context.files, file, [&](const Located& mesh) { return models.fault_of(mesh); }, text,
            context.out);
    } else {
        text = context.files.read_text(context.files.locate("", file), kMaxTextBytes, "the scene",
                                       {.file = file}, context.out);
        if (text) document = parse_scene(*text, context.out);
    }
    if (!document || !text) return std::nullopt;
    return Lowering(context, models, *std::move(document),
                    std::make_shared<const TextFile>(*std::move(text)))
        .run();
}

} // namespace levelcook
