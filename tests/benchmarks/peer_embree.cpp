#include "tests/benchmarks/peers.hpp"

#include <embree4/rtcore.h>

#include <cassert>
#include <cstring>

namespace bench {

using namespace levelpack;

namespace {

template <class Item>
void fill_buffer(RTCGeometry geometry, RTCBufferType type, RTCFormat format,
                 const std::vector<Item>& items) {
    void* buffer =
        rtcSetNewGeometryBuffer(geometry, type, /*slot=*/0, format, sizeof(Item), items.size());
    std::memcpy(buffer, items.data(), items.size() * sizeof(Item));
}

/// The scene becomes the geometry's owner.
void attach(RTCScene scene, RTCGeometry geometry) {
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene, geometry);
    rtcReleaseGeometry(geometry);
}

RTCRayHit query_for(const Ray& ray) {
    RTCRayHit query{};
    query.ray.org_x = ray.origin.x;
    query.ray.org_y = ray.origin.y;
    query.ray.org_z = ray.origin.z;
    query.ray.dir_x = ray.direction.x;
    query.ray.dir_y = ray.direction.y;
    query.ray.dir_z = ray.direction.z;
    query.ray.tfar = ray.max_distance;
    query.ray.mask = ray.mask;
    query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    return query;
}

class Embree final : public Peer {
public:
    Embree(const IndexedMesh& level, std::span<const Instanced> props)
        : device_(rtcNewDevice("threads=1")), scene_(make_scene(level)) {
        for (const Instanced& prop : props)
            add_instances(prop);
        rtcCommitScene(scene_);
    }

    ~Embree() override {
        rtcReleaseScene(scene_);
        rtcReleaseDevice(device_);
    }

    void cast(std::span<const Ray> rays, std::span<float> distances) override {
        assert(distances.size() == rays.size());
        for (std::size_t i = 0; i < rays.size(); ++i) {
            RTCRayHit query = query_for(rays[i]);
            rtcIntersect1(scene_, &query);
            const bool hit = query.hit.geomID != RTC_INVALID_GEOMETRY_ID;
            distances[i] = hit ? query.ray.tfar : kUnlimited;
        }
    }

private:
    /// Not yet committed.
    RTCScene make_scene(const IndexedMesh& mesh) {
        RTCScene scene = rtcNewScene(device_);
        rtcSetSceneFlags(scene, RTC_SCENE_FLAG_ROBUST);

        RTCGeometry geometry = rtcNewGeometry(device_, RTC_GEOMETRY_TYPE_TRIANGLE);
        fill_buffer(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, mesh.vertices);
        fill_buffer(geometry, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, mesh.triangles);
        attach(scene, geometry);
        return scene;
    }

    void add_instances(const Instanced& prop) {
        RTCScene shared = make_scene(prop.mesh);
        rtcCommitScene(shared);

        for (const Transform& transform : prop.transforms) {
            RTCGeometry instance = rtcNewGeometry(device_, RTC_GEOMETRY_TYPE_INSTANCE);
            rtcSetGeometryInstancedScene(instance, shared);
            rtcSetGeometryTransform(instance, /*timeStep=*/0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR,
                                    &transform);
            attach(scene_, instance);
        }
        rtcReleaseScene(shared);
    }

    RTCDevice device_;
    RTCScene scene_;
};

} // namespace

std::unique_ptr<Peer> make_embree(const IndexedMesh& level, std::span<const Instanced> props) {
    return std::make_unique<Embree>(level, props);
}

} // namespace bench
