#include "cooker/reports/indexed_triangles.hpp"

#include "validator/base/weld.hpp"

#include <levelpack/math.hpp>

#include <bit>

namespace levelcook {

using namespace levelpack;

IndexedTriangles index_triangles(std::span<const Triangle> triangles) {
    Welder welder(3 * triangles.size());
    const auto index_of = [&](Vec3 corner) {
        return welder.add(std::bit_cast<Welder::Key>(corner));
    };

    IndexedTriangles indexed;
    for (const auto& [a, b, c] : triangles)
        indexed.triangles.push_back({index_of(a), index_of(b), index_of(c)});
    for (const Welder::Key& key : welder.keys())
        indexed.vertices.push_back(std::bit_cast<Vec3>(key));
    return indexed;
}

} // namespace levelcook
