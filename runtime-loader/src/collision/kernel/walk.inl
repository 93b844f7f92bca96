#pragma once

// One beam's walk through the level's tree, the tree of instances, each instance's own, and the
// pieces of a world. What is done at a leaf of triangles is up to `Leaves`, which is `RayLeaves` or
// `VolumeLeaves`.

#include "runtime-loader/src/collision/kernel/beam.inl"
#include "runtime-loader/src/collision/kernel/bits.inl"
#include "runtime-loader/src/collision/kernel/box_against_leaf.inl"
#include "runtime-loader/src/collision/kernel/cursor.inl"
#include "runtime-loader/src/collision/kernel/ray_against_leaf.inl"
#include "runtime-loader/src/collision/kernel/ray_against_node.inl"

/// Calls `visitor.leaf(bytes)` for each leaf that the beam meets within the search's limit.
template <class Visitor>
LEVELPACK_INLINE void walk(const TreeView& tree, const Beam& beam, Search& search,
                           Visitor&& visitor) {
    assert(tree);
    Stack stack;
    Cursor cursor(tree, stack);
    const BoxTest test(beam);

    for (;;) {
        if (!cursor.arrive(tree)) {
            search.fail();
            return;
        }

        if (format::is_leaf(cursor.ref)) {
            visitor.leaf(tree.at(cursor.ref));
        } else if (cursor.descend(tree, stack, test, search.limit)) {
            continue;
        }

        if (!cursor.pop(stack, search.limit)) return;
    }
}

/// A hit in the leaf will need its collider's mask and name.
LEVELPACK_INLINE void prefetch_collider(const PackData& pack, const LeafView& leaf) {
    const auto colliders = reinterpret_cast<std::uintptr_t>(pack.colliders.data());
    const std::size_t offset = leaf.header().collider * sizeof(format::ColliderRecord);
    prefetch(colliders + offset + offsetof(format::ColliderRecord, mask));
}

/// Shows a ray search each triangle that the ray may hit.
struct RayLeaves {
    RaySearch& search;
    const format::InstanceLeaf* instance;
    TriangleTest test;

    LEVELPACK_INLINE RayLeaves(RaySearch& ray, const format::InstanceLeaf* placed_by,
                               const Beam& beam)
        : search(ray), instance(placed_by), test(beam) {}

    LEVELPACK_INLINE void leaf(const std::byte* bytes) const {
        const LeafView view(bytes);
        if (!view.is_sound()) {
            search.fail();
            return;
        }

        prefetch_collider(*search.pack, view);
        unsigned candidates = test.candidates(view);
        while (candidates != 0 && search.goes_on()) {
            search.consider({view, instance}, first_of(candidates));
            candidates = without_first(candidates);
        }
    }
};

/// Shows a volume search each triangle that its box may touch.
struct VolumeLeaves {
    VolumeSearch& search;
    const format::InstanceLeaf* instance;
    TriangleBoxTest test;

    VolumeLeaves(VolumeSearch& volume, const format::InstanceLeaf* placed_by, const Beam& beam)
        : search(volume), instance(placed_by), test(beam) {}

    void leaf(const std::byte* bytes) const {
        const PlacedLeaf at{LeafView(bytes), instance};
        if (!at.leaf.is_sound()) {
            search.fail();
            return;
        }

        unsigned candidates = test.candidates(at.leaf, search.limit);
        if (candidates == 0 || !search.accepts(at)) return;
        for (; candidates != 0; candidates = without_first(candidates))
            search.visit(at, first_of(candidates));
    }
};

template <class Leaves, class Query>
LEVELPACK_INLINE void walk_placed(const TreeView& tree, const format::InstanceLeaf& placement,
                                  Query& search, const Beam& world) {
    const Beam beam = beam_in(placement, world);
    walk(tree, beam, search, Leaves(search, &placement, beam));
}

/// Goes on from a leaf of the tree of instances into that instance's own tree.
template <class Leaves, class Query> struct InstanceLeaves {
    Query& search;
    const Beam& world;

    LEVELPACK_INLINE void leaf(const std::byte* bytes) const {
        enter(*reinterpret_cast<const format::InstanceLeaf*>(bytes));
    }

    LEVELPACK_INLINE void enter(const format::InstanceLeaf& instance) const {
        const TreeView tree = search.pack->tree(instance.tree);
        if (!tree || instance.instance == format::kNone) {
            search.fail();
            return;
        }
        walk_placed<Leaves>(tree, instance, search, world);
    }
};

/// The same, in a pack that is itself placed.
template <class Leaves, class Query> struct PlacedInstanceLeaves {
    InstanceLeaves<Leaves, Query> instances;
    const format::InstanceLeaf& pack_placement;

    void leaf(const std::byte* bytes) const {
        const auto& instance = *reinterpret_cast<const format::InstanceLeaf*>(bytes);
        instances.enter(placed_within(pack_placement, instance));
    }
};

template <class Leaves, class Query> void walk_instances(Query& search, const Beam& world) {
    const TreeView& tree = search.pack->instance_tree;
    walk(tree, beam_in(tree, world), search, InstanceLeaves<Leaves, Query>{search, world});
}

template <class Leaves, class Query>
void walk_piece(const Piece& piece, Query& search, const Beam& world) {
    search.enter(piece);
    if (piece.kind == Piece::Kind::capsule) {
        if (search.accepts_added()) search.visit_capsule(piece.capsule);
        return;
    }
    if (piece.tree) walk_placed<Leaves>(piece.tree, piece.placement, search, world);

    const TreeView& instances = search.pack->instance_tree;
    if (piece.kind == Piece::Kind::pack && instances && search.goes_on()) {
        walk(instances, beam_in(piece.placement, world), search,
             PlacedInstanceLeaves<Leaves, Query>{{search, world}, piece.placement});
    }
}

/// It recurses as deep as the tree is, which is a few nodes.
template <class Leaves, class Query>
void walk_pieces_under(const BoxTree::Node& node, const BoxTest& test, Query& search,
                       const Beam& world) {
    Lanes entry;
    unsigned hits = test.hits(node, search.limit, entry);
    std::array<float, format::kWidth> distances; // filled on the next line
    entry.store(distances.data());

    for (; hits != 0; hits = without_first(hits)) {
        const unsigned slot = first_of(hits);
        if (distances[slot] > search.limit) continue;

        const BoxTree::Child& child = node.children[slot];
        if (node.height == 0) {
            walk_piece<Leaves>(*child.piece, search, world);
        } else {
            walk_pieces_under<Leaves>(search.pieces->node(child.node), test, search, world);
        }
    }
}

template <class Leaves, class Query> void walk_pieces(Query& search, const Beam& world) {
    // Each box has room to spare for the rounding of its own coordinates.
    const Vec3 margin = world.margin + (absolute(world.origin) + world.margin) * kMargin;
    const BoxTest test({world.origin, world.direction, margin});
    walk_pieces_under<Leaves>(search.pieces->root(), test, search, world);
}

template <class Leaves, class Query> LEVELPACK_INLINE void walk_beyond_level(Query& search) {
    if (search.pack->instance_tree && search.goes_on())
        walk_instances<Leaves>(search, beam_of(search));
    if (search.pieces != nullptr && search.goes_on()) walk_pieces<Leaves>(search, beam_of(search));
}

template <class Leaves, class Query> LEVELPACK_INLINE void walk_everything(Query& search) {
    // Each walk gets a beam of its own, so that the first can keep its beam in registers.
    const TreeView& level = search.pack->level_tree;
    if (level && search.goes_on()) {
        const Beam beam = beam_in(level, beam_of(search));
        walk(level, beam, search, Leaves(search, nullptr, beam));
    }
    walk_beyond_level<Leaves>(search);
}
