#include "cooker/project/starter_metadata.hpp"

#include "cooker/job/importing.hpp"
#include "cooker/job/source.hpp"
#include "cooker/project/model_names.hpp"
#include "runtime-loader/platform/files.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/json_writer.hpp"
#include "validator/base/paths.hpp"
#include "validator/base/source_files.hpp"
#include "validator/base/wording.hpp"
#include "validator/import/model.hpp"
#include "validator/level/assembly.hpp"
#include "validator/level/find_model.hpp"
#include "validator/level/project_config.hpp"
#include "validator/level/roles.hpp"

#include <fmt/format.h>

#include <map>
#include <string_view>

namespace levelcook {

using namespace levelpack;

namespace {

void write_heading(JsonWriter& json, const Source& source) {
    const std::string name = source.path.empty() ? platform::to_utf8(source.root.filename())
                                                 : std::string(file_name_of(source.path));
    {
        const auto level = json.object("level");
        json.member("name", name).member("version", 1);
    }
    json.key("spawn").raw(R"({"offset": [0, 0, 0.1]})");
}

std::string as_json(const Source& level, const ModelNames& names,
                    const std::map<std::string, std::string>& asset_paths) {
    JsonWriter json;
    const auto section = [&](std::string_view key, const NamesInModel& entries, auto fill) {
        const auto scope = json.object(key);
        for (const std::string& name : entries) {
            const auto entry = json.object(name);
            fill(name);
        }
    };
    const auto leave_empty = [](const std::string& /*name*/) {};
    {
        const auto document = json.object();
        write_heading(json, level);
        if (!names.has_collision) json.key("collision").raw(R"({"use_visible": true})");
        section("collision_surfaces", names.colliders,
                [&](const std::string& /*name*/) { json.member("surface", "default"); });
        section("surface_types", names.surfaces, [&](const std::string& name) {
            json.member("footstep_sound", name).member("footstep_volume", 1.0);
        });
        section("assets", names.assets,
                [&](const std::string& name) { json.member("path", asset_paths.at(name)); });
        section("objects", names.objects, leave_empty);
        section("zones", names.zones, leave_empty);
    }
    return json.text();
}

void add_advice(const ModelNames& names, std::vector<std::string>& to_do) {
    if (!names.has_spawn)
        to_do.emplace_back(
            R"(add an Empty (in an OBJ, a small mesh) named SpawnPoint, or a "position" to "spawn")");
    if (!names.has_collision) {
        to_do.emplace_back("the model has no COL_ objects, so all that is drawn collides; add some "
                           "for simpler collision");
    } else if (!names.colliders.empty()) {
        to_do.emplace_back(R"(give each collider a surface in "collision_surfaces", )"
                           R"(and define it in "surface_types")");
    }
    if (!names.objects.empty() || !names.zones.empty())
        to_do.emplace_back(
            R"(fill in what the entries of "objects" and "zones" mean to your game)");
}

} // namespace

std::optional<StarterMetadata> draft_metadata(const Source& level, Diagnostics& out) {
    SourceFiles files(level.root);
    const auto file = find_level_model(files, level.path, out);
    if (!file) return std::nullopt;
    std::optional<Model> model = import_file(files, *file, out);
    if (!model) return std::nullopt;
    settle_group_names(*model, {kUsualPrefix});

    ModelNames names = names_in(*model, kUsualPrefix);
    names.surfaces.emplace(kDefaultSurface);

    // What the project shares is not written again.
    const ProjectConfig config(files, out);
    const auto drop_shared = [&](NamesInModel& list, std::string_view section) {
        if (config.document() == nullptr) return;
        for (const std::string& name : config.document()->root()[section].keys())
            list.erase(name);
    };
    drop_shared(names.assets, "assets");
    drop_shared(names.surfaces, "surface_types");

    StarterMetadata starter;
    starter.json = as_json(level, names, guess_prop_files(names.assets, level.root, starter.to_do));
    starter.summary =
        fmt::format("{}, {}, {} and {}", count_of(names.colliders.size(), "collider"),
                    count_of(names.assets.size(), "asset"),
                    count_of(names.objects.size(), "object"), count_of(names.zones.size(), "zone"));
    add_advice(names, starter.to_do);
    return starter;
}

std::string bare_metadata(const Source& level) {
    JsonWriter json;
    {
        const auto document = json.object();
        write_heading(json, level);
    }
    return json.text();
}

} // namespace levelcook
