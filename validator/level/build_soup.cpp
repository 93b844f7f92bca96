#include "validator/level/build_soup.hpp"

#include "validator/base/weld.hpp"

#include <numeric>

namespace levelcook {

using namespace levelpack;

namespace {

bool has_no_area(Vec3 a, Vec3 b, Vec3 c) {
    return area_normal(Triangled{a.as<double>(), b.as<double>(), c.as<double>()}) == Vec3d{};
}

class Pieces {
public:
    explicit Pieces(const Soup& soup) : leader_(soup.vertices.size()) {
        std::iota(leader_.begin(), leader_.end(), 0);
        for (const auto [a, b, c] : soup.triangles) {
            const std::uint32_t root = of(a);
            leader_[of(b)] = root;
            leader_[of(c)] = root;
        }
    }

    std::uint32_t of(std::uint32_t vertex) {
        while (leader_[vertex] != vertex)
            vertex = leader_[vertex] = leader_[leader_[vertex]];
        return vertex;
    }

private:
    std::vector<std::uint32_t> leader_;
};

std::vector<Bounds> find_inside_out(const Soup& soup) {
    // In a closed piece each edge is run once in each direction, so at every vertex the numbers of
    // the next corners and of the previous ones add up to the same. Squares make a chance match
    // unlikely.
    std::vector<std::uint64_t> imbalance(soup.vertices.size());
    for (const auto [a, b, c] : soup.triangles) {
        const auto square = [](std::uint64_t index) {
            return (index + 0x9E3779B9) * (index + 0x9E3779B9);
        };
        imbalance[a] += square(b) - square(c);
        imbalance[b] += square(c) - square(a);
        imbalance[c] += square(a) - square(b);
    }
    Pieces pieces(soup);
    std::vector<bool> open(soup.vertices.size());
    for (std::uint32_t v = 0; v < soup.vertices.size(); ++v)
        if (imbalance[v] != 0) open[pieces.of(v)] = true;

    std::map<std::uint32_t, std::pair<double, Bounds>> closed;
    for (std::size_t i = 0; i < soup.triangles.size(); ++i) {
        const std::uint32_t piece = pieces.of(soup.triangles[i][0]);
        if (open[piece]) continue;
        const Triangled t = soup.corners(i);
        auto& [volume, box] = closed[piece];
        volume += dot(t[0] - soup.vertices[piece].as<double>(), area_normal(t)) / 6;
        for (const Vec3d corner : t)
            box.add(corner.as<float>());
    }
    std::vector<Bounds> found;
    std::size_t inward = 0;
    for (const auto& [piece, measured] : closed) {
        const Bounds& box = measured.second;
        if (measured.first >= -1e-6 * std::pow(largest(box.size()), 3)) continue;
        const bool is_hollow = std::ranges::any_of(closed, [&](const auto& other) {
            return other.second.first > 0 && other.second.second.contains(box.min) &&
                   other.second.second.contains(box.max);
        });
        if (!is_hollow) found.push_back(box);
        if (++inward == 100) break;
    }
    return found;
}

} // namespace

BuiltSoup build_soup(std::span<const PlacedMesh> meshes) {
    std::size_t vertex_count = 0, triangle_count = 0;
    for (const PlacedMesh& placed : meshes) {
        for (const Primitive& primitive : placed.mesh->primitives)
            vertex_count += std::min(primitive.positions.size(), primitive.indices.size());
        triangle_count += placed.mesh->triangle_count();
    }
    BuiltSoup built;
    Soup& soup = built.soup;
    soup.triangles.reserve(triangle_count);
    Welder welder(vertex_count);
    const auto position = [&](std::uint32_t index) {
        return std::bit_cast<Vec3>(welder.keys()[index]);
    };
    std::vector<std::uint32_t> welded;
    for (const PlacedMesh& placed : meshes) {
        const std::size_t second =
            placed.transform.determinant() < 0 ? 2 : 1; // a mirror turns faces inward
        for (const Primitive& primitive : placed.mesh->primitives) {
            welded.assign(primitive.positions.size(), UINT32_MAX);
            const auto weld = [&](std::uint32_t v) {
                if (welded[v] == UINT32_MAX) // adding zero turns -0 into 0
                    welded[v] = welder.add(std::bit_cast<Welder::Key>(
                        placed.transform.point(primitive.positions[v].as<double>()).as<float>() +
                        Vec3{}));
                return welded[v];
            };
            for (std::size_t i = 0; i < primitive.indices.size(); i += 3) {
                const std::uint32_t a = primitive.indices[i], b = primitive.indices[i + second],
                                    c = primitive.indices[i + 3 - second];
                const std::array t{weld(a), weld(b), weld(c)};
                const Vec3 p = position(t[0]), q = position(t[1]), r = position(t[2]);
                if (has_no_area(p, q, r) ||
                    has_no_area(primitive.positions[a], primitive.positions[b],
                                primitive.positions[c])) {
                    if (built.zero_area++ == 0) built.zero_area_near = (p + q + r) / 3;
                    continue;
                }
                soup.triangles.push_back(t);
                for (const Vec3 corner : {p, q, r})
                    soup.bounds.add(corner);
            }
        }
    }
    soup.vertices.resize(welder.keys().size());
    for (std::uint32_t v = 0; v < soup.vertices.size(); ++v)
        soup.vertices[v] = position(v);
    built.inside_out = find_inside_out(soup);
    return built;
}

void report_soup(const BuiltSoup& built, std::string_view name, const Location& where,
                 std::optional<Vec3> inhabited, Diagnostics& out) {
    if (built.zero_area > 0)
        out.add(Code::zero_area, where.about(where.node, built.zero_area_near),
                fmt::format("{} has {} near {}, which {} left out", quote(name),
                            count_of(built.zero_area, "zero-area triangle"),
                            coordinates(built.zero_area_near),
                            built.zero_area == 1 ? "was" : "were"),
                built.soup.triangles.empty()
                    ? "it has no other triangles, so it blocks nothing; look for a scale of 0"
                    : "in Edit Mode, use Mesh > Clean Up > Degenerate Dissolve");
    const auto piece = std::ranges::find_if(built.inside_out, [&](const Bounds& box) {
        return !inhabited || !box.contains(*inhabited);
    });
    if (piece != built.inside_out.end())
        out.add(Code::inside_out, where.about(where.node, piece->center()),
                fmt::format("{} is inside out: its faces point inward", quote(name)),
                "in Edit Mode, select all and use Mesh > Normals > Recalculate Outside");
}

} // namespace levelcook
