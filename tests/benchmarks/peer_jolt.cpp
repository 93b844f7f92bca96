#include "tests/benchmarks/peers.hpp"

#if BENCH_HAS_JOLT
#include <Jolt/Core/Factory.h>
#include <Jolt/Jolt.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>

namespace bench {
namespace {

JPH::Vec3 convert(Vec3 v) { return {v.x, v.y, v.z}; }

class Jolt final : public Peer {
public:
    explicit Jolt(const IndexedMesh& level) {
        JPH::MeshShapeSettings settings;
        for (const Vec3 v : level.vertices)
            settings.mTriangleVertices.emplace_back(v.x, v.y, v.z);
        for (const auto [a, b, c] : level.triangles)
            settings.mIndexedTriangles.emplace_back(a, b, c, 0);
        settings.Sanitize();
        shape_ = settings.Create().Get();
    }

    void cast(std::span<const Ray> rays, std::span<float> distances) override {
        for (std::size_t i = 0; i < rays.size(); ++i) {
            JPH::RayCastResult found;
            const bool hit = shape_->CastRay(
                {convert(rays[i].origin), convert(rays[i].direction * rays[i].max_distance)}, {},
                found);
            distances[i] = hit ? found.mFraction * rays[i].max_distance : kUnlimited;
        }
    }

private:
    JPH::ShapeRefC shape_;
};

} // namespace

std::unique_ptr<Peer> make_jolt(const IndexedMesh& level) {
    JPH::RegisterDefaultAllocator();
    return std::make_unique<Jolt>(level);
}

} // namespace bench
#else
std::unique_ptr<bench::Peer> bench::make_jolt(const IndexedMesh& /*level*/) { return nullptr; }
#endif
