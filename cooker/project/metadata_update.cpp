#include "cooker/project/metadata_update.hpp"

#include "cooker/job/importing.hpp"
#include "cooker/project/json_insertion.hpp"
#include "cooker/project/model_names.hpp"
#include "runtime-loader/format/text.hpp"
#include "validator/base/disk.hpp"
#include "validator/base/source_files.hpp"
#include "validator/base/wording.hpp"
#include "validator/level/level_source.hpp"
#include "validator/level/project_config.hpp"

#include <fmt/format.h>

#include <string>
#include <string_view>
#include <vector>

namespace levelcook {
namespace {

void note_stale_colliders(const LevelSource& level, std::vector<std::string>& to_do) {
    std::set<std::string_view> names;
    for (const ModelNode& node : level.model->nodes)
        names.insert({node.name, levelpack::text::base_name(node.name)});

    std::vector<std::string> stale;
    for (const Json& entry : level.metadata.collision_surfaces.entries()) {
        const bool is_colliders = entry.key().starts_with(level.metadata.collider_prefix);
        if (is_colliders && !names.contains(entry.key())) stale.emplace_back(entry.key());
    }
    if (!stale.empty())
        to_do.push_back(
            R"(rename or remove what "collision_surfaces" has and the model does not: )" +
            quote_list(stale));
}

} // namespace

std::optional<StarterMetadata> update_metadata(const Source& level, Diagnostics& out) {
    SourceFiles files(level.root);
    const ProjectConfig config(files, out);
    const ReadContext context{.files = files,
                              .out = out,
                              .import_own = import_file,
                              .import_shared = import_file,
                              .config = config.shared_document()};
    const std::optional<LevelSource> source = open_level(context, level.path);
    if (!source || out.has_errors()) return std::nullopt;

    const LevelMetadata& metadata = source->metadata;
    ModelNames names = names_in(*source->model, metadata.collider_prefix);
    const auto drop_known = [](NamesInModel& list, const NamedEntries& section) {
        std::erase_if(
            list, [&](const std::string& name) { return section.has(section.spelling_of(name)); });
    };
    std::erase_if(names.colliders, [&](const std::string& name) {
        return static_cast<bool>(metadata.surface_entry(name));
    });
    drop_known(names.surfaces, metadata.surface_types);
    drop_known(names.assets, metadata.assets);
    drop_known(names.objects, metadata.objects);
    drop_known(names.zones, metadata.zones);

    StarterMetadata update;
    // An entry for a slip would make it a surface.
    std::erase_if(names.surfaces, [&](const std::string& name) {
        const auto meant = out.closest(name, metadata.surface_types.names());
        if (meant) {
            update.to_do.push_back(
                fmt::format("change the lc_surface {} to {}, or add it to \"surface_types\"",
                            quote(name), quote(*meant)));
        }
        return meant.has_value();
    });
    note_stale_colliders(*source, update.to_do);

    const auto paths = guess_prop_files(names.assets, level.root, update.to_do);
    std::vector<NewEntry> entries;
    std::vector<std::string> added;
    const auto add_all = [&](const char* section, const NamesInModel& list, auto value_of) {
        for (const std::string& name : list) {
            entries.push_back({section, json_string(name) + ": " + value_of(name)});
            added.push_back(name);
        }
    };
    const auto empty_object = [](const std::string& /*name*/) { return "{}"; };
    add_all("collision_surfaces", names.colliders,
            [](const std::string& /*name*/) { return R"({"surface": "default"})"; });
    add_all("surface_types", names.surfaces, empty_object);
    add_all("assets", names.assets, [&](const std::string& name) {
        return fmt::format(R"({{"path": {}}})", json_string(paths.at(name)));
    });
    add_all("objects", names.objects, empty_object);
    add_all("zones", names.zones, empty_object);
    if (entries.empty()) return update;

    // It is parsed again, since what it inherits is no part of its text.
    const Located file = files.locate(level.path, kMetadataName);
    const auto bytes = files.read(file, kMaxTextBytes, "the metadata", {.file = file.path}, out);
    const auto written = JsonDocument::parse(metadata.document->file(), out);
    if (!bytes || !written) return std::nullopt;

    update.json = TextFile::encode_like(*bytes, with_entries(*written, entries));
    update.summary = fmt::format("{} ({})", count_of(added.size(), "new entry", "new entries"),
                                 quote_list(added));
    if (!names.colliders.empty())
        update.to_do.emplace_back(R"(give each new collider a surface in "collision_surfaces")");
    if (!names.objects.empty() || !names.zones.empty() || !names.surfaces.empty())
        update.to_do.emplace_back("fill in what the new empty entries mean to your game");
    return update;
}

} // namespace levelcook
