#pragma once

// Many rays at once. Rays that need the same kind of step wait in one queue and take it together.
// So the memory that one asks for arrives while the others work, and no branch depends on what kind
// of step comes next.

#include "runtime-loader/src/collision/kernel/beam.inl"
#include "runtime-loader/src/collision/kernel/bits.inl"
#include "runtime-loader/src/collision/kernel/cursor.inl"
#include "runtime-loader/src/collision/kernel/ray_against_leaf.inl"
#include "runtime-loader/src/collision/kernel/ray_against_node.inl"
#include "runtime-loader/src/collision/kernel/walk.inl"

/// More rays hide more of the wait for memory, but each takes about 4 KiB of the caller's stack.
inline constexpr std::size_t kRaysInFlight = 24;
/// Most steps are at nodes, so each round serves their queue this many times.
inline constexpr int kNodeStepsPerRound = 2;

/// One ray on its way through the level's tree.
struct Flight {
    BoxTest boxes;
    Cursor cursor;
    TriangleTest triangles;
    unsigned candidates = 0; ///< A bit for each triangle of its leaf that is still to be judged.
    std::optional<RayHit>* hit = nullptr; ///< Where its result goes.
    std::optional<RaySearch> search;
    Stack stack;
};

class Batch {
public:
    Batch(const Scope& scope, std::span<const Ray> rays, Filter filter, std::optional<RayHit>* hits)
        : scope_(scope), pack_(*scope.home), tree_(pack_.level_tree), rays_(rays), filter_(filter),
          hits_(hits) {
        assert(tree_);
    }

    void run() {
        for (Flight& flight : flights_)
            launch(flight);

        while (landed_ < rays_.size()) {
            for (int step = 0; step < kNodeStepsPerRound; ++step) {
                serve<kNode>();
                serve<kPop>();
            }
            serve<kLeaf>();
            serve<kJudge>();
            serve<kPop>();
            serve<kDone>();
        }
    }

private:
    /// The step that a flight takes next, which is the index of its queue.
    enum Stage : std::uint8_t {
        kNode,  ///< Test a node's boxes, and push the children that are hit.
        kLeaf,  ///< Find the candidates among a leaf's triangles.
        kDone,  ///< Walk all else, write the result, and take the next ray.
        kPop,   ///< Move to the nearest waiting child.
        kJudge, ///< Test one candidate exactly.
        kStages
    };

    /// Takes one step for each flight in a queue.
    template <Stage At> LEVELPACK_INLINE void serve() {
        std::array<std::size_t, kStages> lengths = lengths_; // a copy can stay in registers
        const std::size_t count = lengths[At];
        lengths[At] = 0;

        for (std::size_t i = 0; i < count; ++i) {
            Flight& flight = *queues_[At][i];

            // A step leads to one of a few stages. Writing to each of their queues, and counting in
            // only one, needs no branch.
            const auto join_if = [&](Stage stage, bool joins) {
                queues_[stage][lengths[stage]] = &flight;
                lengths[stage] += joins ? 1 : 0;
            };

            if constexpr (At == kNode) {
                test_node(flight);
                join_if(kPop, true);
            } else if constexpr (At == kLeaf || At == kJudge) {
                const bool has_candidates = At == kLeaf ? test_leaf(flight) : judge(flight);
                join_if(kJudge, has_candidates);
                join_if(kPop, !has_candidates);
            } else if constexpr (At == kPop) {
                const bool goes_on = flight.cursor.pop_evenly(flight.stack, flight.search->limit);
                prefetch_child(tree_, flight.cursor.ref);

                // "Goes on to a node" and "goes on to a leaf", in bits, since && would branch.
                join_if(kNode, (flight.cursor.ref & 1) < unsigned{goes_on});
                join_if(kLeaf, (flight.cursor.ref & unsigned{goes_on}) != 0);
                join_if(kDone, !goes_on);
            } else {
                static_assert(At == kDone);
                land(flight);
                const bool flies_again = take_next_ray(flight);
                join_if(first_stage(), flies_again);
            }
        }
        lengths_ = lengths;
    }

    [[nodiscard]] LEVELPACK_INLINE Stage first_stage() const {
        return format::is_leaf(tree_.root) ? kLeaf : kNode;
    }

    LEVELPACK_INLINE void test_node(Flight& flight) const {
        if (!flight.cursor.arrive(tree_)) {
            flight.search->fail();
            return;
        }

        const format::TreeNode& node = tree_.node(flight.cursor.ref);
        Lanes entry;
        const unsigned hits = flight.boxes.hits(node, flight.search->limit, entry);
        flight.cursor.push_children(flight.stack, node, entry, hits);
    }

    [[nodiscard]] LEVELPACK_INLINE LeafView leaf_of(const Flight& flight) const {
        return LeafView(tree_.at(flight.cursor.ref));
    }

    /// Whether the leaf has candidates.
    LEVELPACK_INLINE bool test_leaf(Flight& flight) const {
        if (!flight.cursor.arrive(tree_) || !leaf_of(flight).is_sound()) {
            flight.search->fail();
            return false;
        }

        const LeafView leaf = leaf_of(flight);
        prefetch_collider(pack_, leaf);
        flight.candidates = flight.triangles.candidates(leaf);
        return flight.candidates != 0;
    }

    /// Whether more candidates remain.
    LEVELPACK_INLINE bool judge(Flight& flight) const {
        flight.search->consider({leaf_of(flight), nullptr}, first_of(flight.candidates));
        flight.candidates = without_first(flight.candidates);
        return flight.candidates != 0 && !flight.search->failed;
    }

    LEVELPACK_INLINE void land(Flight& flight) {
        RaySearch& search = *flight.search;
        walk_beyond_level<RayLeaves>(search);
        *flight.hit = search.result();
        ++landed_;
    }

    /// False when there is none. A ray that makes no sense flies too, with a limit that nothing is
    /// within.
    LEVELPACK_INLINE bool take_next_ray(Flight& flight) {
        if (next_ray_ == rays_.size()) return false;

        flight.hit = hits_ + next_ray_;
        const Ray& ray = rays_[next_ray_];
        ++next_ray_;

        flight.search.emplace(scope_, ray, filter_, RaySearch::Wanted::nearest);
        const Beam beam = beam_in(tree_, beam_of(*flight.search));
        flight.triangles = TriangleTest(beam);
        flight.boxes = BoxTest(beam);
        flight.cursor = Cursor(tree_, flight.stack);
        return true;
    }

    void launch(Flight& flight) {
        const Stage stage = first_stage();
        if (!take_next_ray(flight)) return;

        queues_[stage][lengths_[stage]] = &flight;
        ++lengths_[stage];
    }

    const Scope& scope_;
    const PackData& pack_;
    const TreeView& tree_;
    std::span<const Ray> rays_;
    Filter filter_;
    std::optional<RayHit>* hits_;
    std::size_t next_ray_ = 0;
    std::size_t landed_ = 0;
    /// Each has a spare slot, for a flight that is written to a full queue and not counted.
    std::array<std::array<Flight*, kRaysInFlight + 1>, kStages> queues_{};
    std::array<std::size_t, kStages> lengths_{};
    std::array<Flight, kRaysInFlight> flights_;
};
