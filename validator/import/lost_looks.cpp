#include "validator/import/lost_looks.hpp"

#include "validator/base/codes.hpp"
#include "validator/base/wording.hpp"
#include "validator/import/import_context.hpp"
#include "validator/import/model.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

struct LookUsers {
    std::vector<std::string> materials;
    std::set<std::size_t> nodes;
};

void add_lost_uv_maps(ImportContext& context) {
    constexpr int kUvMapsInAPack = 2;
    const std::vector<ModelMaterial>& materials = context.model.materials;
    for (std::size_t i = 0; i < materials.size(); ++i) {
        for (const TextureSlot* slot : slots_of(materials[i].values)) {
            if (slot->texture >= 0 && slot->uv_set >= kUvMapsInAPack)
                context.lost_looks[static_cast<int>(i)].insert("a texture on a third UV map");
        }
    }
}

std::map<int, std::set<std::size_t>> nodes_by_material(const Model& model) {
    std::map<int, std::set<std::size_t>> nodes;
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
        const ModelNode& node = model.nodes[i];
        if (node.mesh < 0) continue;
        for (const Primitive& primitive :
             model.meshes[static_cast<std::size_t>(node.mesh)].primitives)
            nodes[primitive.material].insert(model.nearest_named(i));
    }
    return nodes;
}

void report_losses(const ImportContext& context, const std::set<std::string>& losses,
                   const LookUsers& users) {
    const Model& model = context.model;
    std::vector<std::string> objects;
    objects.reserve(users.nodes.size());
    for (const std::size_t node : users.nodes)
        objects.push_back(model.nodes[node].name);

    const bool is_one = users.materials.size() == 1;
    context.out.add(
        Code::look_not_carried, context.whole().about(objects.front()),
        fmt::format("{} will look different: the {} {} {} what a pack does not hold: {}",
                    quote_list(objects), is_one ? "material" : "materials",
                    quote_list(users.materials), is_one ? "has" : "have", fmt::join(losses, "; ")),
        "bake it into the base colour or the normal map, or set it up in the game");
}

} // namespace

void report_lost_looks(ImportContext& context) {
    add_lost_uv_maps(context);
    if (context.lost_looks.empty()) return;

    const auto nodes = nodes_by_material(context.model);
    std::map<std::set<std::string>, LookUsers> by_losses;
    for (const auto& [material, losses] : context.lost_looks) {
        const auto used_by = nodes.find(material);
        if (losses.empty() || used_by == nodes.end()) continue;

        LookUsers& users = by_losses[losses];
        users.materials.push_back(context.model.materials[static_cast<std::size_t>(material)].name);
        users.nodes.insert(used_by->second.begin(), used_by->second.end());
    }
    for (const auto& [losses, users] : by_losses)
        report_losses(context, losses, users);
}

} // namespace levelcook
