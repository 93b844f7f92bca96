// Falls without end. One is a gap if the level surrounds it, and an open edge if not.

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/wording.hpp"
#include "validator/playtest/findings/clusters.hpp"
#include "validator/playtest/findings/findings.hpp"
#include "validator/playtest/moves/flight.hpp"
#include "validator/playtest/stage/box_index.hpp"
#include "validator/playtest/stage/lattice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <utility>

namespace levelcook {

using namespace levelpack;

namespace {

/// In radii. Falls that lie closer are one finding.
constexpr float kTogether = 3;
/// Metres across. A gap that is smaller is shown at its middle, and a larger one at its rim.
constexpr float kSmallGap = 12;

struct Fall {
    StepId step = kNone;
    Vec3 point;
    std::size_t piece = 0;
};

/// Maps the emptiness under the level, in connected pieces. Each storey has its own: what is a hole
/// in one floor may be beside the outer edge of the floor below.
class Voids {
public:
    static constexpr std::size_t kOutside = 0;

    explicit Voids(const Stage& stage)
        : frame_(stage.frame), storey_height_(stage.body.height / 2), bottom_(stage.bottom()) {}

    /// `kOutside`, or the number of a hole.
    std::size_t piece_at(Vec3 fall) {
        storey_ = lattice_index(fall.z, storey_height_);
        const Cell start = frame_.cell_of(fall);
        if (const auto known = piece_of_.find(key_of(start)); known != piece_of_.end())
            return known->second;

        const std::size_t fresh = ++count_;
        std::size_t piece = fresh;
        std::vector<Cell> seen{start};
        piece_of_[key_of(start)] = fresh;
        for (std::size_t i = 0; i < seen.size() && piece == fresh; ++i) {
            const Cell cell = seen[i];
            const bool looks_out = i % kCellsBetweenLooks == 0 && has_a_view_out(cell);
            if (looks_out || seen.size() > kLargestHole) piece = kOutside;
            for (const Cell side : kSides) {
                const Cell next = cell + side;
                if (const auto known = piece_of_.find(key_of(next)); known != piece_of_.end()) {
                    piece = std::min(piece, known->second);
                } else if (piece == fresh && is_empty(next, {})) {
                    piece_of_[key_of(next)] = fresh;
                    seen.push_back(next);
                }
            }
        }
        for (const Cell cell : seen)
            piece_of_[key_of(cell)] = piece;
        return piece;
    }

private:
    // Emptiness this large, or this long, is the edge of the world wherever it lies.
    static constexpr std::size_t kLargestHole = 200'000; // cells: a hectare or two
    static constexpr float kLongestHole = 150;           // metres
    static constexpr std::size_t kCellsBetweenLooks = 8;

    [[nodiscard]] LatticeKey key_of(Cell cell) const { return {cell.x, cell.y, storey_}; }

    /// From the bottom of the world to above the storey, in the cell and for a stretch beyond it.
    [[nodiscard]] bool is_empty(Cell cell, Vec3 stretch) const {
        constexpr float kOverlapping = 0.51F; // of a cell, each way
        const Vec3 half = Vec3{1, 1, 0} * (frame_.cell * kOverlapping);
        const float top = (static_cast<float>(storey_) + 1.5F) * storey_height_;
        Bounds column{frame_.center_of(cell, bottom_) - half, frame_.center_of(cell, top) + half};
        column.add(Bounds{column.min + stretch, column.max + stretch});
        return frame_.is_empty(column);
    }

    [[nodiscard]] bool has_a_view_out(Cell cell) const {
        return std::ranges::any_of(
            kSides, [&](Cell side) { return is_empty(cell, direction_of(side) * kLongestHole); });
    }

    const PlayFrame& frame_;
    float storey_height_;
    float bottom_;
    std::int32_t storey_ = 0; ///< That is being asked about.
    HashMap<LatticeKey, std::size_t> piece_of_;
    std::size_t count_ = 0;
};

bool is_a_flight(const Step& step) {
    return step.kind == Step::Kind::jump || step.kind == Step::Kind::run_off;
}

// A flight that is lost beside an edge that the player can also walk off says nothing new.
std::vector<Fall> falls_of(const Survey& survey) {
    std::vector<Fall> falls;
    std::vector<Fall> flights;
    for (StepId id = 0; id < survey.graph.steps.size(); ++id) {
        const Step& step = survey.graph.steps[id];
        if (step.to != Graph::kLost || !survey.can_be_taken(step)) continue;
        const Vec3 point = step.kind == Step::Kind::glide ? step.aim : step.via;
        (is_a_flight(step) ? flights : falls).push_back({id, point});
    }
    if (flights.empty()) return falls;

    BoxIndex walked_off;
    for (const Fall& fall : falls)
        walked_off.add({fall.point, fall.point});
    const float near = carry_to(survey.stage, 0) + survey.stage.body.height;
    for (const Fall& flight : flights) {
        const Step& step = survey.graph.steps[flight.step];
        Bounds way{step.start, step.start};
        way.add(flight.point);
        way.add(at_height(step.end, step.start.z));
        way.min.z = survey.stage.bottom();
        if (walked_off.overlapping(grown(way, near)).empty()) falls.push_back(flight);
    }
    return falls;
}

std::vector<Vec3> points_of(std::span<const Fall> falls) {
    std::vector<Vec3> points;
    for (const Fall& fall : falls)
        points.push_back(fall.point);
    return points;
}

/// Joins those that are long for the break between them, as a rim is that is too steep in places.
/// Two gates in one wall stay apart.
void join_long_edges(std::vector<std::vector<std::size_t>>& edges, std::span<const Vec3> points,
                     float longest_break) {
    std::vector<std::vector<std::size_t>> joined;
    std::vector<std::size_t> members;
    std::vector<Vec3> places;
    for (std::vector<std::size_t>& edge : edges) {
        Bounds box;
        for (const std::size_t member : edge)
            box.add(points[member]);
        if (length(flat(box.size())) < longest_break) {
            joined.push_back(std::move(edge));
            continue;
        }
        for (const std::size_t member : edge) {
            members.push_back(member);
            places.push_back(points[member]);
        }
    }

    for (std::vector<std::size_t>& edge : cluster(places, longest_break)) {
        for (std::size_t& index : edge)
            index = members[index];
        std::ranges::sort(edge);
        joined.push_back(std::move(edge));
    }
    edges = std::move(joined);
}

/// In the order in which the search came to them.
std::vector<std::vector<Fall>> open_edges_among(std::span<const Fall> falls, float together) {
    const std::vector<Vec3> points = points_of(falls);
    std::vector<std::vector<std::size_t>> clusters = cluster(points, together);
    for (const float times : {2.0F, 5.0F})
        join_long_edges(clusters, points, times * together);
    std::ranges::sort(clusters);
    std::vector<std::vector<Fall>> edges;
    for (const std::vector<std::size_t>& members : clusters) {
        std::vector<Fall>& edge = edges.emplace_back();
        for (const std::size_t member : members)
            edge.push_back(falls[member]);
    }
    return edges;
}

// A hole barely wider than the body has no empty cell to join its falls, a shaft may go through
// many storeys, and the two sides of a chasm are far apart.
std::vector<std::vector<Fall>> gaps_among(std::span<const Fall> falls, float together) {
    std::vector<Vec3> from_above = points_of(falls);
    std::ranges::transform(from_above, from_above.begin(), flat);

    std::vector<std::vector<Fall>> gaps;
    std::map<std::size_t, std::size_t> gap_of_piece;
    for (const std::vector<std::size_t>& members : cluster(from_above, together)) {
        std::size_t gap = gaps.size();
        for (const std::size_t member : members)
            if (const auto known = gap_of_piece.find(falls[member].piece);
                known != gap_of_piece.end())
                gap = std::min(gap, known->second);
        if (gap == gaps.size()) gaps.emplace_back();
        for (const std::size_t member : members) {
            gaps[gap].push_back(falls[member]);
            gap_of_piece.try_emplace(falls[member].piece, gap);
        }
    }
    return gaps;
}

void report_gap(Survey& survey, std::span<const Fall> falls) {
    const std::vector<Vec3> points = points_of(falls);
    const Fall& central = falls[most_central(points)];
    const Bounds box = bounds_of(points);
    const Vec3 middle = at_height(box.center(), central.point.z);
    const bool has_open_middle =
        length(flat(box.size())) < kSmallGap &&
        !survey.frame.cast(middle + kUp * survey.stage.body.radius, -kUp, kUnlimited);
    survey.report(
        {.code = Code::play_gap,
         .position = has_open_middle ? middle : central.point,
         .message = "the player can fall through a gap in the floor, for ever",
         .help = "close it or wall it off; if it is meant, put a zone with lc_kill under it",
         .last_step = central.step});
}

/// Metres along it, by the cells that it crosses.
float length_of(std::span<const Vec3> points, const Stage& stage) {
    const float stretch = 2 * stage.body.radius;
    HashSet<LatticeKey> crossed;
    for (const Vec3 point : points)
        crossed.insert(lattice_key(flat(point), stretch));
    const Vec3 size = bounds_of(points).size();
    const float across = length(flat(size)) + stretch;
    const float by_cells = static_cast<float>(crossed.size()) * stretch;
    constexpr float kWinding = 1.5F; // a straight line crosses up to 1.41 times its length of cells
    return by_cells > kWinding * across ? std::min(by_cells, 2 * (size.x + size.y)) : across;
}

void report_open_edge(Survey& survey, std::span<const Fall> falls) {
    const std::vector<Vec3> points = points_of(falls);
    const Fall& central = falls[most_central(points)];
    const auto metres =
        static_cast<std::size_t>(std::max(std::round(length_of(points, survey.stage)), 1.0F));
    survey.report(
        {.code = Code::play_open_edge,
         .position = central.point,
         .message =
             "the player can leave the level by its outer edge and fall for ever, along about " +
             count_of(metres, "m", "m"),
         .help =
             R"(wall the edge in, put a zone with lc_kill under it, or accept it with "playtest": {"open_edges": true})",
         .last_step = central.step});
}

} // namespace

void find_falls(Survey& survey) {
    const Stage& stage = survey.stage;
    Voids voids(stage);
    std::vector<Fall> through_gaps;
    std::vector<Fall> over_edges;
    for (Fall fall : falls_of(survey)) {
        fall.piece = voids.piece_at(fall.point);
        const bool is_outside = fall.piece == Voids::kOutside;
        if (is_outside && survey.assembly.play.open_edges) continue;

        const Code code = is_outside ? Code::play_open_edge : Code::play_gap;
        if (!survey.is_accepted(code, fall.point, stage.body.radius + stage.frame.cell))
            (is_outside ? over_edges : through_gaps).push_back(fall);
    }

    const float together = kTogether * stage.body.radius;
    for (const std::vector<Fall>& edge : open_edges_among(over_edges, together))
        report_open_edge(survey, edge);
    for (const std::vector<Fall>& gap : gaps_among(through_gaps, together / 2))
        report_gap(survey, gap);
}

} // namespace levelcook
