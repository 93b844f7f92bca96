#include "cooker/reports/inspect.hpp"
#include "validator/base/weld.hpp"

#include <map>

namespace levelcook {

using namespace levelpack;

std::string collision_as_obj(const Pack& pack) {
    const Collision collision = pack.collision();
    std::map<std::pair<int, int>, std::vector<Triangle>> objects;
    for (const auto& found : collision.triangles_in(collision.bounds()))
        objects[{found.instance, found.collider}].push_back(found.corners);

    std::string out = "# The baked collision of a levelcook pack. Y is up.\n";
    std::size_t written = 0;
    for (const auto& [id, triangles] : objects) {
        std::string name = text::printable(
            id.first >= 0 ? pack.instances()[static_cast<std::size_t>(id.first)].name
                          : pack.colliders()[static_cast<std::size_t>(id.second)].name);
        if (name.empty() || text::trim(name).ends_with('\\'))
            name += '_'; // a final backslash would join the next line
        Welder welder(3 * triangles.size());
        std::string faces;
        for (const Triangle& triangle : triangles) {
            faces += 'f';
            for (const Vec3 corner : triangle)
                faces += fmt::format(" {}",
                                     written + 1 + welder.add(std::bit_cast<Welder::Key>(corner)));
            faces += '\n';
        }
        out += "o " + name + "\n";
        for (const Welder::Key& key : welder.keys()) {
            const auto p = std::bit_cast<Vec3>(key);
            const Vec3 v = pack.up_axis() == UpAxis::z ? Vec3{p.x, p.z, 0 - p.y} : p;
            out += fmt::format("v {} {} {}\n", v.x, v.y, v.z);
        }
        out += faces;
        written += welder.keys().size();
    }
    return out;
}

} // namespace levelcook
