#include "validator/level/level_markup.hpp"

#include "validator/base/codes.hpp"
#include "validator/base/data.hpp"
#include "validator/base/wording.hpp"
#include "validator/level/markup/model_markup.hpp"
#include "validator/level/roles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <string>

namespace levelcook {
namespace {

using MarksOfEntries = std::map<const Json*, std::span<const MarkValue>>;

MarksOfEntries read_entries(const LevelMetadata& metadata, Markup& markup, Diagnostics& out) {
    MarksOfEntries marks;
    for (const NamedEntries* section :
         {&metadata.objects, &metadata.zones, &metadata.assets, &metadata.object_types}) {
        for (const Json& entry : section->entries()) {
            if (std::ranges::none_of(entry.members(), may_be_a_mark, &Json::key)) continue;

            const auto locate = [&](std::string_view key) {
                return metadata.document->at(entry[key]).about(entry.key());
            };
            const MarkOwner owner{.subject = fmt::format("{}.{}", section->key(), entry.key()),
                                  .locate = locate};
            marks[&entry] = markup.read(Data::from(entry), owner, out);
        }
    }
    return marks;
}

void warn_of_marks_among_surfaces(const LevelMetadata& metadata, Diagnostics& out) {
    for (const NamedEntries* section : {&metadata.collision_surfaces, &metadata.surface_types}) {
        for (const Json& entry : section->entries()) {
            for (const Json& member : entry.members()) {
                if (!member.key().starts_with(kMarkPrefix)) continue;
                out.add(
                    Code::markup_ignored, metadata.document->at_key(member).about(entry.key()),
                    fmt::format("{} has no effect in \"{}\"", quote(member.key()), section->key()),
                    R"(put it in "objects", under the object's name)");
            }
        }
    }
}

/// What an entry of `objects`, or of `zones`, could be called.
std::set<std::string_view> names_for_entries(const Assembly& assembly, bool of_zones) {
    std::set<std::string_view> names;
    for (const AssembledNode& node : assembly.nodes) {
        const Data* id = node.properties.find(kTagProperty);
        if (!of_zones && id != nullptr) names.insert(id->text);
        if (!of_zones || node.type == "collider") names.insert(node.name);
        if (of_zones && node.type == "zone") names.insert(subject_of(node.name));
    }
    return names;
}

/// Marks that reach no object would be lost in silence.
void check_entries_were_taken(const LevelMetadata& metadata, const Assembly& assembly,
                              const MarksOfEntries& marks, const std::set<const Json*>& taken,
                              Diagnostics& out) {
    for (const NamedEntries* section : {&metadata.objects, &metadata.zones}) {
        const bool of_zones = section == &metadata.zones;
        std::set<std::string_view> names;
        for (const Json& entry : section->entries()) {
            if (!marks.contains(&entry) || marks.at(&entry).empty() || taken.contains(&entry))
                continue;
            if (names.empty()) names = names_for_entries(assembly, of_zones);

            const std::string_view key = entry.key();
            const std::string fault =
                of_zones ? fmt::format("the model has no {}",
                                       quote(fmt::format("{}{}", kZonePrefix, key)))
                         : "no object has that name or 'metadata' property";
            std::string help = out.suggest(key, names, "correct its name, or remove its lc_ keys");
            if (of_zones && key.starts_with(kZonePrefix)) help = did_you_mean(subject_of(key));
            out.add(Code::markup_invalid, metadata.document->at_key(entry).about(key),
                    fmt::format("the marks in {}.{} reach nothing: {}", section->key(), key, fault),
                    help);
        }
    }
}

} // namespace

bool has_marks(const Json& entry) {
    return std::ranges::any_of(
        entry.members(), [](const Json& member) { return member.key().starts_with(kMarkPrefix); });
}

NodeEntries entries_of(const LevelSource& level, const AssembledLevel& assembled, int node) {
    const LevelMetadata& metadata = level.metadata;
    const AssembledNode& object = assembled.assembly.node_at(node);
    const auto entry_in = [](const NamedEntries& section, std::string_view name) {
        const Json& entry = section[section.spelling_of(name)];
        return entry.is_object() ? &entry : nullptr;
    };

    NodeEntries entries;
    const Data* id = object.properties.find(kTagProperty);
    if (id != nullptr && id->is_string())
        entries.own.push_back(entry_in(metadata.objects, id->text));
    if (!object.name.empty()) entries.own.push_back(entry_in(metadata.objects, object.name));
    if (object.type == "zone")
        entries.own.push_back(entry_in(metadata.zones, subject_of(object.name)));
    if (object.type == "collider") entries.own.push_back(entry_in(metadata.zones, object.name));
    std::erase(entries.own, nullptr);

    if (const auto listed = assembled.listed_nodes.find(node);
        listed != assembled.listed_nodes.end()) {
        entries.asset = entry_in(metadata.assets, (*listed->second)["asset"].string());
    } else if (object.type == "instance") {
        entries.asset = entry_in(metadata.assets, subject_of(object.name));
    }

    for (const Json* entry : entries.own)
        if (entries.type.empty()) entries.type = (*entry)["type"].string();
    const Data* own_type = object.properties.find("type");
    if (entries.type.empty() && own_type != nullptr) entries.type = own_type->text;
    if (entries.type.empty() && entries.asset != nullptr)
        entries.type = (*entries.asset)["type"].string();
    entries.type = metadata.object_types.spelling_of(entries.type);
    return entries;
}

void read_level_markup(const LevelSource& level, AssembledLevel& assembled, Diagnostics& out) {
    const Model& model = *level.model;
    Markup& markup = assembled.markup;
    assembled.material_surfaces = read_material_surfaces(model, markup, out);
    const MarksOfEntries marks = read_entries(level.metadata, markup, out);
    warn_of_marks_among_surfaces(level.metadata, out);

    std::set<const Json*> taken;
    for (std::size_t index = 0; index < assembled.assembly.nodes.size(); ++index) {
        const auto node = static_cast<int>(index);
        if (assembled.assembly.nodes[index].is_left_out) continue;
        if (index < model.nodes.size())
            read_own_marks(model, index, level.owns(index, Role::collider), markup, out);
        if (marks.empty()) continue;

        const NodeEntries entries = entries_of(level, assembled, node);
        std::vector<const Json*> layers = entries.own;
        layers.insert(layers.end(), {entries.asset, &level.metadata.object_types[entries.type]});
        for (const Json* entry : layers) {
            const auto found = marks.find(entry);
            if (found == marks.end()) continue;
            markup.give(node, found->second);
            taken.insert(entry);
        }
    }
    if (level.names_known())
        check_entries_were_taken(level.metadata, assembled.assembly, marks, taken, out);
}

} // namespace levelcook
