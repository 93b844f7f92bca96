// References between the metadata's sections and the model, in both directions.

#include "runtime-loader/format/text.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/data.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/json.hpp"
#include "validator/base/spelling.hpp"
#include "validator/base/unicode.hpp"
#include "validator/base/wording.hpp"
#include "validator/import/model.hpp"
#include "validator/level/assembly.hpp"
#include "validator/level/level_assembly.hpp"
#include "validator/level/level_markup.hpp"
#include "validator/level/level_metadata.hpp"
#include "validator/level/level_source.hpp"

#include <levelpack/value.hpp>

#include <fmt/format.h>

#include <cassert>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

void note_unused(const LevelMetadata& metadata, const NamedEntries& section, const NameSet& used,
                 std::string_view why, Diagnostics& out) {
    std::vector<std::string> unused;
    for (const std::string& name : section.names()) {
        if (!used.contains(name) && !section[name].is_inherited()) unused.push_back(name);
    }
    if (unused.empty()) return;

    const char* verb = unused.size() == 1 ? "is" : "are";
    out.add(
        Code::entry_unused, metadata.document->at_key(section[unused.front()]),
        fmt::format("{} in \"{}\" {} not used: {}", quote_list(unused), section.key(), verb, why),
        "that is fine if the game looks it up by name");
}

void report_undefined_surface(const LevelMetadata& metadata, std::string_view surface,
                              const std::vector<const Json*>& entries, Diagnostics& out) {
    assert(!entries.empty());
    std::vector<std::string> users;
    users.reserve(entries.size());
    for (const Json* entry : entries)
        users.emplace_back(entry->key());

    const Json& first = *entries.front();
    const char* verb = users.size() == 1 ? "uses" : "use";
    const Location where = metadata.document->at(first["surface"]).about(first.key());
    out.add(Code::surface_undefined, where,
            fmt::format("{} {} the surface {}, which is not in \"surface_types\"",
                        quote_list(users), verb, quote(surface)),
            out.advise(surface, metadata.surface_types.names(), respelling_value(where, "surface"),
                       {fmt::format(R"(add "{}": {{}} to "surface_types")", surface),
                        add_entry(metadata.file(), "surface_types", surface)}));
}

/// Returns the types that they use, or were meant to.
NameSet check_marked_surfaces(const LevelMetadata& metadata, const AssembledLevel& assembled,
                              Diagnostics& out) {
    std::vector<const MarkValue*> values = assembled.markup.values_of(MarkKey::surface);
    for (const MarkValue& value : assembled.surfaces_in_props)
        values.push_back(&value);

    NameSet used;
    for (const MarkValue* value : values) {
        const std::string_view surface = metadata.surface_types.spelling_of(value->words.front());
        const bool is_first_use = used.emplace(surface).second;
        if (!is_first_use || surface == kDefaultSurface || metadata.surface_types.has(surface))
            continue;

        const std::optional<std::string> meant =
            out.closest(surface, metadata.surface_types.names());
        Advice advice{
            fmt::format(R"(add "{}": {{}} to "surface_types", or run `levelcook init --update`)",
                        surface),
            add_entry(metadata.file(), "surface_types", surface)};
        if (meant) {
            used.insert(*meant);
            advice = {did_you_mean(*meant),
                      respell_value(value->where, name_of(value->key), *meant)};
        }
        out.add(Code::markup_invalid, value->where,
                fmt::format("lc_surface of {} is {}, which is not in \"surface_types\"",
                            quote(value->where.node), quote(surface)),
                advice);
    }
    return used;
}

void check_surface_types(const LevelMetadata& metadata, const AssembledLevel& assembled,
                         Diagnostics& out) {
    NameSet used = check_marked_surfaces(metadata, assembled, out);
    used.emplace(kDefaultSurface);
    std::map<std::string_view, std::vector<const Json*>> undefined;
    for (const NamedEntries* section : {&metadata.collision_surfaces, &metadata.assets}) {
        for (const Json& entry : section->entries()) {
            const std::string_view surface = metadata.surface_of(entry);
            used.emplace(surface);

            const bool is_defined =
                surface == kDefaultSurface || metadata.surface_types.has(surface);
            if (!is_defined) undefined[surface].push_back(&entry);
        }
    }

    for (const auto& [surface, entries] : undefined) {
        // The type that was meant counts as used, so that one cause gives one message.
        if (const auto meant = out.closest(surface, metadata.surface_types.names()))
            used.insert(*meant);
        report_undefined_surface(metadata, surface, entries, out);
    }
    note_unused(metadata, metadata.surface_types, used, "no collider or prop has that surface",
                out);
}

void check_object_types(const LevelSource& level, const AssembledLevel& assembled,
                        Diagnostics& out) {
    const LevelMetadata& metadata = level.metadata;
    NameSet used;
    for (const Json& object : metadata.objects.entries()) {
        const Json& type = object["type"];
        if (!type.is_string()) continue;

        const std::string_view name = metadata.object_types.spelling_of(type.string());
        const bool is_first_use = used.emplace(name).second;
        if (!is_first_use || metadata.object_types.has(name)) continue;

        const Location where = metadata.document->at(type);
        out.add(Code::object_type_undefined, where,
                fmt::format("the object {} has the type {}, which is not in \"object_types\"",
                            quote(object.key()), quote(type.string())),
                out.advise(type.string(), metadata.object_types.names(),
                           respelling_value(where, "type"),
                           {"add it there", add_entry(metadata.file(), "object_types", name)}));
    }
    if (metadata.object_types.entries().empty()) return;

    // Elsewhere a `type` may be the game's own, but a slip there would lose a type's marks.
    std::vector<std::string_view> marked_types;
    for (const Json& type : metadata.object_types.entries())
        if (has_marks(type)) marked_types.push_back(type.key());
    for (int node = 0; node < std::ssize(assembled.assembly.nodes); ++node) {
        const std::string_view type = entries_of(level, assembled, node).type;
        const bool is_first_use = used.emplace(type).second;
        if (!is_first_use || type.empty() || metadata.object_types.has(type)) continue;

        const auto meant = out.closest(type, marked_types);
        if (!meant) continue;
        used.insert(*meant);
        out.add(Code::object_type_undefined, assembled.assembly.locate(node),
                fmt::format("{} has the type {}, which is not in \"object_types\"",
                            quote(assembled.assembly.node_at(node).name), quote(type)),
                did_you_mean(*meant));
    }
    note_unused(metadata, metadata.object_types, used, "no object has that type", out);
}

/// Finds the object whose name differs from a key of the metadata in case alone.
class NamesInAnyCase {
public:
    explicit NamesInAnyCase(const LevelSource& level) : level_(level) {}

    /// `where` is the key's place.
    [[nodiscard]] std::optional<Advice> advice_for(std::string_view key, const Location& where) {
        if (names_.empty()) {
            for (const ModelNode& node : level_.model->nodes) {
                names_.try_emplace(fold_case(text::trim(node.name)), node.name);
                names_.try_emplace(fold_case(text::base_name(node.name)),
                                   text::base_name(node.name));
            }
        }
        const auto found = names_.find(fold_case(key));
        if (found == names_.end() || found->second == key) return std::nullopt;

        const std::string_view name = found->second;
        const std::string fact = "case counts, and the model has " + quote(name);
        if (name.starts_with(level_.metadata.collider_prefix))
            return Advice{fact + ": rename it here to match", respell_key(where, key, name)};
        return Advice{fact + ": rename it to " + quote(key),
                      rename_objects(level_.model->file, {std::string(name)}, key)};
    }

private:
    const LevelSource& level_;
    std::map<std::string, std::string_view>
        names_; ///< By their folded forms. Filled when first needed.
};

/// The entries of `collision_surfaces` against the colliders.
class CollisionSurfacesCheck {
public:
    CollisionSurfacesCheck(const LevelSource& level, const AssembledLevel& assembled,
                           Diagnostics& out)
        : metadata_(level.metadata), assembled_(assembled), out_(out), in_any_case_(level),
          valid_keys_(assembled.collider_names) {
        for (const std::string& name : assembled.collider_names)
            valid_keys_.emplace(text::base_name(name));
        for (const std::string& name : assembled.preview_names)
            previews_.insert({name, std::string(text::base_name(name))});

        for (const ModelNode& node : level.model->nodes) {
            if (metadata_.collision_surfaces.has(node.name)) keys_in_model_.insert(node.name);
        }
        for (const AssembledCollider& collider : assembled.assembly.colliders) {
            const bool is_listed =
                metadata_.surface_entry(collider.name) || collider.surface != kDefaultSurface;
            const bool is_repeated = !unlisted_.empty() && unlisted_.back() == collider.name;
            if (!is_listed && !is_repeated) unlisted_.push_back(collider.name);
        }
    }

    void run() {
        for (const Json& entry : metadata_.collision_surfaces.entries()) {
            if (valid_keys_.contains(entry.key())) continue;
            if (previews_.contains(entry.key())) {
                report_preview(entry);
            } else {
                report_unknown(entry);
            }
        }

        const bool level_has_surfaces = !metadata_.surface_types.entries().empty();
        if (level_has_surfaces && !unlisted_.empty()) report_unlisted();
    }

private:
    /// The collider that an unknown key was probably meant for. That one is then not called
    /// unlisted too, so that one cause gives one message.
    std::optional<std::string> claim_collider(std::string_view key) {
        if (auto meant = out_.closest(key, unlisted_)) {
            std::erase(unlisted_, *meant);
            return meant;
        }
        if (auto meant = out_.closest(key, assembled_.collider_names)) return meant;

        std::string prefixed = metadata_.collider_prefix + std::string(key);
        if (valid_keys_.contains(prefixed)) return prefixed;
        return std::nullopt;
    }

    void report_preview(const Json& entry) {
        out_.add(Code::entry_unused, metadata_.document->at_key(entry),
                 quote(entry.key()) +
                     R"( in "collision_surfaces" is not used: it is only in a prop's preview)",
                 R"(set the prop's "surface" and "mask" in "assets")");
    }

    void report_unknown(const Json& entry) {
        const std::string key(entry.key());
        const bool is_in_model = keys_in_model_.contains(key);
        const std::optional<std::string> meant = claim_collider(key);

        const Location where = metadata_.document->at_key(entry).about(meant.value_or(key));
        Advice advice;
        if (const auto about_case = in_any_case_.advice_for(key, where)) {
            advice = *about_case;
        } else if (meant) {
            advice.help = did_you_mean(*meant);
            if (!metadata_.collision_surfaces.has(*meant))
                advice.fix = respell_key(where, key, *meant);
        } else if (is_in_model) {
            advice.help = "a collider's name starts with " + quote(metadata_.collider_prefix);
        } else {
            advice.help = "remove the entry; or, if the object is hidden or unselected in Blender, "
                          "include it in the export";
        }

        out_.add(Code::surface_unknown_collider, where,
                 fmt::format("\"collision_surfaces\" lists {}, which is not {} the model",
                             quote(key), is_in_model ? "a collider of" : "in"),
                 advice);
    }

    void report_unlisted() {
        const Location whole{.file = assembled_.assembly.file};
        const char* verb = unlisted_.size() == 1 ? "has" : "have";
        out_.add(Code::surface_unset, whole.about(unlisted_.front()),
                 fmt::format("{} {} no surface, so 'default' is used", quote_list(unlisted_), verb),
                 "add an entry to \"collision_surfaces\" to choose one");
    }

    const LevelMetadata& metadata_;
    const AssembledLevel& assembled_;
    Diagnostics& out_;
    NamesInAnyCase in_any_case_;
    NameSet valid_keys_;                ///< Each collider's name, with and without its `.002`.
    NameSet previews_;                  ///< The same, of those in previews.
    NameSet keys_in_model_;             ///< The keys that name an object of any role.
    std::vector<std::string> unlisted_; ///< The colliders that have no entry.
};

void check_zones_named_after_colliders(const LevelSource& level, const NameSet& colliders,
                                       Diagnostics& out) {
    const LevelMetadata& metadata = level.metadata;
    NamesInAnyCase in_any_case(level);
    for (const Json& zone : metadata.zones.entries()) {
        const std::string_view name = zone.key();
        if (!name.starts_with(metadata.collider_prefix) || colliders.contains(name)) continue;

        const Location where = metadata.document->at_key(zone);
        out.add(Code::zone_undefined, where,
                fmt::format("the zone {} is named after a collider that is not in the model, so it "
                            "never applies",
                            quote(name)),
                in_any_case.advice_for(name, where)
                    .value_or(out.advise(name, colliders, respelling_key(where, name),
                                         {"correct its name, or remove it"})));
    }
}

void check_for_misspelt_tag(const Model& model, const ModelNode& node, Diagnostics& out) {
    for (const Data& property : node.properties.children) {
        if (edit_distance(property.key, kTagProperty, 1) > 1) continue;

        out.add(Code::name_near_miss, model.at(node),
                fmt::format("the custom property {} of {} links it to nothing", quote(property.key),
                            quote(node.name)),
                Advice{"rename the property to 'metadata'",
                       respell_key(model.at(node), property.key, kTagProperty)});
    }
}

void check_tags(const LevelSource& level, Diagnostics& out) {
    const Model& model = *level.model;
    const NamedEntries& objects = level.metadata.objects;

    NameSet used;
    for (const ModelNode& node : model.nodes) {
        const Data* tag = node.properties.find(kTagProperty);
        if (tag == nullptr) {
            check_for_misspelt_tag(model, node, out);
            continue;
        }
        if (tag->kind != Value::Kind::string) {
            out.add(Code::object_undefined, model.at(node),
                    "the custom property 'metadata' of " + quote(node.name) + " is not text",
                    "in Blender, set its type to String, and its value to a key of \"objects\"");
            continue;
        }

        const bool is_first_use = used.insert(tag->text).second;
        if (is_first_use && !objects.has(tag->text)) {
            const Location where = model.at(node);
            out.add(Code::object_undefined, where,
                    fmt::format("{} has the metadata {}, which is not in \"objects\"",
                                quote(node.name), quote(tag->text)),
                    out.advise(tag->text, objects.names(), respelling_value(where, kTagProperty),
                               {"add it to level_metadata.json",
                                add_entry(level.metadata.file(), "objects", tag->text)}));
        }
    }

    const char* why = "no object has that 'metadata' property";
    if (used.empty()) {
        why = "no object has a 'metadata' property (Blender's own glTF export needs Include > "
              "Custom Properties ticked)";
    }

    // An entry may also describe the object of its own name. One with marks that reach nothing has
    // been reported.
    for (const ModelNode& node : model.nodes)
        if (objects.has(node.name)) used.insert(node.name);
    for (const Json& entry : objects.entries())
        if (has_marks(entry)) used.emplace(entry.key());
    note_unused(level.metadata, objects, used, why, out);
}

} // namespace

void check_level_references(const LevelSource& level, const AssembledLevel& assembled,
                            Diagnostics& out) {
    const LevelMetadata& metadata = level.metadata;
    check_surface_types(metadata, assembled, out);
    check_object_types(level, assembled, out);
    if (!level.names_known()) return;

    CollisionSurfacesCheck(level, assembled, out).run();
    check_zones_named_after_colliders(level, assembled.collider_names, out);
    check_tags(level, out);
    note_unused(metadata, metadata.assets, assembled.placed_assets, "there is no INST_ placeholder",
                out);
}

} // namespace levelcook
