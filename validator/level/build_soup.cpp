#include "validator/level/build_soup.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/soup.hpp"
#include "validator/base/weld.hpp"
#include "validator/import/model.hpp"
#include "validator/level/inside_out.hpp"

#include <levelpack/math.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <utility>

namespace levelcook {

using namespace levelpack;

namespace {

bool has_no_area(Vec3 a, Vec3 b, Vec3 c) {
    return area_normal(Triangled{a.as<double>(), b.as<double>(), c.as<double>()}) == Vec3d{};
}

class SoupBuilder {
public:
    SoupBuilder(std::size_t most_vertices, std::size_t most_triangles) : welder_(most_vertices) {
        built_.soup.triangles.reserve(most_triangles);
    }

    void begin_piece(std::uint32_t piece) {
        Soup& soup = built_.soup;
        const auto next = static_cast<std::uint32_t>(soup.triangles.size());
        if (soup.piece_of(next) != piece) soup.runs.push_back({next, piece});
    }

    void add(const Primitive& primitive, const Matrix& transform) {
        assert(primitive.indices.size() % 3 == 0);
        welded_.assign(primitive.positions.size(), kNotWelded);

        // A mirror turns faces inward, and swapping two corners turns them back.
        const bool mirrors = transform.determinant() < 0;
        const std::size_t second = mirrors ? 2 : 1;
        const std::size_t third = mirrors ? 1 : 2;

        for (std::size_t first = 0; first < primitive.indices.size(); first += 3) {
            const std::uint32_t a = primitive.indices[first];
            const std::uint32_t b = primitive.indices[first + second];
            const std::uint32_t c = primitive.indices[first + third];
            const std::array triangle{weld(primitive, transform, a), weld(primitive, transform, b),
                                      weld(primitive, transform, c)};

            // The transform's rounding can give a sliver of area to a triangle that had none.
            const std::vector<Vec3>& authored = primitive.positions;
            add_triangle(triangle, has_no_area(authored[a], authored[b], authored[c]));
        }
    }

    BuiltSoup finish() && {
        Soup& soup = built_.soup;
        soup.vertices.resize(welder_.keys().size());
        for (std::uint32_t vertex = 0; vertex < soup.vertices.size(); ++vertex)
            soup.vertices[vertex] = position_of(vertex);

        built_.inside_out = find_inside_out(soup);
        return std::move(built_);
    }

private:
    static constexpr std::uint32_t kNotWelded = UINT32_MAX;

    /// The soup's number for a vertex of the primitive.
    std::uint32_t weld(const Primitive& primitive, const Matrix& transform, std::uint32_t vertex) {
        if (welded_[vertex] == kNotWelded) {
            const Vec3d placed = transform.point(primitive.positions[vertex].as<double>());
            // Vertices are compared by their bits, and adding zero turns -0 into 0.
            const Vec3 position = placed.as<float>() + Vec3{};
            welded_[vertex] = welder_.add(std::bit_cast<Welder::Key>(position));
        }
        return welded_[vertex];
    }

    [[nodiscard]] Vec3 position_of(std::uint32_t vertex) const {
        return std::bit_cast<Vec3>(welder_.keys()[vertex]);
    }

    void add_triangle(const std::array<std::uint32_t, 3>& triangle, bool authored_without_area) {
        const Vec3 a = position_of(triangle[0]);
        const Vec3 b = position_of(triangle[1]);
        const Vec3 c = position_of(triangle[2]);
        if (authored_without_area || has_no_area(a, b, c)) {
            if (built_.zero_area == 0) built_.zero_area_near = (a + b + c) / 3;
            ++built_.zero_area;
            return;
        }

        built_.soup.triangles.push_back(triangle);
        for (const Vec3 corner : {a, b, c})
            built_.soup.bounds.add(corner);
    }

    BuiltSoup built_;
    Welder welder_;
    std::vector<std::uint32_t> welded_; ///< For each vertex of the primitive in hand.
};

} // namespace

BuiltSoup build_soup(std::span<const PlacedMesh> meshes) {
    std::size_t most_vertices = 0;
    std::size_t most_triangles = 0;
    for (const PlacedMesh& placed : meshes) {
        assert(placed.mesh != nullptr);
        for (const Primitive& primitive : placed.primitives()) {
            most_vertices += std::min(primitive.positions.size(), primitive.indices.size());
            most_triangles += primitive.indices.size() / 3;
        }
    }

    SoupBuilder builder(most_vertices, most_triangles);
    for (const PlacedMesh& placed : meshes) {
        builder.begin_piece(placed.piece);
        for (const Primitive& primitive : placed.primitives())
            builder.add(primitive, placed.transform);
    }
    return std::move(builder).finish();
}

} // namespace levelcook
