// The walks themselves. Each kernels_*.cpp includes this after it defines Lanes, VertexLanes,
// store_far_to_near and prefetch.

#include "runtime-loader/src/collision/kernel/tests.inl"

/// Children that are still to be visited, the nearest on top. The lowest eight slots are a floor
/// that no limit is below, so that eight at a time can be compared with the limit.
struct Stack { // a slot is written before it is read
    static constexpr std::size_t kFloor = format::kWidth;
    static constexpr std::size_t kFull =
        kFloor + std::size_t{format::kMaxTreeDepth} * (format::kWidth - 1);

    std::array<float, kFull + format::kWidth> distances;
    std::array<format::Ref, kFull + format::kWidth> refs;
};

/// A place in a walk of one tree, nearest child first.
struct Cursor {
    format::Ref ref = 0;
    std::size_t top = Stack::kFloor;
    std::size_t steps_left = 0;

    Cursor() = default;
    LEVELPACK_INLINE Cursor(const TreeView& tree, Stack& stack)
        : ref(tree.root), steps_left(tree.step_budget()) {
        Lanes::all(-kUnlimited).store(stack.distances.data());
        stack.refs[Stack::kFloor - 1] = 0;
    }

    /// Whether the current node or leaf may be read.
    LEVELPACK_INLINE bool is_safe(const TreeView& tree) {
        return tree.holds(ref) && --steps_left != 0 && top <= Stack::kFull;
    }

    /// False when the walk is over.
    LEVELPACK_INLINE bool pop(const Stack& stack, float limit) {
        while (top > Stack::kFloor) {
            ref = stack.refs[--top];
            if (stack.distances[top] <= limit) return true;
        }
        return false;
    }

    /// The same, with no branch that is hard to predict.
    LEVELPACK_INLINE bool pop_evenly(const Stack& stack, float limit) {
        for (;; top -= format::kWidth) {
            const unsigned near =
                at_most(Lanes::load(&stack.distances[top - format::kWidth]), Lanes::all(limit));
            if (near == 0 && top >= Stack::kFloor + format::kWidth) continue;
            top -= format::kWidth + 1 - static_cast<std::size_t>(std::bit_width(near | 1));
            ref = stack.refs[top];
            return top >= Stack::kFloor;
        }
    }

    LEVELPACK_INLINE void push_children(Stack& stack, const format::TreeNode& node,
                                        const Lanes& entry, unsigned hits) {
        store_far_to_near(node, entry, hits, &stack.distances[top], &stack.refs[top]);
        top += static_cast<std::size_t>(std::popcount(hits));
    }

    /// Moves from a node to its nearest child, if the beam meets any. One or two children are the
    /// usual case.
    LEVELPACK_INLINE bool descend(const TreeView& tree, Stack& stack, const BoxTest& test,
                                  float limit) {
        const format::TreeNode& node = tree.node(ref);
        Lanes entry;
        const unsigned hits = test.hits(node, limit, entry), others = hits & (hits - 1);
        if (hits == 0) return false;
        const auto first = static_cast<unsigned>(std::countr_zero(hits));
        ref = node.base + node.children[first];
        fetch(tree, ref);
        if (others == 0) return true;

        const auto second = static_cast<unsigned>(std::countr_zero(others));
        const format::Ref other = node.base + node.children[second];
        fetch(tree, other);
        if ((others & (others - 1)) != 0) {
            push_children(stack, node, entry, hits);
            ref = stack.refs[--top];
            return true;
        }
        std::array<float, format::kWidth> distances; // filled on the next line
        entry.store(distances.data());
        const format::Ref swap =
            (ref ^ other) & (0U - static_cast<unsigned>(distances[second] < distances[first]));
        stack.distances[top] = std::max(distances[first], distances[second]);
        stack.refs[top++] = other ^ swap;
        ref ^= swap;
        return true;
    }

    /// A prefetch cannot fault, so the reference need not have been checked.
    static LEVELPACK_INLINE void fetch(const TreeView& tree, format::Ref child) {
        const std::uintptr_t address =
            reinterpret_cast<std::uintptr_t>(tree.data) + format::offset_of(child);
        const std::uintptr_t beyond_node =
            std::uintptr_t{child & 1} * 128; // a leaf may take twice the room
        prefetch(address);
        prefetch(address + 64);
        prefetch(address + beyond_node);
        prefetch(address + beyond_node + 64);
        prefetch(address + 2 * beyond_node -
                 beyond_node / 4); // and it may start in the middle of a line
    }
};

/// Calls `visitor.leaf(bytes)` for each leaf that the beam meets within the search's limit.
template <class Visitor>
LEVELPACK_INLINE void walk(const TreeView& tree, const Beam& beam, Search& search,
                           Visitor&& visitor) {
    Stack stack;
    Cursor cursor(tree, stack);
    const BoxTest test(beam);
    for (;;) {
        if (!cursor.is_safe(tree)) return search.fail();
        if (format::is_leaf(cursor.ref))
            visitor.leaf(tree.at(cursor.ref));
        else if (cursor.descend(tree, stack, test, search.limit))
            continue;
        if (!cursor.pop(stack, search.limit)) return;
    }
}

LEVELPACK_INLINE Beam beam_in(const TreeView& tree, const Beam& world) {
    return {world.origin, world.direction,
            world.margin +
                (absolute(world.origin) + world.margin + splat(tree.magnitude)) * kMargin};
}

// The beam only finds candidates in the instance's space. They are then judged in world space, so
// seams stay closed.
LEVELPACK_INLINE Beam beam_in(const format::InstanceLeaf& instance, const Beam& world) {
    const Vec3 margin =
        world.margin +
        (absolute(world.origin) + world.margin + splat(instance.magnitude)) * (2 * kMargin);
    return {instance.to_local.point(world.origin), instance.to_local.direction(world.direction),
            transformed_extents(instance.to_local, margin)};
}

/// A hit in the leaf will need its collider's mask and name.
LEVELPACK_INLINE void fetch_collider(const PackData& pack, const LeafView& leaf) {
    prefetch(reinterpret_cast<std::uintptr_t>(pack.colliders.data()) +
             leaf.header().collider * sizeof(format::ColliderRecord) +
             offsetof(format::ColliderRecord, mask));
}

struct RayLeaves {
    RaySearch& search;
    const format::InstanceLeaf* instance;
    TriangleTest test;

    LEVELPACK_INLINE RayLeaves(RaySearch& ray, const format::InstanceLeaf* placed_by,
                               const Beam& beam)
        : search(ray), instance(placed_by), test(beam) {}

    LEVELPACK_INLINE void leaf(const std::byte* bytes) const {
        const LeafView view(bytes);
        if (!view.is_sound()) return search.fail();
        fetch_collider(*search.pack, view);
        for (unsigned found = test.candidates(view); found != 0 && search.limit >= 0;
             found &= found - 1)
            search.consider({view, instance}, static_cast<unsigned>(std::countr_zero(found)));
    }
};

struct VolumeLeaves {
    VolumeSearch& search;
    const format::InstanceLeaf* instance;

    VolumeLeaves(VolumeSearch& volume, const format::InstanceLeaf* placed_by, const Beam& /*beam*/)
        : search(volume), instance(placed_by) {}

    void leaf(const std::byte* bytes) const {
        const PlacedLeaf at{LeafView(bytes), instance};
        if (!at.leaf.is_sound()) return search.fail();
        if (search.accepts(at)) search.visit(at);
    }
};

template <class Leaves, class Query> struct InstanceLeaves {
    Query& search;
    const Beam& world;

    LEVELPACK_INLINE void leaf(const std::byte* bytes) const {
        const auto& instance = *reinterpret_cast<const format::InstanceLeaf*>(bytes);
        const TreeView tree = search.pack->tree(instance.tree);
        if (!tree) return search.fail();
        const Beam beam = beam_in(instance, world);
        walk(tree, beam, search, Leaves(search, &instance, beam));
    }
};

template <class Leaves, class Query> void walk_instances(Query& search, const Beam& world) {
    const TreeView& tree = search.pack->instance_tree;
    walk(tree, beam_in(tree, world), search, InstanceLeaves<Leaves, Query>{search, world});
}

template <class Leaves, class Query>
LEVELPACK_INLINE void walk_everything(Query& search, const Beam& world) {
    if (const TreeView& tree = search.pack->level_tree; tree && search.limit >= 0) {
        const Beam beam = beam_in(tree, world);
        walk(tree, beam, search, Leaves(search, nullptr, beam));
    }
    if (search.pack->instance_tree && search.limit >= 0) walk_instances<Leaves>(search, world);
}

void cast_ray(const PackData& pack, const Ray& ray, Filter filter, std::optional<RayHit>& hit) {
    RaySearch search(pack, ray, filter, false);
    walk_everything<RayLeaves>(search, {search.origin, search.direction, {}});
    search.write(hit);
}

bool any_hit(const PackData& pack, const Ray& ray, Filter filter) {
    RaySearch search(pack, ray, filter, true);
    walk_everything<RayLeaves>(search, {search.origin, search.direction, {}});
    return search.found();
}

void search_volume(VolumeSearch& search) {
    walk_everything<VolumeLeaves>(search, {search.center, search.direction, search.half_extents});
}

#include "runtime-loader/src/collision/kernel/batch.inl"
