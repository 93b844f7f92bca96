#include "validator/scene_text/fps_profile.hpp"

#include "validator/scene_text/reflected.hpp"

namespace levelcook {

using namespace levelpack;

namespace {

constexpr std::size_t kMaxSpawns = 32;

Code code_of(int rule) { return static_cast<Code>(static_cast<int>(Code::fps_1) + rule - 1); }

bool holds(const Component& component, const RequiredValue& required) {
    const std::string& content = component[required.field].text;
    switch (component.spec->fields[component.index_of(required.field)].type) {
    case FieldType::boolean: return text::parse_bool(content) == text::parse_bool(required.value);
    case FieldType::integer: return text::parse_int(content) == text::parse_int(required.value);
    case FieldType::real:
        return component.number(required.field) == text::parse_float(required.value);
    default: return content == required.value;
    }
}

/// Rules F6 to F20. A field that F5 has refused has no source, and is not judged a second time.
class Rules {
public:
    Rules(const JsonDocument& json, SourceFiles& files, const MeshCheck& check_mesh,
          Diagnostics& out)
        : json_(json), files_(files), check_mesh_(check_mesh), out_(out),
          base_(folder_of(json.file().path())) {
        const bool in_scenes =
            base_.empty() ? files.root().filename() == "Scenes" : file_name_of(base_) == "Scenes";
        if (in_scenes) base_ = base_.empty() ? ".." : std::string(folder_of(base_));
    }

    /// The engine's project root, from ours.
    [[nodiscard]] const std::string& base() const { return base_; }

    void check(std::span<const Entity> entities) {
        for (const Entity& entity : entities) {
            entity_ = &entity;
            check_shape(entity);
            if (const Component* mesh = entity.find("MeshRenderer")) check_mesh(*mesh);
            if (const Component* camera = entity.find("Camera")) check_camera(*camera);
            if (const Component* spawn = entity.find("SpawnPointComponent")) check_spawn(*spawn);
        }
        entity_ = nullptr;
        if (camera_ == nullptr)
            report(20, json_.root()["entities"], "the scene has no camera",
                   "add an entity with a Transform and a Camera");
        if (!has_mesh_)
            report(20, json_.root()["entities"], "the scene has no mesh",
                   "add an entity with a Transform and a MeshRenderer");
    }

private:
    void report(int rule, const Json& where, const std::string& message, std::string help) {
        out_.add(code_of(rule), json_.at(where).about(entity_ != nullptr ? entity_->name : ""),
                 fmt::format("F{}: {}", rule, message), std::move(help));
    }
    [[nodiscard]] std::string label() const { return entity_->label(json_); }

    void check_shape(const Entity& entity) {
        const Json &name = (*entity.source)["name"], &parent = (*entity.source)["parent"];
        const Json& itself = name ? name : *entity.source;
        std::vector<std::string> roles;
        for (const Component& component : entity.components) {
            const std::string_view type = component.spec->name;
            if (type == "MeshRenderer" || type == "Camera" || type == "SpawnPointComponent")
                roles.emplace_back(type);
            else if (type != "Transform")
                report(
                    6, (*component.source)["type"],
                    fmt::format("{} has a {}, which a startup scene may not have", label(), type),
                    "remove it; only Transform, MeshRenderer, Camera and SpawnPointComponent are "
                    "allowed");
        }
        if (entity.find("Transform") == nullptr)
            report(7, itself, label() + " has no Transform", "add one");
        if (name.is_string() && entity.name.empty())
            report(8, name, "an entity has an empty name", "give it a name of its own");
        else if (const auto [first, is_new] = names_.try_emplace(entity.name, &name);
                 name.is_string() && !is_new)
            report(8, name,
                   fmt::format("the name {} is already used on line {}", label(),
                               json_.at(*first->second).line),
                   "rename one of the two");
        if (parent.integer(-1) >= 0)
            report(9, parent, label() + " has a parent",
                   "set \"parent\" to -1, and give it its world transform");
        if (roles.size() != 1)
            report(10, itself,
                   roles.empty() ? label() + " is not a mesh, a camera or a spawn"
                                 : fmt::format("{} has {} at once", label(), quote_list(roles)),
                   "give each entity exactly one of MeshRenderer, Camera and SpawnPointComponent");
    }

    void require_values(int rule, const Component& component,
                        std::span<const RequiredValue> values) {
        const Json* first = nullptr;
        std::string found, fixes;
        for (const RequiredValue& required : values) {
            const Field& field = component[required.field];
            if (field.source == nullptr || holds(component, required)) continue;
            const std::string_view joiner = first == nullptr ? "" : " and ";
            found += fmt::format("{}{} {}", joiner, required.field, json_.describe(*field.source));
            fixes += fmt::format("{}{} to \"{}\"", joiner, required.field, required.value);
            if (first == nullptr) first = field.source;
        }
        if (first != nullptr)
            report(rule, *first,
                   fmt::format("{} has {}, which a startup scene may not have", label(), found),
                   "set " + fixes);
    }

    void check_mesh(const Component& mesh) {
        has_mesh_ = true;
        require_values(11, mesh,
                       std::to_array<RequiredValue>({{"materialPath", ""},
                                                     {"visible", "true"},
                                                     {"castShadows", "true"},
                                                     {"receiveShadows", "true"},
                                                     {"emissive", "0"}}));
        const Field& path = mesh["meshPath"];
        if (path.source == nullptr) return;
        const auto bad = [&](int rule, std::string_view why, std::string help) {
            report(rule, *path.source,
                   fmt::format("the meshPath {} of {} {}", quote(path.text), label(), why),
                   std::move(help));
        };
        const std::string usual = "write it like \"Assets/Models/crate.obj\"";
        if (reserved_shape(path.text))
            return bad(12, "is a built-in primitive", "export the shape as an .obj under Assets/");
        if (path.text.find('\\') != std::string::npos)
            return bad(12, "has a backslash, which only Windows takes", "use forward slashes");
        if (!path.text.starts_with("Assets/")) return bad(12, "does not start with Assets/", usual);
        if (path.text.find("/../") != std::string::npos) return bad(12, "has a '..' in it", usual);
        if (!path.text.ends_with(".obj") || path.text.ends_with("/.obj"))
            return bad(12, "does not end in .obj, in lower case", "export the mesh as OBJ");

        const Located file = files_.locate("", base_.empty() ? path.text : base_ + "/" + path.text);
        if (file.status == Located::Status::wrong_case)
            return bad(12, "is spelt " + quote(file.actual) + " on disk",
                       "make the two match in case");
        if (file.status == Located::Status::outside ||
            (file.is_file() && !base_.empty() && !file.actual.starts_with(base_ + "/")))
            return bad(12, "leads out of the project", "copy the file into Assets/");
        if (!file.is_file())
            return bad(
                12, "names no file",
                fmt::format("the game looks for {}: beside the scene, or beside its Scenes folder",
                            quote(file.path)));
        if (const auto why = check_mesh_(file))
            bad(13, "is not OBJ geometry: " + *why, "export it again");
    }

    void check_upright(int rule) {
        const Component* transform = entity_->find("Transform");
        if (transform == nullptr) return;
        if (const Json* scale = (*transform)["scale"].source;
            scale != nullptr && transform->vector("scale") != Vec3{1, 1, 1})
            report(rule, *scale,
                   fmt::format("{} has the scale {}", label(), json_.describe(*scale)),
                   "set scale to \"1,1,1\"");
        if (const float pitch = transform->vector("rotation").x; std::abs(pitch) > 89)
            report(
                rule, *(*transform)["rotation"].source,
                fmt::format("{} has a pitch of {}, outside -89 to 89", label(),
                            text::shortest(pitch)),
                "change the first number of its rotation; angles do not wrap, so write 350 as -10");
    }

    void check_camera(const Component& camera) {
        if (camera_ != nullptr)
            report(14, (*camera.source)["type"],
                   fmt::format("{} is a second camera, beside {}", label(), camera_->label(json_)),
                   "remove one");
        else
            require_values(14, camera, std::to_array<RequiredValue>({{"isMainCamera", "true"}}));
        if (camera_ == nullptr) camera_ = entity_;
        for (const auto& [field, low, high] :
             {std::tuple("fov", 10.0F, 170.0F), std::tuple("nearPlane", 0.01F, 10.0F),
              std::tuple("farPlane", 100.0F, 10000.0F)})
            if (const Json* value = camera[field].source;
                value != nullptr && (camera.number(field) < low || camera.number(field) > high))
                report(15, *value,
                       fmt::format("the {} of {} is {}", field, label(), json_.describe(*value)),
                       fmt::format("set it from {} to {}", low, high));
        check_upright(16);
    }

    void check_spawn(const Component& spawn) {
        require_values(17, spawn, strict_spawn_values());
        check_upright(18);
        if (++spawns_ == kMaxSpawns + 1)
            report(19, (*spawn.source)["type"], label() + " is the 33rd spawn, and 32 is the most",
                   "remove it and the spawns after it");
    }

    const JsonDocument& json_;
    SourceFiles& files_;
    const MeshCheck& check_mesh_;
    Diagnostics& out_;
    std::string base_;
    const Entity *entity_ = nullptr, *camera_ = nullptr;
    std::map<std::string_view, const Json*> names_;
    std::size_t spawns_ = 0;
    bool has_mesh_ = false;
};

std::optional<std::string> read_bytes(SourceFiles& files, const std::string& path,
                                      Diagnostics& out) {
    const Located file = files.locate("", path);
    const Location where{.file = path};
    if (file.is_link || !file.is_file()) {
        out.add(Code::fps_1, where,
                file.is_link ? "F1: the startup scene is a symbolic link"
                             : "F1: the startup scene is not a regular file",
                "put the file itself there");
        return std::nullopt;
    }
    auto bytes = file.size > kMaxTextBytes
                     ? std::string()
                     : files.read(file, kMaxTextBytes, "the scene", where, out);
    if (!bytes || !bytes->empty()) return bytes;
    out.add(Code::fps_2, where,
            file.size == 0 ? "F2: the startup scene is empty"
                           : "F2: the startup scene is over the limit of 64 MiB",
            file.size == 0 ? "save it again; the game never uses a .bak" : "split it");
    return std::nullopt;
}

} // namespace

std::optional<SceneDocument> read_fps_scene(SourceFiles& files, const std::string& path,
                                            const MeshCheck& check_mesh,
                                            std::optional<TextFile>& text, Diagnostics& out) {
    const std::size_t errors = out.error_count();
    auto bytes = read_bytes(files, path, out);
    if (!bytes) return std::nullopt;
    const auto json =
        JsonDocument::parse(text.emplace(path, *std::move(bytes)), out,
                            {Code::fps_3, Code::fps_3, std::nullopt, kMaxReflectedValues, "F3: "});
    const auto entities = json ? read_entities(*json, Strictness::strict, out) : std::nullopt;
    if (!entities) return std::nullopt;
    Rules rules(*json, files, check_mesh, out);
    rules.check(*entities);
    if (out.error_count() != errors) return std::nullopt;
    SceneDocument document = to_document(*json, *entities, Strictness::strict);
    for (SceneNode& node : document.scene.nodes)
        if (!node.modelPath.empty())
            node.modelPath = files.locate(rules.base(), node.modelPath).path;
    return document;
}

} // namespace levelcook
