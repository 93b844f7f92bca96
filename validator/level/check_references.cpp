// References between the metadata's sections and the model, in both directions.

#include "validator/level/level.hpp"

namespace levelcook {

using namespace levelpack;

namespace {

using Names = std::set<std::string, std::less<>>;

void note_unused(Level& level, const NamedEntries& section, std::string_view key, const Names& used,
                 std::string_view why) {
    std::vector<std::string> unused;
    for (const std::string& name : section.names())
        if (!used.contains(name)) unused.push_back(name);
    if (!unused.empty())
        level.out.add(Code::entry_unused, level.metadata->at_key(section[unused[0]]),
                      fmt::format("{} in \"{}\" {} not used: {}", quote_list(unused), key,
                                  unused.size() == 1 ? "is" : "are", why),
                      "that is fine if the game looks it up by name");
}

void check_surfaces(Level& level) {
    Names used{"default"};
    std::map<std::string_view, std::vector<const Json*>> undefined;
    for (const NamedEntries* section : {&level.collision_surfaces, &level.assets}) {
        for (const Json& entry : section->entries()) {
            const std::string_view surface = entry["surface"].string("default");
            used.emplace(surface);
            if (surface != "default" && !level.surface_types.has(surface))
                undefined[surface].push_back(&entry);
        }
    }
    for (const auto& [surface, entries] : undefined) {
        std::vector<std::string> users;
        for (const Json* entry : entries)
            users.emplace_back(entry->key());
        used.insert(level.out.closest(surface, level.surface_types.names())
                        .value_or("default")); // one cause, one message
        level.out.add(
            Code::surface_undefined, level.metadata->at((*entries[0])["surface"]).about(users[0]),
            fmt::format("{} {} the surface {}, which is not in \"surface_types\"",
                        quote_list(users), users.size() == 1 ? "uses" : "use", quote(surface)),
            level.out.suggest(surface, level.surface_types.names(),
                              fmt::format(R"(add "{}": {{}} to "surface_types")", surface)));
    }
    note_unused(level, level.surface_types, "surface_types", used,
                "no collider or prop has that surface");
}

void check_colliders(Level& level) {
    Names known = level.collider_names, scenery;
    for (const std::string& name : level.collider_names)
        known.emplace(text::base_name(name));
    for (const ModelNode& node : level.model->nodes)
        if (level.collision_surfaces.has(node.name)) scenery.insert(node.name);
    std::vector<std::string> unlisted;
    for (const AssembledCollider& collider : level.assembly.colliders)
        if (!level.surface_entry(collider.name)) unlisted.push_back(collider.name);

    for (const Json& entry : level.collision_surfaces.entries()) {
        if (known.contains(entry.key())) continue;
        auto meant = level.out.closest(entry.key(), unlisted);
        if (meant)
            std::erase(unlisted, *meant); // one cause, one message
        else
            meant = level.out.closest(entry.key(), level.collider_names);
        if (!meant && known.contains(level.prefix + std::string(entry.key())))
            meant = level.prefix + std::string(entry.key());
        level.out.add(Code::surface_unknown_collider,
                      level.metadata->at_key(entry).about(meant.value_or(std::string(entry.key()))),
                      fmt::format("\"collision_surfaces\" lists {}, which is not {} the model",
                                  quote(entry.key()),
                                  scenery.contains(entry.key()) ? "a collider of" : "in"),
                      meant ? did_you_mean(*meant)
                      : scenery.contains(entry.key())
                          ? fmt::format("a collider's name starts with {}", quote(level.prefix))
                          : "remove the entry; or, if the object is hidden or unselected in "
                            "Blender, include it in the export");
    }
    if (!unlisted.empty() && !level.surface_types.entries().empty())
        level.out.add(Code::surface_unset, Location{.file = level.assembly.file}.about(unlisted[0]),
                      fmt::format("{} {} no surface, so 'default' is used", quote_list(unlisted),
                                  unlisted.size() == 1 ? "has" : "have"),
                      "add an entry to \"collision_surfaces\" to choose one");
    for (const Json& zone : level.zones.entries())
        if (zone.key().starts_with(level.prefix) && !level.collider_names.contains(zone.key()))
            level.out.add(Code::zone_undefined, level.metadata->at_key(zone),
                          fmt::format("the zone {} is named after a collider that is not in the "
                                      "model, so it never applies",
                                      quote(zone.key())),
                          level.out.suggest(zone.key(), level.collider_names,
                                            "correct its name, or remove it"));
}

void check_tags(Level& level) {
    Names used;
    for (const ModelNode& node : level.model->nodes) {
        const Data* tag = node.properties.find("metadata");
        if (tag == nullptr) {
            for (const Data& property : node.properties.children)
                if (edit_distance(property.key, "metadata", 1) <= 1)
                    level.out.add(Code::name_near_miss, level.model->at(node),
                                  fmt::format("the custom property {} of {} links it to nothing",
                                              quote(property.key), quote(node.name)),
                                  "rename the property to 'metadata'");
        } else if (tag->kind != Value::Kind::string) {
            level.out.add(
                Code::object_undefined, level.model->at(node),
                fmt::format("the custom property 'metadata' of {} is not text", quote(node.name)),
                "in Blender, set its type to String, and its value to a key of \"objects\"");
        } else if (used.insert(tag->text).second && !level.objects.has(tag->text)) {
            level.out.add(Code::object_undefined, level.model->at(node),
                          fmt::format("{} has the metadata {}, which is not in \"objects\"",
                                      quote(node.name), quote(tag->text)),
                          level.out.suggest(tag->text, level.objects.names(),
                                            "add it to level_metadata.json"));
        }
    }
    note_unused(level, level.objects, "objects", used,
                used.empty() ? "no object has a 'metadata' property (tick Include > Custom "
                               "Properties in the glTF export)"
                             : "no object has that 'metadata' property");
}

void check_object_types(Level& level) {
    Names used;
    for (const Json& object : level.objects.entries()) {
        const Json& type = object["type"];
        if (type.is_string() && used.emplace(type.string()).second &&
            !level.object_types.has(type.string()))
            level.out.add(
                Code::object_type_undefined, level.metadata->at(type),
                fmt::format("the object {} has the type {}, which is not in \"object_types\"",
                            quote(object.key()), quote(type.string())),
                level.out.suggest(type.string(), level.object_types.names(), "add it there"));
    }
    note_unused(level, level.object_types, "object_types", used, "no object has that type");
}

} // namespace

void check_references(Level& level) {
    check_surfaces(level);
    check_object_types(level);
    if (!level.names_known) return;
    check_colliders(level);
    check_tags(level);
    note_unused(level, level.assets, "assets", level.placed_assets,
                "there is no INST_ placeholder");
}

} // namespace levelcook
