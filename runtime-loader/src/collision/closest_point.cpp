#include "runtime-loader/src/collision/distance.hpp"
#include "runtime-loader/src/collision/search.hpp"

namespace levelpack {
namespace {

using namespace detail;

/// Visits the nearest boxes first, and so needs a walk of its own: the kernels' walks follow a
/// line.
class ClosestSearch : public Search {
public:
    ClosestSearch(const PackData& searched, Vec3 point, float max_distance, std::uint32_t mask,
                  Filter filter)
        : Search(searched, max_distance, mask, filter), point_(point.as<double>()) {}

    std::optional<ClosestPoint> run() {
        walk(pack->level_tree, nullptr,
             [&](const std::byte* leaf) { visit({LeafView(leaf), nullptr}); });
        walk(pack->instance_tree, nullptr, [&](const std::byte* bytes) {
            const auto* instance = reinterpret_cast<const format::InstanceLeaf*>(bytes);
            walk(pack->tree(instance->tree), instance,
                 [&](const std::byte* leaf) { visit({LeafView(leaf), instance}); });
        });
        if (failed || !best_) return std::nullopt;
        name(*best_, id_);
        return best_;
    }

private:
    struct Pending {
        float distance;
        format::Ref ref;
    };

    template <class OnLeaf>
    void walk(const TreeView& tree, const format::InstanceLeaf* instance, OnLeaf on_leaf) {
        if (!tree) return;
        std::array<Pending, std::size_t{format::kMaxTreeDepth + 1} * format::kWidth> stack;
        stack[0] = {0, tree.root};
        for (std::size_t top = 1, steps = tree.step_budget(); top > 0;) {
            const Pending next = stack[--top];
            if (!(next.distance <= limit)) continue;
            if (!tree.holds(next.ref) || --steps == 0 || top + format::kWidth > stack.size())
                return fail();
            if (format::is_leaf(next.ref)) {
                on_leaf(tree.at(next.ref));
                continue;
            }
            const format::TreeNode& node = tree.node(next.ref);
            const std::size_t start = top;
            for (unsigned child = 0; child < format::kWidth; ++child) {
                if ((node.present >> child & 1) == 0) continue;
                const Pending found{distance_to(node, child, instance),
                                    node.base + node.children[child]};
                if (!(found.distance <= limit)) continue;
                std::size_t slot = top++;
                for (; slot > start && stack[slot - 1].distance < found.distance; --slot)
                    stack[slot] = stack[slot - 1];
                stack[slot] = found;
            }
        }
    }

    [[nodiscard]] float distance_to(const format::TreeNode& node, unsigned child,
                                    const format::InstanceLeaf* instance) const {
        const auto corner = [&](std::size_t side) {
            const Vector3<std::uint16_t> planes{node.planes[side][child],
                                                node.planes[2 + side][child],
                                                node.planes[4 + side][child]};
            return node.origin.as<double>() + planes.as<double>() * node.scale;
        };
        Vec3d middle = (corner(0) + corner(1)) * 0.5, half = (corner(1) - corner(0)) * 0.5;
        if (instance != nullptr) {
            const Matrix to_world = instance->to_world.as<double>();
            middle = to_world.point(middle);
            half = transformed_extents(to_world, half);
        }
        const Vec3d outside = absolute(point_ - middle) - half;
        const Vec3d gap{std::max(outside.x, 0.0), std::max(outside.y, 0.0),
                        std::max(outside.z, 0.0)};
        return static_cast<float>(length(gap) * (1 - 1e-6));
    }

    void visit(const PlacedLeaf& at) {
        if (!at.leaf.is_sound()) return fail();
        if (!accepts(at)) return;
        for (unsigned index = 0; index < at.leaf.header().triangle_count; ++index) {
            const Triangled triangle = at.triangle(index);
            const Vec3d nearest = closest_on_triangle(triangle, point_);
            const auto distance = static_cast<float>(length(nearest - point_));
            const TriangleId id = id_of(at, index);
            if (!(distance <= limit) || (best_ && distance == limit && !(id < id_))) continue;
            id_ = id;
            limit = best_.emplace().distance = distance;
            best_->point = nearest.as<float>();
            best_->normal = normalized(area_normal(triangle)).as<float>();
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
    if (pack_ == nullptr || !is_finite(point)) return std::nullopt;
    return ClosestSearch(*pack_, point, max_distance, mask, filter).run();
}

} // namespace levelpack
