#include "cooker/project/model_names.hpp"

#include "runtime-loader/format/text.hpp"
#include "runtime-loader/platform/files.hpp"
#include "validator/base/data.hpp"
#include "validator/base/paths.hpp"
#include "validator/base/wording.hpp"
#include "validator/level/assembly.hpp"
#include "validator/level/markup/model_markup.hpp"
#include "validator/level/roles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <system_error>

namespace levelcook {

using namespace levelpack;
namespace fs = std::filesystem;

namespace {

/// The best first.
constexpr std::array<std::string_view, 7> kPropFormats{".glb", ".gltf", ".fbx",  ".obj",
                                                       ".dae", ".bam",  ".blend"};
/// Folders. The root may be far above the game, and a search of a whole disk would look like a
/// hang.
constexpr int kDeepestSearched = 8;

/// Of several with one name, the lowest is taken.
struct PropFile {
    std::ptrdiff_t format_rank = 0;
    std::string path;

    friend auto operator<=>(const PropFile&, const PropFile&) = default;
};

/// By their names without the extension.
using PropFiles = std::map<std::string, PropFile>;

void add_models_under(const fs::path& root, const std::string& folder, int depth,
                      PropFiles& models) {
    std::error_code ignored;
    for (const auto& entry : platform::entries_of(root / platform::from_utf8(folder), ignored)) {
        const std::string name = platform::to_utf8(entry.path.filename());
        const std::string path = path_in(folder, name);
        if (entry.is_folder && !name.starts_with('.') && depth < kDeepestSearched)
            add_models_under(root, path, depth + 1, models);

        const auto format = std::ranges::find(kPropFormats, extension_of(path));
        if (format == kPropFormats.end()) continue;
        const PropFile found{format - kPropFormats.begin(), path};
        PropFile& best =
            models.try_emplace(platform::to_utf8(entry.path.stem()), found).first->second;
        best = std::min(best, found);
    }
}

} // namespace

std::map<std::string, std::string> prop_files_under(const fs::path& root) {
    PropFiles models;
    add_models_under(root, "", 0, models);

    std::map<std::string, std::string> paths;
    for (const auto& [name, model] : models)
        paths[name] = model.path;
    return paths;
}

ModelNames names_in(const Model& model, std::string_view collider_prefix) {
    ModelNames names;
    Markup markup;
    Diagnostics for_the_cook;
    read_material_surfaces(model, markup, for_the_cook);

    const std::vector<Assignment> roles = assign_roles(model, {collider_prefix});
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

        read_own_marks(model, i, /*is_collider=*/false, markup, for_the_cook);
        if (markup.has(static_cast<int>(i), MarkKey::solid)) names.has_collision = true;
        const MarkValue* spawn = markup.find(static_cast<int>(i), MarkKey::spawn);
        if (spawn != nullptr && spawn->words.front() == "default") names.has_spawn = true;

        if (roles[i].owner != i) continue;
        const bool is_marked_solid = roles[i].role == Role::scenery && node.mesh >= 0 &&
                                     marked_solidity(markup, model, i).value_or(false);
        if ((roles[i].role == Role::collider || is_marked_solid) && !is_under_placeholder[i]) {
            names.has_collision = true;
            if (find_upward(markup, model, i, MarkKey::surface) == nullptr)
                names.colliders.insert(node.name);
        }
        if (roles[i].role == Role::instance) names.assets.emplace(subject_of(node.name));
        if (roles[i].role == Role::zone) names.zones.emplace(subject_of(node.name));
        if (node.name == kSpawnName) names.has_spawn = true;
    }
    for (const MarkValue* surface : markup.values_of(MarkKey::surface))
        if (surface->words.front() != kDefaultSurface)
            names.surfaces.insert(surface->words.front());

    // COL_Wall's entry serves COL_Wall.001 too.
    std::erase_if(names.colliders, [&](const std::string& name) {
        const std::string base(text::base_name(name));
        return base != name && names.colliders.contains(base);
    });
    return names;
}

std::map<std::string, std::string> guess_prop_files(const NamesInModel& assets,
                                                    const fs::path& root,
                                                    std::vector<std::string>& to_do) {
    std::map<std::string, std::string> paths;
    if (assets.empty()) return paths;
    const std::map<std::string, std::string> models = prop_files_under(root);
    for (const std::string& name : assets) {
        if (const auto found = models.find(name); found != models.end()) {
            paths[name] = found->second;
            continue;
        }
        paths[name] = fmt::format("assets/models/{}.glb", name);
        to_do.push_back(fmt::format("export the prop {} to {}, or change its path in \"assets\"",
                                    quote(name), paths[name]));
    }
    return paths;
}

} // namespace levelcook
