// Falls without end. One is a gap if the level surrounds it, and the outer edge if not.

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/playtest/findings.hpp"
#include "validator/playtest/play_frame.hpp"
#include "validator/playtest/reach.hpp"

#include <levelpack/collision.hpp>
#include <levelpack/math.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <queue>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

/// Maps the emptiness under the level, in connected pieces.
class Voids {
public:
    static constexpr std::size_t kOutside = 0;

    explicit Voids(const Survey& survey)
        : frame_(survey.frame), headroom_(survey.body().height / 2) {}

    /// `kOutside`, or the number of a hole. The search heads for the nearest edge, so open space is
    /// soon crossed.
    std::size_t classify(Vec3 fall) {
        const Cell start = frame_.cell_of(fall);
        const Cell low = frame_.cell_of(frame_.bounds.min),
                   high = frame_.cell_of(frame_.bounds.max);
        const auto inset = [&](Cell c) {
            return std::min({c.x - low.x, high.x - c.x, c.y - low.y, high.y - c.y});
        };
        if (const auto known = piece_of_.find(start); known != piece_of_.end())
            return known->second;

        const std::size_t fresh = ++count_;
        std::size_t piece = fresh;
        std::vector<Cell> seen{start};
        std::priority_queue<std::pair<std::int32_t, Cell>> open;
        piece_of_[start] = fresh;
        for (open.emplace(0, start); !open.empty() && piece == fresh;) {
            const Cell cell = open.top().second;
            open.pop();
            if (inset(cell) < 0 || seen.size() > kLargestHole) piece = kOutside;
            for (const Cell side : kSides) {
                const Cell next = cell + side;
                if (const auto known = piece_of_.find(next); known != piece_of_.end()) {
                    piece = std::min(piece, known->second);
                } else if (is_empty(next, fall.z)) {
                    piece_of_[next] = fresh;
                    seen.push_back(next);
                    open.emplace(-inset(next), next);
                }
            }
        }
        for (const Cell cell : seen)
            piece_of_[cell] = piece;
        return piece;
    }

private:
    /// In cells: a hectare or two. Emptiness that large is the edge of the world, wherever it lies.
    static constexpr std::size_t kLargestHole = 200'000;

    [[nodiscard]] bool is_empty(Cell cell, float floor) const {
        const float bottom = frame_.bounds.min.z - 1, top = floor + headroom_;
        std::array<Contact, 1> contact;
        const Box column{
            frame_.convert(frame_.center_of(cell, (bottom + top) / 2)),
            frame_.convert(Vec3{frame_.cell * 0.51F, frame_.cell * 0.51F, (top - bottom) / 2})};
        return frame_.collision.overlap_box(column, contact, frame_.mask) == 0;
    }

    const PlayFrame& frame_;
    float headroom_;
    std::unordered_map<Cell, std::size_t, Cell::Hash> piece_of_;
    std::size_t count_ = 0;
};

// The middle of a small hole; for a large or winding one, a point on its rim.
Vec3 position_of_gap(const Survey& survey, std::span<const Vec3> falls) {
    Bounds box;
    for (const Vec3 fall : falls)
        box.add(fall);
    const Vec3 middle = box.center();
    return largest(box.size()) < 12 && !survey.frame.cast(middle + kUp * 0.1F, -kUp, kUnlimited)
               ? middle
               : most_central(falls);
}

} // namespace

void find_gaps(const Survey& survey) {
    Voids voids(survey);
    std::map<std::size_t, std::vector<Vec3>> by_piece;
    const float margin = survey.body().radius + survey.frame.cell;
    for (const Reach::Fall& fall : survey.reach.falls()) {
        if (fall.drop != kUnlimited) continue;
        const std::size_t piece = voids.classify(fall.top);
        if (!survey.is_accepted(piece == Voids::kOutside ? Code::play_open_edge : Code::play_gap,
                                fall.top, margin))
            by_piece[piece].push_back(fall.top);
    }
    std::vector<Vec3> reported;
    for (const auto& [piece, falls] : by_piece) {
        if (piece == Voids::kOutside) {
            if (!survey.assembly.play.open_edges) // the first is the soonest reached
                survey.report(
                    Code::play_open_edge, falls[0],
                    "the player can leave the level by its outer edge and fall for ever",
                    R"(wall the edge in, or accept it with "playtest": {"open_edges": true})");
            continue;
        }
        // A hole barely wider than the body may have no empty cell to join its falls.
        const Vec3 position = position_of_gap(survey, falls);
        if (std::ranges::any_of(reported, [&](Vec3 other) {
                return length(other - position) < 3 * survey.body().radius;
            }))
            continue;
        if (reported.size() <= Diagnostics::kMostOfOneCode) reported.push_back(position);
        survey.report(Code::play_gap, position,
                      "the player can fall through a gap in the floor, for ever",
                      "close it or wall it off; if it is meant, add its area to playtest.accept");
    }
}

} // namespace levelcook
