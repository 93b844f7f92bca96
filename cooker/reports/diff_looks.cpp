#include "cooker/reports/diff_looks.hpp"

#include "cooker/cache/archive.hpp"
#include "cooker/reports/diff_changes.hpp"
#include "validator/base/digest_value.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace levelcook::diff {

using namespace levelpack;

namespace {

/// By each property's name in a message.
using MaterialParts = std::map<std::string_view, Digest>;

// An index of -1 gives a texture whose id is zero.
Digest digest_of_slot(const Pack& pack, const TextureSlot& slot) {
    const Texture texture = pack.textures()[static_cast<std::size_t>(slot.texture)];
    return digest_of_all(texture.id, slot.uv_set, slot.wrap_u, slot.wrap_v, slot.nearest,
                         slot.uv_transform);
}

MaterialParts parts_of(const Pack& pack, const Material& material) {
    return {
        {"base colour", digest_of_all(material.base_color)},
        {"emission", digest_of_all(material.emissive)},
        {"metalness", digest_of_all(material.metallic)},
        {"roughness", digest_of_all(material.roughness)},
        {"transparency", digest_of_all(material.alpha_mode, material.alpha_cutoff)},
        {"sides", digest_of_all(material.double_sided)},
        {"lighting", digest_of_all(material.unlit)},
        {"base colour texture", digest_of_slot(pack, material.base_color_texture)},
        {"normal map", digest_of_slot(pack, material.normal_texture)},
        {"normal map's strength", digest_of_all(material.normal_scale)},
        {"occlusion's strength", digest_of_all(material.occlusion_strength)},
        {"metal and roughness map", digest_of_slot(pack, material.metallic_roughness_texture)},
        {"occlusion map", digest_of_slot(pack, material.occlusion_texture)},
        {"emission map", digest_of_slot(pack, material.emissive_texture)},
    };
}

/// Props from different files may each have a material of one name.
std::map<std::string_view, std::set<MaterialParts>> materials_by_name(const Pack& pack) {
    std::map<std::string_view, std::set<MaterialParts>> by_name;
    for (const Material& material : pack.materials())
        by_name[material.name].insert(parts_of(pack, material));
    return by_name;
}

void compare_materials(const Pack& before, const Pack& after, Changes& changes) {
    const auto old_materials = materials_by_name(before);
    for (const auto& [name, fresh] : materials_by_name(after)) {
        const auto old = old_materials.find(name);
        if (old == old_materials.end()) continue;

        std::vector<MaterialParts> gone;
        std::vector<MaterialParts> come;
        std::ranges::set_difference(old->second, fresh, std::back_inserter(gone));
        std::ranges::set_difference(fresh, old->second, std::back_inserter(come));

        std::set<std::string_view> differing;
        for (std::size_t i = 0; i < std::min(gone.size(), come.size()); ++i) {
            for (const auto& [part, digest] : come[i]) {
                if (gone[i].at(part) != digest) differing.insert(part);
            }
        }
        if (differing.empty()) continue;
        changes.changed({"material", name},
                        fmt::format("material {} changed its {}", name.empty() ? "(unnamed)" : name,
                                    fmt::join(differing, ", ")));
    }
}

/// By the name of each one's node, or of the nearest above it that has one.
std::map<std::string_view, std::vector<Draw>> draws_by_object(const Pack& pack) {
    std::map<std::string_view, std::vector<Draw>> by_object;
    for (const Draw& draw : pack.draws()) {
        Node node = pack.nodes()[static_cast<std::size_t>(draw.node)];
        while (node.name.empty() && node.parent >= 0)
            node = pack.nodes()[static_cast<std::size_t>(node.parent)];
        by_object[node.name].push_back(draw);
    }
    return by_object;
}

std::multiset<ContentId> meshes_drawn(const Pack& pack, std::span<const Draw> draws) {
    std::multiset<ContentId> meshes;
    for (const Draw& draw : draws)
        meshes.insert(pack.meshes()[draw.mesh].id);
    return meshes;
}

std::set<std::string_view> materials_drawn(const Pack& pack, std::span<const Draw> draws) {
    std::set<std::string_view> names;
    for (const Draw& draw : draws)
        names.insert(draw.material < 0
                         ? "(none)"
                         : pack.materials()[static_cast<std::size_t>(draw.material)].name);
    return names;
}

} // namespace

std::optional<std::string> difference_in_draws(const Pack& before, std::span<const Draw> old_draws,
                                               const Pack& after, std::span<const Draw> new_draws) {
    std::vector<std::string> differences;
    if (meshes_drawn(before, old_draws) != meshes_drawn(after, new_draws))
        differences.emplace_back("its mesh");

    const auto old_materials = materials_drawn(before, old_draws);
    const auto new_materials = materials_drawn(after, new_draws);
    if (old_materials != new_materials && !old_draws.empty() && !new_draws.empty()) {
        differences.push_back(fmt::format("its material, from {} to {}",
                                          fmt::join(old_materials, ", "),
                                          fmt::join(new_materials, ", ")));
    }

    if (differences.empty()) return std::nullopt;
    return fmt::format("{}", fmt::join(differences, " and "));
}

void compare_looks(const Pack& before, const Pack& after, Changes& changes) {
    compare_materials(before, after, changes);

    const auto old_objects = draws_by_object(before);
    for (const auto& [name, draws] : draws_by_object(after)) {
        const auto old = old_objects.find(name);
        if (old == old_objects.end()) continue;
        if (const auto difference = difference_in_draws(before, old->second, after, draws))
            changes.changed({"mesh", name},
                            fmt::format("{} changed {}", name.empty() ? "an unnamed object" : name,
                                        *difference));
    }
}

} // namespace levelcook::diff
