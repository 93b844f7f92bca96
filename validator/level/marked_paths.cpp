#include "validator/level/marked_paths.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/wording.hpp"
#include "validator/level/marked_meanings.hpp"
#include "validator/level/range_check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <utility>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

/// Edges, joined where their ends are equal. Points are numbered as they first come.
class EdgeGraph {
public:
    void add(Vec3 from, Vec3 to) {
        const std::size_t a = number_of(from);
        const std::size_t b = number_of(to);
        const bool is_new = a != b && edges_.emplace(std::min(a, b), std::max(a, b)).second;
        if (!is_new) return;
        neighbours_[a].push_back(b);
        neighbours_[b].push_back(a);
    }

    [[nodiscard]] bool empty() const { return edges_.empty(); }

    [[nodiscard]] std::optional<Vec3> find_fork() const {
        for (std::size_t point = 0; point < points_.size(); ++point)
            if (neighbours_[point].size() > 2) return points_[point];
        return std::nullopt;
    }

    /// From the end that came first. A loop ends with its first point again. It has no fork.
    [[nodiscard]] std::vector<Vec3> walk() const {
        const auto has_neighbours = [](std::size_t count) {
            return [count](const std::vector<std::size_t>& list) { return list.size() == count; };
        };
        auto first = std::ranges::find_if(neighbours_, has_neighbours(1));
        if (first == neighbours_.end())
            first = std::ranges::find_if(neighbours_, has_neighbours(2));

        const auto start = static_cast<std::size_t>(first - neighbours_.begin());
        std::vector<Vec3> line{points_[start]};
        for (std::size_t last = start, point = first->front();;) {
            line.push_back(points_[point]);
            const std::vector<std::size_t>& next = neighbours_[point];
            if (point == start || next.size() == 1) return line;
            last = std::exchange(point, next[0] == last ? next[1] : next[0]);
        }
    }

    [[nodiscard]] bool is_covered_by(const std::vector<Vec3>& line) const {
        return line.size() == edges_.size() + 1;
    }

private:
    std::size_t number_of(Vec3 point) {
        const auto [entry, is_new] =
            numbers_.try_emplace({point.x, point.y, point.z}, points_.size());
        if (is_new) {
            points_.push_back(point);
            neighbours_.emplace_back();
        }
        return entry->second;
    }

    std::map<std::array<float, 3>, std::size_t> numbers_;
    std::vector<Vec3> points_;
    std::vector<std::vector<std::size_t>> neighbours_;
    std::set<std::pair<std::size_t, std::size_t>> edges_;
};

/// Empty after a report. `meshes` are nodes of the model.
std::vector<Vec3> line_of_edges(const Model& model, const std::vector<std::size_t>& meshes,
                                const Location& where, Diagnostics& out) {
    EdgeGraph graph;
    RangeCheck range(out);
    for (const std::size_t index : meshes) {
        const ModelNode& node = model.nodes[index];
        for (const auto& [from, to] : model.meshes[static_cast<std::size_t>(node.mesh)].edges) {
            for (const Vec3 end : {from, to}) {
                const Matrix place = node.world * translation(end.as<double>());
                if (!range.check(place, {}, [&] { return where; })) return {};
            }
            graph.add(node.world.point(from.as<double>()).as<float>(),
                      node.world.point(to.as<double>()).as<float>());
        }
    }

    const auto refuse = [&](const Location& place, std::string_view problem, std::string help) {
        out.add(Code::markup_invalid, place,
                fmt::format("{} is marked lc_path, but {}", quote(where.node), problem),
                std::move(help));
        return std::vector<Vec3>();
    };
    if (graph.empty()) {
        return refuse(
            where, "it has no loose edges",
            "put it on a curve or a line of edges, or give it a list of points. Blender's "
            "own glTF export needs Loose Edges ticked, and a curve with no bevel");
    }
    if (const std::optional<Vec3> fork = graph.find_fork()) {
        return refuse(where.about(where.node, fork), "it forks at " + coordinates(*fork),
                      "make each branch an object of its own");
    }
    std::vector<Vec3> line = graph.walk();
    if (graph.is_covered_by(line)) return line;
    return refuse(where.about(where.node, line.back()),
                  "it is in several pieces, and one ends at " + coordinates(line.back()),
                  "join them (Mesh > Merge > By Distance), or make each an object of its own");
}

} // namespace

std::set<std::size_t> add_paths(const Markup& markup, const Model& model, Assembly& assembly,
                                Diagnostics& out) {
    std::map<int, std::vector<std::size_t>> meshes_of;
    for (std::size_t index = 0; index < model.nodes.size(); ++index) {
        const int mesh = model.nodes[index].mesh;
        if (mesh >= 0 && !model.meshes[static_cast<std::size_t>(mesh)].edges.empty())
            meshes_of[static_cast<int>(model.nearest_named(index))].push_back(index);
    }

    std::set<std::size_t> used;
    for (const int node : markup.marked_nodes()) {
        const MarkValue* value = markup.find_on(node, MarkKey::path);
        if (value == nullptr) continue;

        AssembledPath path{.node = node, .points = value->points};
        if (path.points.empty()) {
            used.insert(meshes_of[node].begin(), meshes_of[node].end());
            path.points =
                line_of_edges(model, meshes_of[node], place_of_mark(assembly, node, *value), out);
        }
        if (path.points.empty()) continue;

        path.closed = path.points.size() > 2 && path.points.front() == path.points.back();
        if (path.closed) path.points.pop_back();
        assembly.paths.push_back(std::move(path));
    }
    return used;
}

} // namespace levelcook
