#include "validator/level/inside_out.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/soup.hpp"

#include <levelpack/math.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <numeric>

namespace levelcook {

using namespace levelpack;

namespace {

/// A share of the cube on a piece's longest side. A two-sided sheet is closed too, and its volume
/// is rounding error of either sign.
constexpr double kLeastInwardVolume = 1e-6;

/// Each inward piece is compared with every closed one, so their number must be bounded.
constexpr std::size_t kMostInwardPieces = 100;

/// The connected pieces of a soup, by union and find. A piece is known by one of its vertices.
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
        while (leader_[vertex] != vertex) {
            leader_[vertex] = leader_[leader_[vertex]]; // halves the path for the next search
            vertex = leader_[vertex];
        }
        return vertex;
    }

private:
    std::vector<std::uint32_t> leader_;
};

struct ClosedPiece {
    double volume = 0; ///< Negative when its faces point inward.
    Bounds bounds;
};
using ClosedPieces = std::map<std::uint32_t, ClosedPiece>;

/// A vertex's number, spread out so that sums of different ones seldom match by chance.
std::uint64_t scrambled(std::uint64_t vertex) {
    constexpr std::uint64_t kGoldenRatio = 0x9E3779B9; // its fraction, in 32 bits
    return (vertex + kGoldenRatio) * (vertex + kGoldenRatio);
}

// In a closed piece each edge is run once in each direction, so at every vertex the next corners
// and the previous ones add up to the same.
std::vector<bool> find_open_pieces(const Soup& soup, Pieces& pieces) {
    std::vector<std::uint64_t> imbalance(soup.vertices.size());
    for (const auto [a, b, c] : soup.triangles) {
        imbalance[a] += scrambled(b) - scrambled(c);
        imbalance[b] += scrambled(c) - scrambled(a);
        imbalance[c] += scrambled(a) - scrambled(b);
    }

    std::vector<bool> is_open(soup.vertices.size());
    for (std::uint32_t vertex = 0; vertex < soup.vertices.size(); ++vertex) {
        if (imbalance[vertex] != 0) is_open[pieces.of(vertex)] = true;
    }
    return is_open;
}

ClosedPieces measure_closed_pieces(const Soup& soup) {
    Pieces pieces(soup);
    const std::vector<bool> is_open = find_open_pieces(soup, pieces);

    ClosedPieces closed;
    for (std::size_t triangle = 0; triangle < soup.triangles.size(); ++triangle) {
        const std::uint32_t leader = pieces.of(soup.triangles[triangle][0]);
        if (is_open[leader]) continue;

        // The signed volume of the tetrahedron between the triangle and a vertex of its piece.
        const Triangled corners = soup.corners(triangle);
        const Vec3d apex = soup.vertices[leader].as<double>();
        ClosedPiece& piece = closed[leader];
        piece.volume += dot(corners[0] - apex, area_normal(corners)) / 6;
        for (const Vec3d corner : corners)
            piece.bounds.add(corner.as<float>());
    }
    return closed;
}

bool faces_inward(const ClosedPiece& piece) {
    return piece.volume < -kLeastInwardVolume * std::pow(largest(piece.bounds.size()), 3);
}

bool is_hollow_in_another(const Bounds& inner, const ClosedPieces& closed) {
    return std::ranges::any_of(closed, [&](const auto& entry) {
        const ClosedPiece& outer = entry.second;
        const bool is_solid = outer.volume > 0;
        return is_solid && outer.bounds.contains(inner.min) && outer.bounds.contains(inner.max);
    });
}

} // namespace

std::vector<Bounds> find_inside_out(const Soup& soup) {
    const ClosedPieces closed = measure_closed_pieces(soup);

    std::vector<Bounds> found;
    std::size_t inward_pieces = 0;
    for (const auto& [leader, piece] : closed) {
        if (!faces_inward(piece)) continue;
        if (!is_hollow_in_another(piece.bounds, closed)) found.push_back(piece.bounds);

        ++inward_pieces;
        if (inward_pieces == kMostInwardPieces) break;
    }
    return found;
}

} // namespace levelcook
