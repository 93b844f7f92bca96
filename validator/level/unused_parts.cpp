#include "validator/level/unused_parts.hpp"

#include "validator/base/codes.hpp"
#include "validator/base/paths.hpp"
#include "validator/base/wording.hpp"

#include <fmt/format.h>

#include <string>
#include <string_view>
#include <vector>

namespace levelcook {

void note_unused_parts(const Model& model, const UsedParts& used, Diagnostics& out) {
    const auto note = [&](std::string_view thing, const std::vector<std::size_t>& nodes,
                          std::string_view mark) {
        if (nodes.empty()) return;
        std::vector<std::string> names;
        names.reserve(nodes.size());
        for (const std::size_t node : nodes)
            names.push_back(model.nodes[model.nearest_named(node)].name);

        out.add(Code::model_not_carried, {.file = model.file},
                fmt::format("{} has things that a pack does not hold: {} in {}",
                            quote(file_name_of(model.file)), thing, quote_list(names)),
                used.can_be_marked ? std::string(mark) : "load them in the game if you need them");
    };

    std::vector<std::size_t> animated;
    for (const ModelMotion& motion : model.motions)
        if (!used.motions.contains(motion.node)) animated.push_back(motion.node);
    note("an animation", animated,
         "to keep keyframes as a track, mark that very object with lc_moves or lc_door, and give "
         "it no lc_travel. Blender's own glTF export needs Custom Properties ticked");

    std::vector<std::size_t> with_edges;
    for (std::size_t node = 0; node < model.nodes.size(); ++node) {
        const int mesh = model.nodes[node].mesh;
        const bool has_edges =
            mesh >= 0 && !model.meshes[static_cast<std::size_t>(mesh)].edges.empty();
        if (has_edges && !used.edges.contains(node)) with_edges.push_back(node);
    }
    note("lines", with_edges, "to keep them as a path, mark the object with lc_path");

    if (used.fixtures) return;
    std::vector<std::size_t> with_fixture;
    with_fixture.reserve(model.lights.size() + model.cameras.size());
    for (const levelpack::Light& light : model.lights)
        with_fixture.push_back(static_cast<std::size_t>(light.node));
    for (const levelpack::Camera& camera : model.cameras)
        with_fixture.push_back(static_cast<std::size_t>(camera.node));
    note("a light or a camera", with_fixture, "");
}

} // namespace levelcook
