#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/format/tree.hpp"
#include "runtime-loader/src/collision/capsules.hpp"
#include "runtime-loader/src/collision/distance.hpp"
#include "runtime-loader/src/collision/search.hpp"
#include "runtime-loader/src/pack/pack_data.hpp"
#include "runtime-loader/src/pack/tree_view.hpp"

#include <levelpack/collision.hpp>
#include <levelpack/math.hpp>

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace levelpack {
namespace {

using namespace detail;

/// A factor, some steps of a float under 1. With it, rounding never puts a box farther away than a
/// triangle in it.
constexpr double kBoxDistanceShrink = 1 - 1e-6;

/// Nodes and leaves that are still to be visited.
class PendingBoxes {
public:
    struct Entry {
        float distance;
        format::Ref ref;
    };

    explicit PendingBoxes(format::Ref root) { entries_[0] = {0, root}; }

    [[nodiscard]] std::size_t size() const { return size_; }

    /// Always true in a sound tree.
    [[nodiscard]] bool has_room_for_children() const { return size_ + format::kWidth <= kSlots; }

    Entry pop() {
        assert(size_ > 0);
        --size_;
        return entries_[size_];
    }

    /// Keeps the entries from `first_sibling` up in order, with the nearest on top.
    void push(Entry entry, std::size_t first_sibling) {
        assert(size_ < kSlots);
        std::size_t slot = size_;
        ++size_;
        while (slot > first_sibling && entries_[slot - 1].distance < entry.distance) {
            entries_[slot] = entries_[slot - 1];
            --slot;
        }
        entries_[slot] = entry;
    }

private:
    static constexpr std::size_t kSlots = std::size_t{format::kMaxTreeDepth + 1} * format::kWidth;

    std::array<Entry, kSlots> entries_; // a slot is written before it is read
    std::size_t size_ = 1;
};

/// Visits the nearest boxes first, and so needs a walk of its own: the kernels' walks follow a
/// line.
class ClosestSearch : public Search {
public:
    ClosestSearch(const Scope& searched, Vec3 point, float max_distance, std::uint32_t mask,
                  Filter filter)
        : Search(searched, max_distance, mask, filter), point_(point.as<double>()) {}

    std::optional<ClosestPoint> run() {
        walk_pack(nullptr);
        if (pieces != nullptr) {
            const auto is_near = [&](const Bounds& box) {
                return is_within_limit(
                    distance_to_box(box.min.as<double>(), box.max.as<double>(), nullptr));
            };
            pieces->search(is_near, [&](const Piece& piece) { visit_piece(piece); });
        }

        if (failed || !best_) return std::nullopt;
        name(*best_, id_);
        return best_;
    }

private:
    [[nodiscard]] bool is_within_limit(float distance) const { return distance <= limit; }

    /// `placement` is null for a pack that stands as it was cooked.
    void walk_pack(const format::InstanceLeaf* placement) {
        walk_triangles(pack->level_tree, placement);
        walk(pack->instance_tree, placement, [&](const std::byte* leaf) {
            format::InstanceLeaf instance = *reinterpret_cast<const format::InstanceLeaf*>(leaf);
            if (placement != nullptr) instance = placed_within(*placement, instance);

            const TreeView tree = pack->tree(instance.tree);
            if (!tree || instance.instance == format::kNone) fail();
            walk_triangles(tree, &instance);
        });
    }

    void visit_piece(const Piece& piece) {
        enter(piece);
        switch (piece.kind) {
        case Piece::Kind::pack: walk_pack(&piece.placement); break;
        case Piece::Kind::tree: walk_triangles(piece.tree, &piece.placement); break;
        case Piece::Kind::capsule: visit_capsule(piece.capsule); break;
        }
    }

    void visit_capsule(const Capsule& capsule) {
        if (!accepts_added()) return;
        const Vec3d normal = outward_from(capsule, point_);
        const Vec3d nearest =
            closest_on_triangle(axis_of(capsule), point_) + normal * capsule.radius;
        if (is_within_limit(distance_to(nearest))) keep(nearest, normal, id_of_added());
    }

    [[nodiscard]] float distance_to(Vec3d other) const {
        return static_cast<float>(length(other - point_));
    }

    void keep(Vec3d nearest, Vec3d normal, const TriangleId& id) {
        const float distance = distance_to(nearest);
        const bool is_tie = best_ && distance == limit;
        if (is_tie && !(id < id_)) return;

        id_ = id;
        limit = distance;
        ClosestPoint& best = best_.emplace();
        best.distance = distance;
        best.point = nearest.as<float>();
        best.normal = normal.as<float>();
    }

    void walk_triangles(const TreeView& tree, const format::InstanceLeaf* instance) {
        walk(tree, instance, [&](const std::byte* leaf) { visit({LeafView(leaf), instance}); });
    }

    /// `instance` places the tree, or is null for one in world space.
    template <class OnLeaf>
    void walk(const TreeView& tree, const format::InstanceLeaf* instance, OnLeaf on_leaf) {
        if (!tree) return;

        PendingBoxes pending(tree.root);
        std::size_t steps_left = tree.step_budget();
        while (pending.size() > 0) {
            const PendingBoxes::Entry next = pending.pop();
            if (!is_within_limit(next.distance)) continue;

            --steps_left;
            if (!tree.holds(next.ref) || steps_left == 0 || !pending.has_room_for_children()) {
                fail();
                return;
            }

            if (format::is_leaf(next.ref))
                on_leaf(tree.at(next.ref));
            else
                push_children(tree.node(next.ref), instance, pending);
        }
    }

    void push_children(const format::TreeNode& node, const format::InstanceLeaf* instance,
                       PendingBoxes& pending) const {
        const std::size_t first_sibling = pending.size();
        for (unsigned slot = 0; slot < format::kWidth; ++slot) {
            if (!node.has_child(slot)) continue;
            const float distance = distance_to_child(node, slot, instance);
            if (is_within_limit(distance))
                pending.push({distance, node.child(slot)}, first_sibling);
        }
    }

    [[nodiscard]] float distance_to_child(const format::TreeNode& node, unsigned slot,
                                          const format::InstanceLeaf* instance) const {
        using format::TreeNode;
        const auto corner = [&](unsigned row_x, unsigned row_y, unsigned row_z) {
            const Vector3<std::uint16_t> planes{node.planes[row_x][slot], node.planes[row_y][slot],
                                                node.planes[row_z][slot]};
            return node.origin.as<double>() + planes.as<double>() * node.scale;
        };
        const Vec3d low = corner(TreeNode::low_row(0), TreeNode::low_row(1), TreeNode::low_row(2));
        const Vec3d high =
            corner(TreeNode::high_row(0), TreeNode::high_row(1), TreeNode::high_row(2));
        return distance_to_box(low, high, instance);
    }

    /// To the box that is around that one in world space.
    [[nodiscard]] float distance_to_box(Vec3d low, Vec3d high,
                                        const format::InstanceLeaf* instance) const {
        Vec3d middle = (low + high) * 0.5;
        Vec3d half_extents = (high - low) * 0.5;
        if (instance != nullptr) {
            const Matrix to_world = instance->to_world.as<double>();
            middle = to_world.point(middle);
            half_extents = transformed_extents(to_world, half_extents);
        }

        const Vec3d outside = absolute(point_ - middle) - half_extents;
        const Vec3d gap{std::max(outside.x, 0.0), std::max(outside.y, 0.0),
                        std::max(outside.z, 0.0)};
        return static_cast<float>(length(gap) * kBoxDistanceShrink);
    }

    void visit(const PlacedLeaf& at) {
        if (!at.leaf.is_sound()) {
            fail();
            return;
        }
        if (!accepts(at)) return;

        for (unsigned index = 0; index < at.triangle_count(); ++index) {
            const Triangled triangle = at.triangle(index);
            const Vec3d nearest = closest_on_triangle(triangle, point_);
            if (is_within_limit(distance_to(nearest)))
                keep(nearest, normalized(area_normal(triangle)), id_of(at, index));
        }
    }

    Vec3d point_;
    std::optional<ClosestPoint> best_;
    TriangleId id_;
};

} // namespace

std::optional<ClosestPoint> Collision::closest_point(Vec3 point, float max_distance,
                                                     std::uint32_t mask,
                                                     Filter filter) const noexcept {
    if (scope_ == nullptr || !is_finite(point)) return std::nullopt;
    return ClosestSearch(*scope_, point, max_distance, mask, filter).run();
}

} // namespace levelpack
