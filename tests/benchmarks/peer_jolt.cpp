#include "tests/benchmarks/peers.hpp"

#include <Jolt/Jolt.h>

// Jolt's other headers compile only after that one.
#include <Jolt/Core/Factory.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

namespace bench {

using namespace levelpack;

namespace {

JPH::Vec3 to_jolt(Vec3 vector) { return {vector.x, vector.y, vector.z}; }

void start_jolt() {
    if (JPH::Factory::sInstance != nullptr) return;
    JPH::RegisterDefaultAllocator();
    JPH::Factory::sInstance = new JPH::Factory();
    JPH::RegisterTypes();
}

JPH::ShapeRefC shape_of(const IndexedMesh& level) {
    JPH::MeshShapeSettings settings;
    for (const Vec3 vertex : level.vertices)
        settings.mTriangleVertices.emplace_back(vertex.x, vertex.y, vertex.z);
    for (const auto [a, b, c] : level.triangles)
        settings.mIndexedTriangles.emplace_back(a, b, c, /*material*/ 0);

    settings.Sanitize();
    return settings.Create().Get();
}

class Jolt final : public Peer {
public:
    explicit Jolt(const IndexedMesh& level) : shape_(shape_of(level)) {}

    void cast(std::span<const Ray> rays, std::span<float> distances) override {
        for (std::size_t i = 0; i < rays.size(); ++i) {
            const Ray& ray = rays[i];
            const JPH::Vec3 origin = to_jolt(ray.origin);
            const JPH::Vec3 whole_way = to_jolt(ray.direction * ray.max_distance);

            JPH::RayCastResult found;
            const bool hit = shape_->CastRay({origin, whole_way}, {}, found);
            distances[i] = hit ? found.mFraction * ray.max_distance : kUnlimited;
        }
    }

private:
    JPH::ShapeRefC shape_;
};

class JoltCharacter final : public WalkingPeer {
public:
    JoltCharacter(const IndexedMesh& level, const PlayerBody& body)
        : gravity_(0, 0, -body.gravity) {
        layers_.MapObjectToBroadPhaseLayer(kOnlyLayer, JPH::BroadPhaseLayer(0));
        system_.Init(/*inMaxBodies=*/1, /*inNumBodyMutexes=*/0, /*inMaxBodyPairs=*/4,
                     /*inMaxContactConstraints=*/4, layers_, any_broad_layer_, any_pair_);
        const JPH::BodyCreationSettings ground(shape_of(level), JPH::RVec3::sZero(),
                                               JPH::Quat::sIdentity(), JPH::EMotionType::Static,
                                               kOnlyLayer);
        system_.GetBodyInterface().CreateAndAddBody(ground, JPH::EActivation::DontActivate);
        system_.OptimizeBroadPhase();

        // Jolt's capsule lies along Y, around its middle.
        const JPH::Quat upright = JPH::Quat::sRotation(JPH::Vec3::sAxisX(), JPH::JPH_PI / 2);
        const JPH::ShapeRefC capsule =
            new JPH::CapsuleShape(body.height / 2 - body.radius, body.radius);
        settings_.mShape =
            new JPH::RotatedTranslatedShape({0, 0, body.height / 2}, upright, capsule);
        settings_.mUp = JPH::Vec3::sAxisZ();
        settings_.mSupportingVolume = JPH::Plane(JPH::Vec3::sAxisZ(), -body.radius);
        settings_.mMaxSlopeAngle = JPH::DegreesToRadians(body.slope);
        steps_.mStickToFloorStepDown = {0, 0, -body.step};
        steps_.mWalkStairsStepUp = {0, 0, body.step};
    }

    void walk(std::span<const Walk> walks, std::span<Vec3> ends) override {
        for (std::size_t i = 0; i < walks.size(); ++i)
            ends[i] = end_of(walks[i]);
    }

private:
    static constexpr JPH::ObjectLayer kOnlyLayer = 0;
    static constexpr JPH::uint kScratchBytes = 1 << 20;

    Vec3 end_of(const Walk& walk) {
        JPH::CharacterVirtual character(&settings_, to_jolt(walk.feet), JPH::Quat::sIdentity(),
                                        &system_);
        const JPH::Vec3 onward = to_jolt(walk.heading * kWalkingSpeed);
        JPH::Vec3 falling = JPH::Vec3::sZero();

        for (int frame = 0; frame < kFramesInAWalk; ++frame) {
            falling += gravity_ * kFrameSeconds;
            character.SetLinearVelocity(onward + falling);
            character.ExtendedUpdate(kFrameSeconds, gravity_, steps_, {}, {}, {}, {}, scratch_);
            if (character.GetGroundState() == JPH::CharacterBase::EGroundState::OnGround)
                falling = JPH::Vec3::sZero();
        }
        const JPH::RVec3 end = character.GetPosition();
        return {end.GetX(), end.GetY(), end.GetZ()};
    }

    JPH::BroadPhaseLayerInterfaceTable layers_{/*inNumObjectLayers=*/1,
                                               /*inNumBroadPhaseLayers=*/1};
    JPH::ObjectVsBroadPhaseLayerFilter any_broad_layer_;
    JPH::ObjectLayerPairFilter any_pair_;
    JPH::PhysicsSystem system_;
    JPH::TempAllocatorImpl scratch_{kScratchBytes};
    JPH::CharacterVirtualSettings settings_;
    JPH::CharacterVirtual::ExtendedUpdateSettings steps_;
    JPH::Vec3 gravity_;
};

} // namespace

std::unique_ptr<Peer> make_jolt(const IndexedMesh& level) {
    start_jolt();
    return std::make_unique<Jolt>(level);
}

std::unique_ptr<WalkingPeer> make_jolt_character(const IndexedMesh& level, const PlayerBody& body) {
    start_jolt();
    return std::make_unique<JoltCharacter>(level, body);
}

} // namespace bench
