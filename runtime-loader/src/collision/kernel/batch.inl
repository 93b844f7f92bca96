// Many rays at once. Each takes one step in turn, so the memory that one asks for arrives while the others work.

inline constexpr std::size_t kRaysInFlight = 16;

struct Flight { // NOLINT(*-member-init): the stack is written before it is read
    std::optional<RaySearch> search;
    std::optional<RayLeaves> leaves;
    BoxTest test;
    Cursor cursor;
    std::optional<RayHit>* hit = nullptr;
    Stack stack;
};

class Batch {
public:
    Batch(const PackData& pack, std::span<const Ray> rays, Filter filter, std::optional<RayHit>* hits)
        : pack_(pack), tree_(pack.level_tree), rays_(rays), filter_(filter), hits_(hits) {}

    // Rays at a node and rays at a leaf wait in separate queues, which spares the branch between the two.
    void run() {
        for (Flight& flight : flights_) launch(flight);
        while (waiting_[0] + waiting_[1] != 0) {
            step_all<false>();
            step_all<true>();
        }
    }

private:
    template <bool AtLeaf> LEVELPACK_INLINE void step_all() {
        const std::array<Flight*, kRaysInFlight> turn = queues_[AtLeaf];
        const std::size_t count = std::exchange(waiting_[AtLeaf], 0);
        for (std::size_t i = 0; i < count; ++i) {
            Flight& flight = *turn[i];
            if (step<AtLeaf>(flight)) enqueue(flight);
            else land(flight);
        }
    }

    template <bool AtLeaf> LEVELPACK_INLINE bool step(Flight& flight) {
        if (!flight.cursor.is_safe(tree_)) {
            flight.search->fail();
            return false;
        }
        if constexpr (AtLeaf) flight.leaves->leaf(tree_.at(flight.cursor.ref));
        else if (flight.cursor.descend(tree_, flight.test, flight.search->limit)) return true;
        return flight.cursor.pop(flight.search->limit);
    }

    LEVELPACK_INLINE void enqueue(Flight& flight) {
        const std::size_t queue = flight.cursor.ref & 1;
        queues_[queue][waiting_[queue]++] = &flight;
    }

    void land(Flight& flight) {
        RaySearch& search = *flight.search;
        if (pack_.instance_tree && search.limit >= 0)
            walk_instances<RayLeaves>(search, {search.origin, search.direction, {}});
        search.write(*flight.hit);
        launch(flight);
    }

    void launch(Flight& flight) {
        while (next_ < rays_.size()) {
            flight.hit = hits_ + next_;
            RaySearch& search = flight.search.emplace(pack_, rays_[next_++], filter_, false);
            if (search.limit < 0) {
                flight.hit->reset();
                continue;
            }
            const Beam beam = beam_in(tree_, {search.origin, search.direction, {}});
            flight.leaves.emplace(RayLeaves(search, nullptr, beam)); // built here, where the instruction set is known
            flight.test = BoxTest(beam);
            flight.cursor = Cursor(tree_, flight.stack);
            return enqueue(flight);
        }
    }

    const PackData& pack_;
    const TreeView& tree_;
    std::span<const Ray> rays_;
    Filter filter_;
    std::optional<RayHit>* hits_;
    std::size_t next_ = 0;
    std::array<std::array<Flight*, kRaysInFlight>, 2> queues_{};
    std::array<std::size_t, 2> waiting_{};
    std::array<Flight, kRaysInFlight> flights_;
};

void cast_rays(const PackData& pack, std::span<const Ray> rays, Filter filter, std::optional<RayHit>* hits) {
    if (pack.level_tree) return Batch(pack, rays, filter, hits).run();
    for (const Ray& ray : rays) cast_ray(pack, ray, filter, *hits++);
}
