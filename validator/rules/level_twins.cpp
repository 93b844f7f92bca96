// A drawn object and the collider that is named after it: that they lie together, and move
// together.

#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/format/text.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/wording.hpp"
#include "validator/level/assembly.hpp"
#include "validator/level/level_assembly.hpp"
#include "validator/level/level_source.hpp"
#include "validator/level/roles.hpp"

#include <levelpack/math.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

/// Metres by which each is grown first, since a floor has no thickness and its collider some.
constexpr float kTwinSlack = 0.25F;
/// Of the smaller one's extent, on each axis. A trunk is a fair collider for a whole tree.
constexpr float kLeastSharedExtent = 0.5F;
/// Of boxes, in one level: about a tenth of a second's work.
constexpr std::size_t kMostComparisons = 20'000'000;

bool lie_over_each_other(const Bounds& first, const Bounds& second) {
    const Bounds a = grown(first, kTwinSlack);
    const Bounds b = grown(second, kTwinSlack);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const float shared =
            std::min(a.max[axis], b.max[axis]) - std::max(a.min[axis], b.min[axis]);
        if (shared < kLeastSharedExtent * std::min(a.size()[axis], b.size()[axis])) return false;
    }
    return true;
}

class Twins {
public:
    Twins(const LevelSource& level, const Assembly& assembly, Diagnostics& out)
        : level_(level), nodes_(level.model->nodes), assembly_(assembly), out_(out),
          bounds_(nodes_.size()) {
        for (std::size_t index = 0; index < nodes_.size(); ++index) {
            const auto [role, owner] = level.roles[index];
            const bool counts =
                level.is_drawn(index) || (role == Role::collider && level.has_faces(nodes_[index]));
            if (!counts) continue;
            for (const Matrix& placement : nodes_[index].placements())
                bounds_[owner].add(transformed(placement, level.mesh_bounds_of(nodes_[index])));
        }
        for (std::size_t index = 0; index < nodes_.size(); ++index) {
            if (!level.owns(index, Role::scenery) || bounds_[index].empty()) continue;
            by_name_[nodes_[index].name].push_back(index);
            by_base_name_[text::base_name(nodes_[index].name)].push_back(index);
        }
    }

    void check(std::size_t collider) {
        const std::string_view name =
            std::string_view(nodes_[collider].name).substr(level_.metadata.collider_prefix.size());
        if (bounds_[collider].empty()) return;
        const std::vector<std::size_t>& namesakes = by_name_[name];

        // Blender numbers the copies of the two apart, so any of the same base name will do.
        std::optional<std::size_t> twin = find_twin(collider, namesakes);
        if (!twin) twin = find_twin(collider, by_base_name_[text::base_name(name)]);
        if (comparisons_ > kMostComparisons) return;

        if (!twin && !namesakes.empty()) report_adrift(collider, namesakes);
        if (twin && body_of(*twin) != body_of(collider)) check_bodies(collider, *twin);
    }

private:
    [[nodiscard]] int body_of(std::size_t node) const {
        return assembly_.body_of(static_cast<int>(node));
    }

    std::optional<std::size_t> find_twin(std::size_t collider,
                                         const std::vector<std::size_t>& drawn) {
        std::optional<std::size_t> found;
        for (const std::size_t node : drawn) {
            if (++comparisons_ > kMostComparisons) break;
            if (!lie_over_each_other(bounds_[collider], bounds_[node])) continue;
            found = node;
            if (body_of(node) == body_of(collider)) break;
        }
        return found;
    }

    void report_adrift(std::size_t collider, const std::vector<std::size_t>& drawn) {
        const Vec3 center = bounds_[collider].center();
        const auto distance_to = [&](std::size_t node) {
            return length(bounds_[node].center() - center);
        };
        const std::size_t nearest = std::ranges::min(drawn, {}, distance_to);

        const ModelNode& node = nodes_[collider];
        out_.add(
            Code::collider_adrift, level_.model->at(node).about(node.name, center),
            fmt::format("{} is {} m from the drawn {}, which is at {}", quote(node.name),
                        rounded(distance_to(nearest)), quote(nodes_[nearest].name),
                        coordinates(bounds_[nearest].center())),
            "move it back, and parent it to that object (Ctrl+P) so that the two move together");
    }

    /// Two that are each marked are two bodies on purpose.
    void check_bodies(std::size_t collider, std::size_t drawn) {
        const bool collider_stays = body_of(collider) < 0;
        if (!collider_stays && body_of(drawn) >= 0) return;

        const ModelNode& stays = nodes_[collider_stays ? collider : drawn];
        const AssembledBody& body =
            assembly_.bodies[static_cast<std::size_t>(std::max(body_of(collider), body_of(drawn)))];
        const std::string mover = quote(assembly_.node_at(body.node).name);
        out_.add(Code::markup_ignored, level_.model->at(stays),
                 fmt::format("{} is not under {}, so it stays behind when that moves",
                             quote(stays.name), mover),
                 fmt::format("parent {} to {} (Ctrl+P), and mark that",
                             quote(nodes_[collider].name), quote(nodes_[drawn].name)));
    }

    const LevelSource& level_;
    const std::vector<ModelNode>& nodes_;
    const Assembly& assembly_;
    Diagnostics& out_;
    std::vector<Bounds> bounds_; ///< Of each drawn object and each collider.
    std::map<std::string_view, std::vector<std::size_t>> by_name_;
    std::map<std::string_view, std::vector<std::size_t>> by_base_name_;
    std::size_t comparisons_ = 0;
};

} // namespace

void check_level_twins(const LevelSource& level, const AssembledLevel& assembled,
                       Diagnostics& out) {
    Twins twins(level, assembled.assembly, out);
    for (std::size_t index = 0; index < level.roles.size(); ++index)
        if (level.owns(index, Role::collider)) twins.check(index);
}

} // namespace levelcook
