#include "tests/benchmarks/peers.hpp"

#if BENCH_HAS_JOLT
#include <Jolt/Jolt.h>

// Jolt's other headers compile only after that one.
#include <Jolt/Core/Factory.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>

namespace bench {

using namespace levelpack;

namespace {

JPH::Vec3 to_jolt(Vec3 vector) { return {vector.x, vector.y, vector.z}; }

class Jolt final : public Peer {
public:
    explicit Jolt(const IndexedMesh& level) {
        JPH::MeshShapeSettings settings;
        for (const Vec3 vertex : level.vertices)
            settings.mTriangleVertices.emplace_back(vertex.x, vertex.y, vertex.z);
        for (const auto [a, b, c] : level.triangles)
            settings.mIndexedTriangles.emplace_back(a, b, c, /*material*/ 0);

        settings.Sanitize();
        shape_ = settings.Create().Get();
    }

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

} // namespace

std::unique_ptr<Peer> make_jolt(const IndexedMesh& level) {
    JPH::RegisterDefaultAllocator();
    return std::make_unique<Jolt>(level);
}

} // namespace bench
#else
std::unique_ptr<bench::Peer> bench::make_jolt(const IndexedMesh& /*level*/) { return nullptr; }
#endif
