// The walks themselves. Each kernels_*.cpp includes this after it defines Lanes, VertexLanes and prefetch.

#include "collision/kernel/tests.inl"

/// A child that is still to be visited: its entry distance above its reference, so that entries sort as integers.
using Pending = std::uint64_t;
inline constexpr std::size_t kStackSize = format::kMaxTreeDepth * (format::kWidth - 1) + format::kWidth;
using Stack = std::array<Pending, kStackSize>;

/// A place in a walk of one tree, nearest child first.
struct Cursor {
    format::Ref ref = 0;
    Pending* bottom = nullptr;
    Pending* top = nullptr;
    std::size_t steps_left = 0;

    Cursor() = default;
    Cursor(const TreeView& tree, Stack& stack)
        : ref(tree.root), bottom(stack.data()), top(bottom), steps_left(tree.step_budget()) {}

    /// Whether the current node or leaf may be read.
    LEVELPACK_INLINE bool is_safe(const TreeView& tree) {
        return tree.holds(ref) && --steps_left != 0 && top <= bottom + (kStackSize - format::kWidth);
    }

    /// False when the walk is over.
    LEVELPACK_INLINE bool pop(float limit) {
        while (top != bottom) {
            const Pending next = *--top;
            ref = static_cast<format::Ref>(next);
            if (std::bit_cast<float>(static_cast<std::uint32_t>(next >> 32)) <= limit) return true;
        }
        return false;
    }

    /// Moves from a node to its nearest child, if the beam meets any.
    LEVELPACK_INLINE bool descend(const TreeView& tree, const BoxTest& test, float limit) {
        const format::TreeNode& node = tree.node(ref);
        Lanes entry;
        unsigned hits = test.hits(node, limit, entry);
        if (hits == 0) return false;
        const auto first = static_cast<unsigned>(std::countr_zero(hits));
        ref = node.base + node.children[first];
        fetch(tree, ref);
        hits &= hits - 1;
        if (hits == 0) return true;

        std::array<float, format::kWidth> distances; // NOLINT(*-member-init): filled on the next line
        entry.store(distances.data());
        Pending nearest = pending(distances[first], ref);
        Pending* const start = top;
        do {
            const auto child = static_cast<unsigned>(std::countr_zero(hits));
            const format::Ref other = node.base + node.children[child];
            fetch(tree, other);
            const Pending candidate = pending(distances[child], other);
            Pending sinking = std::max(candidate, nearest);
            nearest = std::min(candidate, nearest);
            for (Pending* slot = start; slot != top; ++slot) {
                const Pending there = *slot;
                *slot = std::max(there, sinking);
                sinking = std::min(there, sinking);
            }
            *top++ = sinking;
            hits &= hits - 1;
        } while (hits != 0);
        ref = static_cast<format::Ref>(nearest);
        return true;
    }

    /// A prefetch cannot fault, so the reference need not have been checked.
    static LEVELPACK_INLINE void fetch(const TreeView& tree, format::Ref child) {
        const std::uintptr_t address = reinterpret_cast<std::uintptr_t>(tree.data) + format::offset_of(child);
        for (std::uintptr_t line = 0; line < 256; line += 64)
            prefetch(reinterpret_cast<const void*>(address + line)); // NOLINT(performance-no-int-to-ptr)
    }

    static LEVELPACK_INLINE Pending pending(float distance, format::Ref child) {
        return Pending{std::bit_cast<std::uint32_t>(distance)} << 32 | child;
    }
};

/// Calls `visitor.leaf(bytes)` for each leaf that the beam meets within the search's limit.
template <class Visitor>
LEVELPACK_INLINE void walk(const TreeView& tree, const Beam& beam, Search& search, Visitor&& visitor) {
    Stack stack;
    Cursor cursor(tree, stack);
    const BoxTest test(beam);
    for (;;) {
        if (!cursor.is_safe(tree)) return search.fail();
        if (format::is_leaf(cursor.ref)) visitor.leaf(tree.at(cursor.ref));
        else if (cursor.descend(tree, test, search.limit)) continue;
        if (!cursor.pop(search.limit)) return;
    }
}

LEVELPACK_INLINE Beam beam_in(const TreeView& tree, const Beam& world) {
    return {world.origin, world.direction,
            world.margin + (absolute(world.origin) + world.margin + splat(tree.magnitude)) * kMargin};
}

// The beam only finds candidates in the instance's space. They are then judged in world space, so seams stay closed.
LEVELPACK_INLINE Beam beam_in(const format::InstanceLeaf& instance, const Beam& world) {
    const Vec3 margin =
        world.margin + (absolute(world.origin) + world.margin + splat(instance.magnitude)) * (2 * kMargin);
    return {instance.to_local.point(world.origin), instance.to_local.direction(world.direction),
            transformed_extents(instance.to_local, margin)};
}

struct RayLeaves {
    RaySearch& search;
    const format::InstanceLeaf* instance;
    TriangleTest test;

    LEVELPACK_INLINE RayLeaves(RaySearch& ray, const format::InstanceLeaf* placed_by, const Beam& beam)
        : search(ray), instance(placed_by), test(beam) {}

    LEVELPACK_INLINE void leaf(const std::byte* bytes) const {
        const LeafView view(bytes);
        if (!view.is_sound()) return search.fail();
        for (unsigned found = test.candidates(view); found != 0 && search.limit >= 0; found &= found - 1)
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

template <class Leaves, class Query> LEVELPACK_INLINE void walk_everything(Query& search, const Beam& world) {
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

#include "collision/kernel/batch.inl"
