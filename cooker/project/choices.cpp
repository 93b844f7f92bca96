#include "cooker/project/choices.hpp"

#include "cooker/project/discovery.hpp"
#include "cooker/project/model_names.hpp"
#include "validator/base/json.hpp"
#include "validator/base/paths.hpp"
#include "validator/base/source_files.hpp"
#include "validator/level/assembly.hpp"
#include "validator/level/level_metadata.hpp"
#include "validator/level/project_config.hpp"
#include "validator/level/read_context.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <string_view>
#include <utility>

namespace levelcook {
namespace {

LevelMetadata metadata_or_projects(const ReadContext& context, const std::string& folder) {
    if (std::optional<LevelMetadata> own = read_level_metadata(context, folder))
        return *std::move(own);

    auto empty = JsonDocument::parse(TextFile("", "{}"), context.out);
    if (context.config) empty->inherit(context.config, kInheritedSections);
    return LevelMetadata(std::move(empty));
}

std::vector<std::string> starting_with(std::string_view first, std::vector<std::string> names) {
    std::erase(names, first);
    names.emplace(names.begin(), first);
    return names;
}

void add_props(const Source& level, const LevelMetadata& metadata, Choices& choices) {
    std::set<std::string> taken;
    for (const Json& entry : metadata.assets.entries()) {
        const std::string path = follow_reference("", entry["path"].string()).value_or("");
        choices.assets.push_back(
            {std::string(entry.key()), path, scale_of(entry).factors.as<float>()});
        taken.insert(path);
    }

    for (const auto& [name, path] : prop_files_under(level.root)) {
        const bool is_a_level = std::ranges::count(kModelNames, file_name_of(path)) > 0;
        if (!is_a_level && !taken.contains(path) && !metadata.assets.has(name))
            choices.models.push_back({name, path});
    }
}

} // namespace

Choices choices_for(const Source& level) {
    SourceFiles files(level.root);
    Diagnostics unheard;
    const ProjectConfig config(files, unheard);
    const ReadContext context{.files = files,
                              .out = unheard,
                              .import_own = nullptr,
                              .import_shared = nullptr,
                              .config = config.shared_document()};
    const LevelMetadata metadata = metadata_or_projects(context, level.path);

    std::vector<std::string> tags;
    if (context.config) tags = context.config->root()["schemas"]["spawns"].keys();

    Choices choices{.collider_prefix = metadata.collider_prefix,
                    .surfaces = starting_with(kDefaultSurface, metadata.surface_types.names()),
                    .zones = metadata.zones.names(),
                    .objects = metadata.objects.names(),
                    .spawn_tags = starting_with("default", std::move(tags))};
    add_props(level, metadata, choices);
    for (const Source& source : discover({level.root}, level.root, {}).sources)
        choices.levels.push_back(source.label());
    return choices;
}

} // namespace levelcook
