#include "cooker/project/starter_metadata.hpp"

#include "cooker/job/importing.hpp"
#include "cooker/job/source.hpp"
#include "runtime-loader/format/text.hpp"
#include "runtime-loader/platform/files.hpp"
#include "validator/base/data.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/json_writer.hpp"
#include "validator/base/paths.hpp"
#include "validator/base/source_files.hpp"
#include "validator/base/wording.hpp"
#include "validator/import/model.hpp"
#include "validator/level/find_model.hpp"
#include "validator/level/roles.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <filesystem>
#include <map>
#include <set>
#include <string_view>
#include <system_error>

namespace levelcook {

using namespace levelpack;
namespace fs = std::filesystem;

namespace {

/// The best first.
constexpr std::array<std::string_view, 6> kPropFormats{".glb", ".gltf", ".fbx",
                                                       ".obj", ".dae",  ".bam"};
/// Folders. The root may be far above the game, and a search of a whole disk would look like a
/// hang.
constexpr int kDeepestSearched = 8;

using NameSet = std::set<std::string>;

struct Names {
    NameSet colliders;
    NameSet assets;
    NameSet zones;
    NameSet objects;
    bool has_spawn = false;
};

Names names_in(const Model& model) {
    Names names;
    const std::vector<Assignment> roles = assign_roles(model, {kUsualPrefix});
    std::vector<bool> is_under_placeholder(model.nodes.size()); // most likely as a preview
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
        const ModelNode& node = model.nodes[i];
        if (node.parent >= 0) {
            const auto parent = static_cast<std::size_t>(node.parent);
            is_under_placeholder[i] =
                is_under_placeholder[parent] || roles[parent].role == Role::instance;
        }
        const Data* tag = node.properties.find(kTagProperty);
        if (tag != nullptr && !tag->text.empty()) names.objects.insert(tag->text);

        if (roles[i].owner != i) continue;
        if (roles[i].role == Role::collider && !is_under_placeholder[i])
            names.colliders.insert(node.name);
        if (roles[i].role == Role::instance) names.assets.emplace(subject_of(node.name));
        if (roles[i].role == Role::zone) names.zones.emplace(subject_of(node.name));
        if (node.name == kSpawnName) names.has_spawn = true;
    }
    // COL_Wall's entry serves COL_Wall.001 too.
    std::erase_if(names.colliders, [&](const std::string& name) {
        const std::string base(text::base_name(name));
        return base != name && names.colliders.contains(base);
    });
    return names;
}

/// Of several with one name, the lowest is taken.
struct PropFile {
    std::ptrdiff_t format_rank = 0;
    std::string path;

    friend auto operator<=>(const PropFile&, const PropFile&) = default;
};

/// By their names without the extension.
std::map<std::string, PropFile> models_under(const fs::path& root) {
    std::map<std::string, PropFile> models;
    std::error_code error;
    fs::recursive_directory_iterator entry(root, fs::directory_options::skip_permission_denied,
                                           error);
    for (; !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
        const std::string path = platform::to_utf8(entry->path().lexically_relative(root));
        const bool is_hidden = file_name_of(path).starts_with('.');
        if (is_hidden || entry.depth() >= kDeepestSearched) entry.disable_recursion_pending();

        const auto format = std::ranges::find(kPropFormats, extension_of(path));
        if (format == kPropFormats.end()) continue;
        const PropFile found{format - kPropFormats.begin(), path};
        PropFile& best =
            models.try_emplace(platform::to_utf8(entry->path().stem()), found).first->second;
        best = std::min(best, found);
    }
    return models;
}

/// Guesses the file of each asset, and adds those that it cannot find to `to_do`.
std::map<std::string, std::string> paths_of(const NameSet& assets, const fs::path& root,
                                            std::vector<std::string>& to_do) {
    std::map<std::string, std::string> paths;
    if (assets.empty()) return paths;
    const std::map<std::string, PropFile> models = models_under(root);
    for (const std::string& name : assets) {
        if (const auto found = models.find(name); found != models.end()) {
            paths[name] = found->second.path;
            continue;
        }
        paths[name] = fmt::format("assets/models/{}.glb", name);
        to_do.push_back(fmt::format("export the prop {} to {}, or change its path in \"assets\"",
                                    quote(name), paths[name]));
    }
    return paths;
}

std::string as_json(const std::string& level_name, const Names& names,
                    const std::map<std::string, std::string>& asset_paths) {
    JsonWriter json;
    const auto section = [&](std::string_view key, const NameSet& entries, auto fill) {
        const auto scope = json.object(key);
        for (const std::string& name : entries) {
            const auto entry = json.object(name);
            fill(name);
        }
    };
    const auto leave_empty = [](const std::string& /*name*/) {};
    {
        const auto document = json.object();
        {
            const auto level = json.object("level");
            json.member("name", level_name).member("version", 1);
        }
        json.key("spawn").raw(R"({"offset": [0, 0, 0.1]})");
        if (names.colliders.empty()) json.key("collision").raw(R"({"use_visible": true})");
        section("collision_surfaces", names.colliders,
                [&](const std::string& /*name*/) { json.member("surface", "default"); });
        section("surface_types", {"default"}, [&](const std::string& /*name*/) {
            json.member("footstep_sound", "default").member("footstep_volume", 1.0);
        });
        section("assets", names.assets,
                [&](const std::string& name) { json.member("path", asset_paths.at(name)); });
        section("objects", names.objects, leave_empty);
        section("zones", names.zones, leave_empty);
    }
    return json.text();
}

void add_advice(const Names& names, std::vector<std::string>& to_do) {
    if (!names.has_spawn)
        to_do.emplace_back(
            R"(add an Empty (in an OBJ, a small mesh) named SpawnPoint, or a "position" to "spawn")");
    if (names.colliders.empty()) {
        to_do.emplace_back("the model has no COL_ objects, so all that is drawn collides; add some "
                           "for simpler collision");
    } else {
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

    const Names names = names_in(*model);
    const std::string level_name = level.path.empty() ? platform::to_utf8(level.root.filename())
                                                      : std::string(file_name_of(level.path));
    StarterMetadata starter;
    starter.json = as_json(level_name, names, paths_of(names.assets, level.root, starter.to_do));
    starter.summary =
        fmt::format("{}, {}, {} and {}", count_of(names.colliders.size(), "collider"),
                    count_of(names.assets.size(), "asset"),
                    count_of(names.objects.size(), "object"), count_of(names.zones.size(), "zone"));
    add_advice(names, starter.to_do);
    return starter;
}

} // namespace levelcook
