#include "cooker/project/starter_metadata.hpp"

#include "cooker/job/importing.hpp"
#include "validator/base/json_writer.hpp"
#include "validator/level/level.hpp"

namespace levelcook {

using namespace levelpack;

namespace {

struct Names {
    std::set<std::string> colliders, assets, zones, objects;
    bool has_spawn = false;
};

Names names_in(const Model& model) {
    Names names;
    const std::vector<Assignment> roles = assign_roles(model, {kUsualPrefix});
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
        const ModelNode& node = model.nodes[i];
        if (const Data* tag = node.properties.find("metadata");
            tag != nullptr && !tag->text.empty())
            names.objects.insert(tag->text);
        if (roles[i].owner != i) continue;
        if (roles[i].role == Role::collider) names.colliders.insert(node.name);
        if (roles[i].role == Role::instance) names.assets.emplace(subject_of(node.name));
        if (roles[i].role == Role::zone) names.zones.emplace(subject_of(node.name));
        names.has_spawn = names.has_spawn || node.name == kSpawnName;
    }
    // COL_Wall's entry serves COL_Wall.001 too.
    std::erase_if(names.colliders, [&](const std::string& name) {
        return text::base_name(name) != name &&
               names.colliders.contains(std::string(text::base_name(name)));
    });
    return names;
}

// The project's models, by their names without the extension. Of several, the best format wins,
// then the first path.
std::map<std::string, std::pair<std::ptrdiff_t, std::string>> models_under(const fs::path& root) {
    constexpr std::array<std::string_view, 6> kFormats{".glb", ".gltf", ".fbx",
                                                       ".obj", ".dae",  ".bam"};
    std::map<std::string, std::pair<std::ptrdiff_t, std::string>> models;
    std::error_code error;
    for (fs::recursive_directory_iterator
             entry(root, fs::directory_options::skip_permission_denied, error),
         end;
         !error && entry != end; entry.increment(error)) {
        const std::string path = platform::to_utf8(entry->path().lexically_relative(root));
        if (file_name_of(path).starts_with('.') || entry.depth() >= 8)
            entry.disable_recursion_pending();
        const std::pair found(std::ranges::find(kFormats, extension_of(path)) - kFormats.begin(),
                              path);
        if (found.first == std::ssize(kFormats)) continue;
        auto& best =
            models.try_emplace(platform::to_utf8(entry->path().stem()), found).first->second;
        best = std::min(best, found);
    }
    return models;
}

} // namespace

std::optional<StarterMetadata> draft_metadata(const Source& level, Diagnostics& out) {
    SourceFiles files(level.root);
    bool absent = false;
    const auto file = find_level_model(files, level.path, out, absent);
    const auto model = file ? import_file(files, *file, out) : std::nullopt;
    if (!model) return std::nullopt;
    const Names names = names_in(*model);
    const auto models =
        names.assets.empty() ? decltype(models_under({})){} : models_under(level.root);

    StarterMetadata starter;
    JsonWriter json;
    const auto table = [&](std::string_view key, const std::set<std::string>& keys, auto fill) {
        const auto section = json.object(key);
        for (const std::string& name : keys) {
            const auto entry = json.object(name);
            fill(name);
        }
    };
    {
        const auto document = json.object();
        {
            const auto section = json.object("level");
            json.member("name", level.path.empty() ? platform::to_utf8(level.root.filename())
                                                   : std::string(file_name_of(level.path)))
                .member("version", 1);
        }
        json.key("spawn").raw(R"({"offset": [0, 0, 1]})");
        if (names.colliders.empty()) json.key("collision").raw(R"({"use_visible": true})");
        table("collision_surfaces", names.colliders,
              [&](const std::string&) { json.member("surface", "default"); });
        table("surface_types", {"default"}, [&](const std::string&) {
            json.member("footstep_sound", "default").member("footstep_volume", 1.0);
        });
        table("assets", names.assets, [&](const std::string& name) {
            const auto found = models.find(name);
            const std::string path = found != models.end()
                                         ? found->second.second
                                         : fmt::format("assets/models/{}.glb", name);
            json.member("path", path);
            if (found == models.end())
                starter.to_do.push_back(
                    fmt::format("export the prop {} to {}, or change its path in \"assets\"",
                                quote(name), path));
        });
        table("objects", names.objects, [](const std::string&) {});
        table("zones", names.zones, [](const std::string&) {});
    }
    starter.json = json.text();
    starter.summary =
        fmt::format("{}, {}, {} and {}", count_of(names.colliders.size(), "collider"),
                    count_of(names.assets.size(), "asset"),
                    count_of(names.objects.size(), "object"), count_of(names.zones.size(), "zone"));
    if (!names.has_spawn)
        starter.to_do.emplace_back(
            R"(add an Empty named SpawnPoint to the model, or a "position" to "spawn")");
    starter.to_do.emplace_back(
        names.colliders.empty()
            ? "the model has no COL_ objects, so all that is drawn collides; add some for simpler "
              "collision"
            : R"(give each collider a surface in "collision_surfaces", and define it in "surface_types")");
    if (!names.objects.empty() || !names.zones.empty())
        starter.to_do.emplace_back(
            R"(fill in what the entries of "objects" and "zones" mean to your game)");
    return starter;
}

} // namespace levelcook
