#include "tests/benchmarks/peers.hpp"

#include <btBulletCollisionCommon.h>

#include <cassert>
#include <utility>

namespace bench {

using namespace levelpack;

namespace {

btVector3 to_bullet(Vec3 vector) { return {vector.x, vector.y, vector.z}; }

btTransform placed_at(Vec3 position) {
    return btTransform(btQuaternion::getIdentity(), to_bullet(position));
}

// Queries go straight to the one object, with no broad phase to pay for.
class Bullet final : public SweepingPeer {
public:
    explicit Bullet(IndexedMesh level)
        : mesh_(std::move(level)),
          arrays_(static_cast<int>(mesh_.triangles.size()),
                  reinterpret_cast<int*>(mesh_.triangles.data()), sizeof(IndexedTriangle),
                  static_cast<int>(mesh_.vertices.size()), &mesh_.vertices[0].x, sizeof(Vec3)),
          shape_(&arrays_, /*useQuantizedAabbCompression=*/true) {
        object_.setCollisionShape(&shape_);
    }

    void cast(std::span<const Ray> rays, std::span<float> distances) override {
        assert(distances.size() == rays.size());
        for (std::size_t i = 0; i < rays.size(); ++i) {
            const Ray& ray = rays[i];
            const Vec3 from = ray.origin;
            const Vec3 to = from + ray.direction * ray.max_distance;

            btCollisionWorld::ClosestRayResultCallback found(to_bullet(from), to_bullet(to));
            btCollisionWorld::rayTestSingle(placed_at(from), placed_at(to), &object_, &shape_,
                                            placed_at({}), found);
            distances[i] = distance_of(found, ray.max_distance);
        }
    }

    void sweep(std::span<const Sweep> sweeps, std::span<float> distances) override {
        assert(distances.size() == sweeps.size());
        const btCapsuleShapeZ capsule(kCapsuleRadius, 2 * kCapsuleHalfAxis);
        for (std::size_t i = 0; i < sweeps.size(); ++i) {
            const auto& [from, motion] = sweeps[i];
            const Vec3 to = from + motion.direction * motion.max_distance;

            btCollisionWorld::ClosestConvexResultCallback found(to_bullet(from), to_bullet(to));
            btCollisionWorld::objectQuerySingle(&capsule, placed_at(from), placed_at(to), &object_,
                                                &shape_, placed_at({}), found,
                                                /*allowedPenetration=*/0);
            distances[i] = distance_of(found, motion.max_distance);
        }
    }

private:
    template <class Callback> static float distance_of(const Callback& found, float max_distance) {
        return found.hasHit() ? found.m_closestHitFraction * max_distance : kUnlimited;
    }

    // Each points into the one before it.
    IndexedMesh mesh_;
    btTriangleIndexVertexArray arrays_;
    btBvhTriangleMeshShape shape_;
    btCollisionObject object_;
};

class BulletBoxes final : public MovingPeer {
public:
    BulletBoxes(std::span<const Transform> places, Vec3 half_extents)
        : shape_(to_bullet(half_extents)), objects_(places.size()) {
        for (std::size_t i = 0; i < places.size(); ++i) {
            objects_[i].setCollisionShape(&shape_);
            objects_[i].setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
            objects_[i].setWorldTransform(placed_at(places[i].origin));
            world_.addCollisionObject(&objects_[i], btBroadphaseProxy::KinematicFilter,
                                      /*collisionFilterMask=*/0);
        }
    }

    // With a mask of 0 it keeps no pairs, which a world does not either.
    void move_all(std::span<const Transform> places) override {
        for (std::size_t i = 0; i < places.size(); ++i) {
            const auto& [x, y, z, origin] = places[i];
            const btMatrix3x3 basis(x.x, y.x, z.x, x.y, y.y, z.y, x.z, y.z, z.z);
            objects_[i].setWorldTransform(btTransform(basis, to_bullet(origin)));
            world_.updateSingleAabb(&objects_[i]);
        }
    }

private:
    btBoxShape shape_;
    std::vector<btCollisionObject> objects_;
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broad_phase_;
    btCollisionWorld world_{&dispatcher_, &broad_phase_, &configuration_};
};

} // namespace

std::unique_ptr<MovingPeer> make_bullet_boxes(std::span<const Transform> places,
                                              Vec3 half_extents) {
    return std::make_unique<BulletBoxes>(places, half_extents);
}

std::unique_ptr<SweepingPeer> make_bullet(const IndexedMesh& level) {
    return std::make_unique<Bullet>(level);
}

} // namespace bench
