#include "tests/benchmarks/peers.hpp"

#include <embree3/rtcore.h>

#include <cstring>

namespace bench {
namespace {

class Embree final : public Peer {
public:
    Embree(const IndexedMesh& level, std::span<const Instanced> props)
        : device_(rtcNewDevice("threads=1")), scene_(make_scene(level)) {
        for (const Instanced& prop : props) {
            RTCScene shared = make_scene(prop.mesh);
            rtcCommitScene(shared);
            for (const Transform& transform : prop.transforms) {
                RTCGeometry instance = rtcNewGeometry(device_, RTC_GEOMETRY_TYPE_INSTANCE);
                rtcSetGeometryInstancedScene(instance, shared);
                rtcSetGeometryTransform(instance, 0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, &transform);
                attach(scene_, instance);
            }
            rtcReleaseScene(shared);
        }
        rtcCommitScene(scene_);
    }
    ~Embree() override {
        rtcReleaseScene(scene_);
        rtcReleaseDevice(device_);
    }

    void cast(std::span<const Ray> rays, std::span<float> distances) override {
        RTCIntersectContext context;
        rtcInitIntersectContext(&context);
        for (std::size_t i = 0; i < rays.size(); ++i) {
            const auto& [o, d, reach, mask] = rays[i];
            RTCRayHit query{{o.x, o.y, o.z, 0, d.x, d.y, d.z, 0, reach, mask, 0, 0}, {}};
            query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
            rtcIntersect1(scene_, &context, &query);
            distances[i] =
                query.hit.geomID == RTC_INVALID_GEOMETRY_ID ? kUnlimited : query.ray.tfar;
        }
    }

private:
    static void attach(RTCScene scene, RTCGeometry geometry) {
        rtcCommitGeometry(geometry);
        rtcAttachGeometry(scene, geometry);
        rtcReleaseGeometry(geometry);
    }

    RTCScene make_scene(const IndexedMesh& mesh) {
        RTCScene scene = rtcNewScene(device_);
        rtcSetSceneFlags(scene, RTC_SCENE_FLAG_ROBUST);
        RTCGeometry geometry = rtcNewGeometry(device_, RTC_GEOMETRY_TYPE_TRIANGLE);
        std::memcpy(rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                            12, mesh.vertices.size()),
                    mesh.vertices.data(), 12 * mesh.vertices.size());
        std::memcpy(rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                            12, mesh.triangles.size()),
                    mesh.triangles.data(), 12 * mesh.triangles.size());
        attach(scene, geometry);
        return scene;
    }

    RTCDevice device_;
    RTCScene scene_;
};

} // namespace

std::unique_ptr<Peer> make_embree(const IndexedMesh& level, std::span<const Instanced> props) {
    return std::make_unique<Embree>(level, props);
}

} // namespace bench
