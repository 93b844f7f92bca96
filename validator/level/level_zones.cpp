#include "validator/level/level_zones.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/wording.hpp"
#include "validator/import/model.hpp"
#include "validator/level/assembly.hpp"
#include "validator/level/fit_box.hpp"
#include "validator/level/level_metadata.hpp"
#include "validator/level/level_source.hpp"
#include "validator/level/roles.hpp"

#include <levelpack/contents.hpp>
#include <levelpack/math.hpp>

#include <fmt/format.h>

#include <cstddef>
#include <map>
#include <string>
#include <string_view>

namespace levelcook {

using namespace levelpack;

namespace {

/// In the space of the node that owns the zone.
struct ZoneMeshes {
    Bounds box;
    std::vector<Triangled> triangles;

    void add(const ModelMesh& mesh, const Bounds& bounds, const Matrix& transform) {
        box.add(transformed(transform, bounds));
        for (const Primitive& primitive : mesh.primitives) {
            const auto corner = [&](std::size_t i) {
                return transform.point(primitive.positions[primitive.indices[i]].as<double>());
            };
            for (std::size_t i = 0; i < primitive.indices.size(); i += 3)
                triangles.push_back({corner(i), corner(i + 1), corner(i + 2)});
        }
    }
};

/// By the node that owns each zone.
std::map<std::size_t, ZoneMeshes> gather_zones(const LevelSource& level) {
    const Model& model = *level.model;

    std::map<std::size_t, ZoneMeshes> zones;
    for (std::size_t index = 0; index < model.nodes.size(); ++index) {
        const auto [role, owner] = level.roles[index];
        if (role != Role::zone) continue;

        ZoneMeshes& zone = zones[owner]; // even without a mesh, so that it is reported
        const ModelNode& node = model.nodes[index];
        if (node.mesh < 0) continue;

        const Matrix into_owner = inverse(model.nodes[owner].world);
        for (const Matrix& placement : node.placements())
            zone.add(level.mesh_of(node), level.mesh_bounds_of(node), into_owner * placement);
    }
    return zones;
}

} // namespace

std::vector<AssembledZone> assemble_zones(const LevelSource& level, const Markup& markup,
                                          Diagnostics& out) {
    const Model& model = *level.model;
    const NamedEntries& defined = level.metadata.zones;

    std::vector<AssembledZone> zones;
    for (const auto& [owner, meshes] : gather_zones(level)) {
        const ModelNode& node = model.nodes[owner];
        const std::string_view name = subject_of(node.name);
        if (!defined.has(name) && !markup.is_marked(static_cast<int>(owner))) {
            const auto rename = [&](const std::string& zone) {
                return rename_objects(model.file, {node.name}, std::string(kZonePrefix) + zone);
            };
            const Advice add_it{"add it to level_metadata.json",
                                add_entry(level.metadata.file(), "zones", name)};
            out.add(Code::zone_undefined, model.at(node),
                    fmt::format("{} needs an entry {} in \"zones\"", quote(node.name), quote(name)),
                    out.advise(name, defined.names(), rename, add_it));
        }

        // It takes the cube from -1 to 1 to the zone.
        const Matrix transform = node.world * fit_box(meshes.triangles, meshes.box);
        const bool has_volume = !meshes.box.empty() && is_finite(inverse(transform));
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
