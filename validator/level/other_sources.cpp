#include "validator/level/other_sources.hpp"

#include "runtime-loader/format/text.hpp"
#include "validator/base/paths.hpp"
#include "validator/base/unicode.hpp"
#include "validator/base/wording.hpp"
#include "validator/level/level_assembly.hpp"
#include "validator/level/level_source.hpp"
#include "validator/level/project_config.hpp"
#include "validator/level/roles.hpp"
#include "validator/level/scene_assembly.hpp"

#include <algorithm>
#include <array>

namespace levelcook {
namespace {

constexpr std::array<std::string_view, 3> kSceneExtensions{".sparkscene", ".scene", ".json"};

bool is_scene_file(std::string_view path) {
    return std::ranges::find(kSceneExtensions, extension_of(path)) != kSceneExtensions.end() &&
           file_name_of(path) != kMetadataName && path != kConfigName;
}

/// With its nodes and spawns, and no more.
std::optional<Assembly> outline_of(const ReadContext& context, const OtherSource& other) {
    if (!other.is_level) {
        SceneModels models(context);
        const std::optional<SceneSource> scene = open_scene(context, other.path, models);
        if (!scene) return std::nullopt;
        return outline_scene(*scene, context.out).assembly;
    }

    const std::optional<LevelSource> level = open_level(context, other.path);
    if (!level || !level->names_known()) return std::nullopt;
    return outline_level(*level, context.out).assembly;
}

} // namespace

std::string OtherSource::pack_name() const {
    return is_level ? path : path.substr(0, path.size() - extension_of(path).size());
}

std::vector<std::string> OtherSources::places_of(std::string_view written) const {
    std::vector<std::string> places;
    for (const std::string_view from : {std::string_view(), folder_of(source_)}) {
        if (auto path = follow_reference(from, levelpack::text::trim(written)))
            places.push_back(*std::move(path));
    }
    return places;
}

bool OtherSources::is_excluded(const std::string& path) {
    return project_config_of(context_.files).excludes(path);
}

std::optional<OtherSource> OtherSources::source_at(const std::string& path) {
    if (context_.files.locate(path, kMetadataName).is_file()) return OtherSource{path, true};
    if (is_scene_file(path) && context_.files.locate("", path).is_file())
        return OtherSource{path, false};
    return std::nullopt;
}

std::optional<OtherSource> OtherSources::find(std::string_view written) {
    for (const std::string& path : places_of(written)) {
        std::optional<OtherSource> found = source_at(path);
        // A scene may be named as its pack is, with no extension.
        for (const std::string_view extension : kSceneExtensions)
            if (!found) found = source_at(path + std::string(extension));
        if (found && !is_excluded(found->path)) return found;
    }
    return std::nullopt;
}

OtherSources::Hint OtherSources::hint_for(std::string_view written) {
    std::vector<std::string> folders{std::string(folder_of(source_))};
    for (const std::string& path : places_of(written)) {
        if (source_at(path)) return {"\"exclude\" in levelcook.json keeps it from being cooked"};
        folders.emplace_back(folder_of(path));
    }

    std::map<std::string, std::string> path_of_name;
    std::vector<std::string> names;
    for (const std::string& folder : folders) {
        for (const std::string& name : context_.files.list(folder)) {
            const std::string path = path_in(folder, name);
            if (source_at(path) && path_of_name.try_emplace(name, path).second)
                names.push_back(name);
        }
    }

    const std::string_view last_name = written.substr(written.find_last_of("/\\") + 1);
    const auto meant = context_.out.closest(last_name.substr(0, last_name.rfind(".lpak")), names);
    if (meant) return {did_you_mean(path_of_name[*meant]), path_of_name[*meant]};
    return {"write its folder from the project root, like " +
            quote(source_.empty() ? "levels/crypt" : source_)};
}

const std::optional<OtherSources::Spawns>& OtherSources::spawns_of(const OtherSource& other) {
    const auto [entry, is_new] = spawns_.try_emplace(other.path);
    if (!is_new) return entry->second;

    Diagnostics its_own;
    const ReadContext quiet{.files = context_.files,
                            .out = its_own,
                            .import_own = context_.import_own,
                            .import_shared = context_.import_shared,
                            .profile = Profile::general,
                            .config = context_.config};
    const std::optional<Assembly> assembly = outline_of(quiet, other);
    if (!assembly) {
        for (const Diagnostic& each : its_own.sorted())
            if (is_never_the_sources_fault(each.code)) context_.out.add(each);
        return entry->second;
    }

    Spawns& spawns = entry->second.emplace();
    for (const AssembledSpawn& spawn : assembly->spawns) {
        spawns[composed_form(spawn.name)] = spawn.name;
        const Data* id =
            spawn.node >= 0 ? assembly->node_at(spawn.node).properties.find(kTagProperty) : nullptr;
        if (id != nullptr && !id->text.empty())
            spawns.try_emplace(composed_form(id->text), spawn.name);
    }
    return entry->second;
}

} // namespace levelcook
