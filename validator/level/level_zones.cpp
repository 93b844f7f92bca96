#include "validator/level/level_zones.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/wording.hpp"
#include "validator/import/model.hpp"
#include "validator/level/assembly.hpp"
#include "validator/level/level_metadata.hpp"
#include "validator/level/level_source.hpp"
#include "validator/level/roles.hpp"

#include <levelpack/contents.hpp>
#include <levelpack/math.hpp>

#include <fmt/core.h>

#include <cstddef>
#include <map>
#include <string>
#include <string_view>

namespace levelcook {

using namespace levelpack;

namespace {

/// By the node that owns each zone, and in that node's own space.
std::map<std::size_t, Bounds> measure_zones(const LevelSource& level) {
    const Model& model = *level.model;

    std::map<std::size_t, Bounds> boxes;
    for (std::size_t index = 0; index < model.nodes.size(); ++index) {
        const auto [role, owner] = level.roles[index];
        if (role != Role::zone) continue;

        Bounds& box = boxes[owner]; // even without a mesh, so that it is reported
        const ModelNode& node = model.nodes[index];
        if (node.mesh < 0) continue;

        const Matrix into_owner = inverse(model.nodes[owner].world);
        for (const Matrix& placement : node.placements())
            box.add(transformed(into_owner * placement, level.mesh_bounds_of(node)));
    }
    return boxes;
}

} // namespace

std::vector<AssembledZone> assemble_zones(const LevelSource& level, Diagnostics& out) {
    const Model& model = *level.model;
    const NamedEntries& defined = level.metadata.zones;

    std::vector<AssembledZone> zones;
    for (const auto& [owner, box] : measure_zones(level)) {
        const ModelNode& node = model.nodes[owner];
        const std::string_view name = subject_of(node.name);
        if (!defined.has(name)) {
            out.add(Code::zone_undefined, model.at(node),
                    fmt::format("{} needs an entry {} in \"zones\"", quote(node.name), quote(name)),
                    out.suggest(name, defined.names(), "add it to level_metadata.json"));
        }

        // It takes the cube from -1 to 1 to the zone.
        const Vec3d center = box.center().as<double>();
        const Vec3d half_extents = box.size().as<double>() / 2;
        const Matrix transform = node.world * translation(center) * scaling(half_extents);

        const bool has_volume = !box.empty() && is_finite(inverse(transform));
        if (!has_volume) {
            out.add(Code::zone_empty, model.at(node),
                    quote(node.name) + " has no volume, so nothing is ever inside it",
                    "use a cube, since an Empty or a plane has no inside");
            continue;
        }
        zones.push_back({.name = std::string(name),
                         .node = static_cast<int>(owner),
                         .shape = Zone::Shape::box,
                         .transform = transform});
    }
    return zones;
}

} // namespace levelcook
