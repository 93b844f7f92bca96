#include "cooker/reports/export_obj.hpp"

#include "cooker/reports/indexed_triangles.hpp"
#include "runtime-loader/format/axes.hpp"
#include "runtime-loader/format/text.hpp"
#include "validator/level/roles.hpp"

#include <levelpack/collision.hpp>
#include <levelpack/contents.hpp>
#include <levelpack/math.hpp>
#include <levelpack/pack.hpp>

#include <fmt/format.h>

#include <cstddef>
#include <cstdint>
#include <ostream>
#include <string_view>
#include <utility>

namespace levelcook {

using namespace levelpack;

namespace {

/// With a prefix, so that an overlay which is left in the scene does not become part of the level.
std::string name_in_obj(std::string_view object) {
    std::string name = std::string(kOverlayPrefix) + text::printable(object);

    const bool would_join_next_line = text::trim(name).ends_with('\\');
    if (would_join_next_line) name += '_';
    return name;
}

/// So that it lies over its source, whatever axes the pack was given.
Transform to_obj_axes(const Pack& pack) {
    const Transform to_source = format::transposed(pack.from_source());
    if (pack.kind() == PackKind::scene) return to_source;
    return format::from_blender({UpAxis::y, Handedness::right}) * to_source;
}

} // namespace

void write_collision_as_obj(const Pack& pack, std::ostream& out) {
    out << kExportHeading << '\n';

    const Transform change = to_obj_axes(pack);
    const bool mirrors = change.determinant() < 0;
    std::size_t first = 1; // OBJ numbers the vertices of the whole file, from 1
    const auto write_object = [&](ObjectId object, std::string_view name) {
        const IndexedTriangles mesh = index_triangles(pack.collision().triangles(object));
        if (mesh.triangles.empty() || !out) return;

        std::string lines = fmt::format("o {}\n", name_in_obj(name));
        for (const Vec3 vertex : mesh.vertices) {
            const Vec3 point = change.point(vertex);
            lines += fmt::format("v {} {} {}\n", point.x, point.y, point.z);
        }
        for (auto [a, b, c] : mesh.triangles) {
            if (mirrors) std::swap(b, c);
            lines += fmt::format("f {} {} {}\n", first + a, first + b, first + c);
        }
        out << lines;
        first += mesh.vertices.size();
    };

    for (std::size_t i = 0; i < pack.colliders().size(); ++i)
        write_object({.collider = static_cast<std::int32_t>(i)}, pack.colliders()[i].name);
    for (std::size_t i = 0; i < pack.instances().size(); ++i) {
        const Instance instance = pack.instances()[i];
        if (instance.collides)
            write_object({.instance = static_cast<std::int32_t>(i)}, instance.name);
    }
}

} // namespace levelcook
