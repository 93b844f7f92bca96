// Many rays at once. Rays that need the same kind of step wait in one queue and take it together.
// So the memory that one asks for arrives while the others work, and no branch depends on what kind
// of step comes next.

inline constexpr std::size_t kRaysInFlight = 24;

struct Flight { // the stack is written before it is read
    BoxTest boxes;
    Cursor cursor;
    TriangleTest triangles;
    unsigned candidates = 0;
    std::optional<RayHit>* hit = nullptr;
    std::optional<RaySearch> search;
    Stack stack;
};

class Batch {
public:
    Batch(const PackData& pack, std::span<const Ray> rays, Filter filter,
          std::optional<RayHit>* hits)
        : pack_(pack), tree_(pack.level_tree), rays_(rays), filter_(filter), hits_(hits) {}

    void run() {
        for (Flight& flight : flights_)
            launch(flight);
        while (landed_ < rays_.size()) {
            for (int turn = 0; turn < 2; ++turn) { // most steps are these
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
    enum Stage : std::uint8_t { kNode, kLeaf, kDone, kPop, kJudge, kStages };

    /// Every step leads to one of a few stages. Writing to each of their queues and counting in one
    /// needs no branch.
    template <Stage At> LEVELPACK_INLINE void serve() {
        std::array<std::size_t, kStages> ends = waiting_;
        const std::size_t count = std::exchange(ends[At], 0);
        for (std::size_t i = 0; i < count; ++i) {
            Flight& flight = *queues_[At][i];
            const auto join = [&](Stage stage, bool joins) {
                queues_[stage][ends[stage]] = &flight;
                ends[stage] += joins ? 1 : 0;
            };
            if constexpr (At == kNode) {
                test_node(flight);
                join(kPop, true);
            } else if constexpr (At == kLeaf || At == kJudge) {
                const bool more = At == kLeaf ? test_leaf(flight) : judge(flight);
                join(kJudge, more);
                join(kPop, !more);
            } else if constexpr (At == kPop) {
                const bool goes_on = flight.cursor.pop_evenly(flight.stack, flight.search->limit);
                Cursor::fetch(tree_, flight.cursor.ref);
                join(kNode, (flight.cursor.ref & 1) < unsigned{goes_on});
                join(kLeaf, (flight.cursor.ref & unsigned{goes_on}) != 0);
                join(kDone, !goes_on);
            } else {
                land(flight);
                join(format::is_leaf(tree_.root) ? kLeaf : kNode, prepare(flight));
            }
        }
        waiting_ = ends;
    }

    LEVELPACK_INLINE void test_node(Flight& flight) const {
        if (!flight.cursor.is_safe(tree_)) return flight.search->fail();
        const format::TreeNode& node = tree_.node(flight.cursor.ref);
        Lanes entry;
        const unsigned hits = flight.boxes.hits(node, flight.search->limit, entry);
        flight.cursor.push_children(flight.stack, node, entry, hits);
    }

    LEVELPACK_INLINE bool test_leaf(Flight& flight) const {
        if (!flight.cursor.is_safe(tree_) || !LeafView(tree_.at(flight.cursor.ref)).is_sound()) {
            flight.search->fail();
            return false;
        }
        const LeafView leaf(tree_.at(flight.cursor.ref));
        fetch_collider(pack_, leaf);
        flight.candidates = flight.triangles.candidates(leaf);
        return flight.candidates != 0;
    }

    LEVELPACK_INLINE bool judge(Flight& flight) const {
        flight.search->consider({LeafView(tree_.at(flight.cursor.ref)), nullptr},
                                static_cast<unsigned>(std::countr_zero(flight.candidates)));
        flight.candidates &= flight.candidates - 1;
        return flight.candidates != 0 && !flight.search->failed;
    }

    LEVELPACK_INLINE void land(Flight& flight) {
        RaySearch& search = *flight.search;
        if (pack_.instance_tree && search.limit >= 0)
            walk_instances<RayLeaves>(search, {search.origin, search.direction, {}});
        search.write(*flight.hit);
        ++landed_;
    }

    /// Gives the flight the next ray, if there is one. A ray that makes no sense has a limit that
    /// nothing is within.
    LEVELPACK_INLINE bool prepare(Flight& flight) {
        if (next_ == rays_.size()) return false;
        flight.hit = hits_ + next_;
        const RaySearch& search = flight.search.emplace(pack_, rays_[next_++], filter_, false);
        const Beam beam = beam_in(tree_, {search.origin, search.direction, {}});
        flight.triangles = TriangleTest(beam);
        flight.boxes = BoxTest(beam);
        flight.cursor = Cursor(tree_, flight.stack);
        return true;
    }

    void launch(Flight& flight) {
        const Stage first = format::is_leaf(tree_.root) ? kLeaf : kNode;
        if (prepare(flight)) queues_[first][waiting_[first]++] = &flight;
    }

    const PackData& pack_;
    const TreeView& tree_;
    std::span<const Ray> rays_;
    Filter filter_;
    std::optional<RayHit>* hits_;
    std::size_t next_ = 0, landed_ = 0;
    std::array<std::array<Flight*, kRaysInFlight + 1>, kStages> queues_{};
    std::array<std::size_t, kStages> waiting_{};
    std::array<Flight, kRaysInFlight> flights_;
};

void cast_rays(const PackData& pack, std::span<const Ray> rays, Filter filter,
               std::optional<RayHit>* hits) {
    if (pack.level_tree) return Batch(pack, rays, filter, hits).run();
    for (const Ray& ray : rays)
        cast_ray(pack, ray, filter, *hits++);
}
