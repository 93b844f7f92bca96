#include "validator/base/transforms.hpp"
#include "validator/json_schema/schema.hpp"
#include "validator/level/level.hpp"

#include <bit>

namespace levelcook {

using namespace levelpack;

namespace {

AssembledNode node_of(const Level& level, std::size_t index) {
    constexpr std::array<std::string_view, 5> kTypes{"", "collider", "instance", "zone", "spawn"};
    const ModelNode& node = level.model->nodes[index];
    const Assignment assigned = level.roles[index];
    const bool is_marker = assigned.owner == index && assigned.role != Role::scenery;
    Matrix transform = node.world;
    if (node.base) transform.origin = node.base->as<double>();
    const Decomposed parts = decompose(transform, 1);
    return {.name = node.name,
            .type = std::string(is_marker ? kTypes.at(static_cast<std::size_t>(assigned.role))
                                : node.mesh >= 0 ? "mesh"
                                                 : "empty"),
            .parent = node.parent,
            .transform = transform,
            .rotation = quaternion_of(parts.rotation),
            .euler = blender_angles(parts.rotation),
            .scale = parts.scale.as<float>(),
            .properties = node.properties};
}

// What the game shows today when a level has no model.
AssembledNode placeholder_sign() {
    AssembledNode sign{.name = "MissingLevel",
                       .type = "text",
                       .transform = translation({0, 20, 5}) * scaling({2, 2, 2}),
                       .scale = {2, 2, 2}};
    sign.properties.add("text", Data::from(std::string_view("Missing level model")));
    return sign;
}

void make_whole(Data& data) {
    const auto number = std::bit_cast<double>(data.bits);
    if (data.kind == Value::Kind::real && number == std::trunc(number) && std::abs(number) < 1e15) {
        data.kind = Value::Kind::integer;
        data.bits = static_cast<std::uint64_t>(static_cast<std::int64_t>(number));
    }
    for (Data& child : data.children)
        make_whole(child);
}

// In the settings that we define, 1.0 is stored as 1: a game shifts by a mask. The game's own keys
// stay as written.
Data stored_metadata(const Json& root) {
    Data metadata = Data::from(root);
    for (Data& section : metadata.children) {
        if (section.key == "collision" || section.key == "spawn" || section.key == "player" ||
            section.key == "playtest" || section.key == "instances")
            make_whole(section);
        if (section.key != "assets" && section.key != "collision_surfaces") continue;
        for (Data& entry : section.children)
            for (Data& setting : entry.children)
                if (setting.key == "mask" || setting.key == "lods" || setting.key == "scale")
                    make_whole(setting);
    }
    return metadata;
}

std::shared_ptr<const JsonDocument> read_metadata(const ReadContext& context,
                                                  const std::string& folder) {
    const Located file = context.files.locate(folder, kMetadataName);
    if (file.is_absent()) {
        context.out.add(Code::source_not_found, {.file = file.path},
                        "this level has no level_metadata.json",
                        "run `levelcook init` on its folder to write one");
        return nullptr;
    }
    auto text = context.files.read_text(file, kMaxTextBytes, "the metadata", {.file = file.path},
                                        context.out);
    if (!text) return nullptr;
    auto document = JsonDocument::parse(*std::move(text), context.out);
    if (document) check_schema(*document, BuiltInSchema::level_metadata, context.out);
    return document;
}

} // namespace

NamedEntries::NamedEntries(const Json& json) : json_(json), names_(json.keys()) {
    for (const Json& entry : json.members())
        by_name_[entry.key()] = &entry;
}

const Json& NamedEntries::operator[](std::string_view name) const {
    static constexpr Json kAbsent;
    const auto found = by_name_.find(name);
    return found == by_name_.end() ? kAbsent : *found->second;
}

Level::Level(const ReadContext& reading, std::shared_ptr<const JsonDocument> document)
    : context(reading), out(reading.out), metadata(std::move(document)), root(metadata->root()),
      prefix(root["collision"]["node_prefix"].string()),
      collision_surfaces(root["collision_surfaces"]), surface_types(root["surface_types"]),
      assets(root["assets"]), objects(root["objects"]), object_types(root["object_types"]),
      zones(root["zones"]) {
    if (prefix.empty()) prefix = kUsualPrefix;
}

std::uint32_t Level::mask_of(const Json& entry) const {
    return 1U << (entry["mask"].integer(root["collision"]["mask"].integer(1)) & 31);
}

const Json& Level::surface_entry(std::string_view collider) const {
    return collision_surfaces[collision_surfaces.has(collider) ? collider
                                                               : text::base_name(collider)];
}

std::optional<Assembly> read_level(const ReadContext& context, const std::string& folder) {
    const auto metadata = read_metadata(context, folder);
    bool placeholder = false;
    const auto file = find_level_model(context.files, folder, context.out, placeholder);
    std::optional<Model> model =
        file ? context.import_own(context.files, *file, context.out) : std::nullopt;
    if (model) turn_z_up(*model);
    auto bounds = model ? measure_model(*model, context.out) : std::vector<Bounds>();
    if (!metadata || !metadata->root().is_object()) return std::nullopt;

    const bool usable = bounds && (model || placeholder);
    Level level(context, metadata);
    level.names_known = model && usable;
    level.model = std::make_shared<const Model>(level.names_known ? *std::move(model) : Model{});
    level.mesh_bounds = std::move(bounds).value_or(std::vector<Bounds>());
    level.roles = assign_roles(*level.model, {level.prefix});

    Assembly& assembly = level.assembly;
    assembly.placeholder = placeholder;
    assembly.metadata = stored_metadata(level.root);
    assembly.file = level.names_known ? level.model->file : metadata->file().path();
    assembly.play = context.play;
    assembly.play.read(*metadata, level.root, context.out);
    assembly.locate = [model = level.model, metadata](int node) {
        const auto index = static_cast<std::size_t>(node);
        return index < model->nodes.size() ? model->at(model->nodes[index])
                                           : metadata->at(metadata->root()["spawn"]["position"]);
    };
    assembly.nodes.reserve(level.roles.size());
    for (std::size_t index = 0; index < level.roles.size(); ++index)
        assembly.nodes.push_back(node_of(level, index));
    if (placeholder) assembly.nodes.push_back(placeholder_sign());

    check_names(level);
    assembly.play.applies =
        level.names_known && level.root["collision"]["player_physics"].flag(true);
    add_spawn(level);
    add_geometry(level);
    add_props(level);
    add_zones(level);
    check_references(level);
    check_proportions(level);
    return usable ? std::optional(std::move(assembly)) : std::nullopt;
}

} // namespace levelcook
