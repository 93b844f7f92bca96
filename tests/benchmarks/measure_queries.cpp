#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/src/collision/kernels.hpp"
#include "tests/benchmarks/measure.hpp"
#include "tests/benchmarks/peers.hpp"
#include "tests/benchmarks/random_queries.hpp"
#include "tests/benchmarks/timing.hpp"

#include <levelpack/pack.hpp>

#include <algorithm>
#include <cassert>
#include <fstream>
#include <optional>
#include <utility>

namespace bench {

using namespace levelpack;

namespace {

// The slower peers get fewer rays and rounds, so that a run stays short.
constexpr std::size_t kRaysForSlow = kRays / 20;
constexpr int kRoundsForSlow = 3;
constexpr std::size_t kRaysInBatch = 1024;

constexpr int kRoundsOfSweeps = 5;

// Metres by which a near hit may differ from ours. Bullet and Jolt round vertices or add margins.
constexpr float kEmbreeTolerance = 2e-3F;
constexpr float kPhysicsTolerance = 2e-2F;
/// Metres. A tolerance grows by its own size with each such stretch of the way.
constexpr float kToleranceStretch = 10;

/// The share of their distances that ours match. They may have answered only the first queries.
double agreement(std::span<const float> ours, std::span<const float> theirs, float tolerance) {
    assert(theirs.size() <= ours.size());
    std::size_t same = 0;
    for (std::size_t i = 0; i < theirs.size(); ++i) {
        const float allowed = tolerance * (1 + ours[i] / kToleranceStretch);
        const bool is_equal = ours[i] == theirs[i]; // also when both missed
        if (is_equal || std::abs(ours[i] - theirs[i]) <= allowed) ++same;
    }
    return static_cast<double>(same) / static_cast<double>(theirs.size());
}

template <class Hit> float distance_of(const std::optional<Hit>& hit) {
    return hit ? hit->distance : kUnlimited;
}

std::vector<Instanced> solid_props_of(const Pack& pack) {
    std::vector<Instanced> props;
    for (const Asset& asset : pack.assets()) {
        if (asset.collision_triangles == 0 || asset.transforms.empty()) continue;

        // A pack gives triangles in world space, so the first instance's are taken back out of it.
        const ObjectId first{.instance = static_cast<std::int32_t>(asset.first_instance)};
        const Matrix to_own_space = inverse(asset.transforms[0].as<double>());
        std::vector<Triangle> triangles = pack.collision().triangles(first);
        for (Triangle& triangle : triangles) {
            for (Vec3& corner : triangle)
                corner = to_own_space.point(corner.as<double>()).as<float>();
        }

        props.push_back({mesh_of(triangles), {asset.transforms.begin(), asset.transforms.end()}});
    }
    return props;
}

struct Peers {
    std::unique_ptr<Peer> embree;
    // These two are given no props, so they are null for a level with solid ones.
    std::unique_ptr<SweepingPeer> bullet;
    std::unique_ptr<Peer> jolt;
};

/// One list of rays, cast by every contender. Each figure's name starts with `kind`.
class RayRace {
public:
    RayRace(std::string kind, const Collision& collision, std::vector<Ray> rays)
        : kind_(std::move(kind)), collision_(collision), rays_(std::move(rays)) {
        assert(rays_.size() == kRays);
    }

    void run(const Peers& peers) {
        race(slow_contenders(peers), kRaysForSlow, kRoundsForSlow);
        race(slower_kernels(), kRays, kRoundsForSlow);
        race(fast_contenders(*peers.embree), kRays);

        report_agreement("batch", batched_, 0);
        if (peers.bullet) report_agreement("bullet", bullet_, kPhysicsTolerance);
        report_agreement("embree", embree_, kEmbreeTolerance);
        if (peers.jolt) report_agreement("jolt", jolt_, kPhysicsTolerance);
    }

private:
    std::vector<Contender> slow_contenders(const Peers& peers) {
        std::vector<Contender> contenders;
        if (peers.bullet) contenders.push_back(by_peer("bullet", *peers.bullet, bullet_));
        if (peers.jolt) contenders.push_back(by_peer("jolt", *peers.jolt, jolt_));
        return contenders;
    }

    /// They cast all the rays, since a few would stay in the cache and flatter them.
    std::vector<Contender> slower_kernels() {
        std::vector<Contender> contenders;
        const auto all = detail::available_kernels();
        for (const detail::Kernels* slower : all.first(all.size() - 1))
            contenders.push_back(one_by_one(std::string(slower->name), *slower));
        return contenders;
    }

    /// Embree runs before each of ours, so that neither finds the cache as it left it.
    std::vector<Contender> fast_contenders(Peer& embree) {
        const detail::Kernels& fastest = *detail::available_kernels().back();
        return {
            one_by_one("ours", fastest),
            by_peer("embree", embree, embree_),
            in_batches(),
            by_peer("embree", embree, embree_),
        };
    }

    /// Casts as many rays as `distances` has room for.
    Contender by_peer(const std::string& name, Peer& peer, std::span<float> distances) const {
        const auto rays = std::span(rays_).first(distances.size());
        return {kind_ + "." + name, [&peer, rays, distances] { peer.cast(rays, distances); }};
    }

    Contender one_by_one(const std::string& name, const detail::Kernels& kernels) {
        const auto cast_all = [this, &kernels] {
            detail::use_kernels(kernels);
            for (std::size_t i = 0; i < kRays; ++i)
                ours_[i] = distance_of(collision_.cast_ray(rays_[i]));
        };
        return {kind_ + "." + name, cast_all};
    }

    /// With the kernels that were chosen last.
    Contender in_batches() {
        const auto cast_all = [this] {
            std::vector<std::optional<RayHit>> hits(kRaysInBatch);
            for (std::size_t first = 0; first < kRays; first += kRaysInBatch) {
                collision_.cast_rays(std::span(rays_).subspan(first), hits);

                const std::size_t count = std::min(kRaysInBatch, kRays - first);
                for (std::size_t i = 0; i < count; ++i)
                    batched_[first + i] = distance_of(hits[i]);
            }
        };
        return {kind_ + ".batch", cast_all};
    }

    void report_agreement(const std::string& name, std::span<const float> theirs,
                          float tolerance) const {
        report(kind_ + ".agree." + name, agreement(ours_, theirs, tolerance));
    }

    std::string kind_;
    Collision collision_;
    std::vector<Ray> rays_;

    // The distances that each contender found.
    std::vector<float> ours_ = std::vector<float>(kRays);
    std::vector<float> batched_ = std::vector<float>(kRays);
    std::vector<float> embree_ = std::vector<float>(kRays);
    std::vector<float> bullet_ = std::vector<float>(kRaysForSlow);
    std::vector<float> jolt_ = std::vector<float>(kRaysForSlow);
};

void race_sweeps(const Collision& collision, SweepingPeer& bullet, std::span<const Sweep> sweeps) {
    std::vector<float> ours(sweeps.size());
    std::vector<float> theirs(sweeps.size());

    const auto sweep_ours = [&] {
        for (std::size_t i = 0; i < sweeps.size(); ++i) {
            const auto& [center, motion] = sweeps[i];
            ours[i] = distance_of(collision.sweep_capsule(capsule_around(center), motion));
        }
    };
    const auto sweep_theirs = [&] { bullet.sweep(sweeps, theirs); };

    const std::vector<Contender> contenders{{"sweep.ours", sweep_ours},
                                            {"sweep.bullet", sweep_theirs}};
    race(contenders, sweeps.size(), kRoundsOfSweeps);
    report("sweep.agree.bullet", agreement(ours, theirs, kPhysicsTolerance));
}

} // namespace

void measure_queries(const char* pack) {
    const Pack opened = Pack::open(pack).value();
    const Collision collision = opened.collision();
    const IndexedMesh level = mesh_of_colliders(collision);
    const std::vector<Instanced> props = solid_props_of(opened);

    Peers peers;
    peers.embree = make_embree(level, props);
    if (props.empty()) {
        peers.bullet = make_bullet(level);
        peers.jolt = make_jolt(level);
    }

    RandomQueries random(level);
    RayRace("down", collision, random.short_downward_rays()).run(peers);
    RayRace("any", collision, random.long_rays()).run(peers);
    if (peers.bullet) race_sweeps(collision, *peers.bullet, random.sweeps(collision));
}

void measure_batch(const char* pack, const char* rays_file) {
    const Pack opened = Pack::open(pack).value();
    const Collision collision = opened.collision();
    const IndexedMesh level = mesh_of_colliders(collision);
    const std::vector<Ray> rays = RandomQueries(level).long_rays();

    const auto bytes = std::as_bytes(std::span(rays));
    std::ofstream(rays_file, std::ios::binary)
        .write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));

    std::vector<std::optional<RayHit>> hits(kRaysInBatch);
    const auto cast_all = [&] {
        for (std::size_t first = 0; first < kRays; first += kRaysInBatch)
            collision.cast_rays(std::span(rays).subspan(first), hits);
    };
    race({{"batch", cast_all}}, kRays);
}

} // namespace bench
