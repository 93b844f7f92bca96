#include "tests/benchmarks/peers.hpp"

#include <btBulletCollisionCommon.h>

namespace bench {
namespace {

btVector3 convert(Vec3 v) { return {v.x, v.y, v.z}; }
btTransform at(Vec3 v) { return btTransform(btQuaternion::getIdentity(), convert(v)); }

// Queries go straight to the one object, with no broad phase to pay for.
class Bullet final : public SweepingPeer {
public:
    explicit Bullet(IndexedMesh level)
        : mesh_(std::move(level)),
          arrays_(static_cast<int>(mesh_.triangles.size()),
                  reinterpret_cast<int*>(mesh_.triangles.data()), 12,
                  static_cast<int>(mesh_.vertices.size()), &mesh_.vertices[0].x, 12),
          shape_(&arrays_, true) {
        object_.setCollisionShape(&shape_);
    }

    void cast(std::span<const Ray> rays, std::span<float> distances) override {
        for (std::size_t i = 0; i < rays.size(); ++i) {
            const Vec3 from = rays[i].origin, to = from + rays[i].direction * rays[i].max_distance;
            btCollisionWorld::ClosestRayResultCallback found(convert(from), convert(to));
            btCollisionWorld::rayTestSingle(at(from), at(to), &object_, &shape_, at({}), found);
            distances[i] =
                found.hasHit() ? found.m_closestHitFraction * rays[i].max_distance : kUnlimited;
        }
    }

    void sweep(std::span<const Sweep> sweeps, std::span<float> distances) override {
        const btCapsuleShapeZ capsule(kRadius, 2 * kHalfAxis);
        for (std::size_t i = 0; i < sweeps.size(); ++i) {
            const auto& [from, motion] = sweeps[i];
            const Vec3 to = from + motion.direction * motion.max_distance;
            btCollisionWorld::ClosestConvexResultCallback found(convert(from), convert(to));
            btCollisionWorld::objectQuerySingle(&capsule, at(from), at(to), &object_, &shape_,
                                                at({}), found, 0);
            distances[i] =
                found.hasHit() ? found.m_closestHitFraction * motion.max_distance : kUnlimited;
        }
    }

private:
    IndexedMesh mesh_;
    btTriangleIndexVertexArray arrays_;
    btBvhTriangleMeshShape shape_;
    btCollisionObject object_;
};

} // namespace

std::unique_ptr<SweepingPeer> make_bullet(const IndexedMesh& level) {
    return std::make_unique<Bullet>(level);
}

} // namespace bench
