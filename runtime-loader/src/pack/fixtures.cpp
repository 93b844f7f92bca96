// Lights and cameras. A scene's stand at their nodes, and those of models have places of their own.

#include "runtime-loader/format/records.hpp"
#include "runtime-loader/src/pack/pack_data.hpp"

#include <levelpack/contents.hpp>
#include <levelpack/math.hpp>
#include <levelpack/pack.hpp>
#include <levelpack/table.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace levelpack {
namespace {

using detail::Access;
using detail::PackData;

format::FixtureRecord fixture_at_node(const PackData& pack, std::int32_t index) {
    if (pack.link(index, pack.nodes.size()) < 0) return {};
    const format::NodeRecord& node = pack.nodes[static_cast<std::size_t>(index)];
    return {.name = node.name, .position = node.transform.origin, .rotation = node.rotation};
}

template <class LightOrCamera>
void place(LightOrCamera& thing, const PackData& pack, const format::FixtureRecord& fixture) {
    thing.name = pack.text(fixture.name);
    thing.instance = pack.link(fixture.instance, pack.instances.size());
    thing.position = fixture.position;
    thing.rotation = fixture.rotation;
    thing.direction = rotate(fixture.rotation, pack.forward);
}

format::ModelCameraRecord camera_record(const PackData& pack, std::size_t index) {
    if (index >= pack.cameras.size()) return pack.model_cameras[index - pack.cameras.size()];
    return {pack.cameras[index], fixture_at_node(pack, pack.cameras[index].node)};
}

format::ModelLightRecord light_record(const PackData& pack, std::size_t index) {
    if (index >= pack.lights.size()) return pack.model_lights[index - pack.lights.size()];
    return {pack.lights[index], fixture_at_node(pack, pack.lights[index].node)};
}

Camera read_camera(const PackData& pack, std::size_t index) {
    const auto [record, fixture, view_height] = camera_record(pack, index);
    Camera camera{.node = pack.link(record.node, pack.nodes.size()),
                  .fov = record.fov,
                  .near_plane = record.near_plane,
                  .far_plane = record.far_plane,
                  .is_main = record.is_main != 0,
                  .view_height = view_height};
    place(camera, pack, fixture);
    return camera;
}

Light read_light(const PackData& pack, std::size_t index) {
    constexpr auto kLastKind = static_cast<std::uint32_t>(Light::Kind::spot);
    const auto [record, fixture, inner_spot_angle] = light_record(pack, index);
    Light light{.node = pack.link(record.node, pack.nodes.size()),
                .kind = static_cast<Light::Kind>(std::min(record.kind, kLastKind)),
                .color = record.color,
                .intensity = record.intensity,
                .range = record.range,
                .spot_angle = record.spot_angle,
                .inner_spot_angle = inner_spot_angle};
    place(light, pack, fixture);
    return light;
}

} // namespace

Table<Camera> Pack::cameras() const noexcept {
    const std::size_t count = data_->cameras.size() + data_->model_cameras.size();
    return Access::table(*data_, read_camera, 0, count);
}

Table<Light> Pack::lights() const noexcept {
    const std::size_t count = data_->lights.size() + data_->model_lights.size();
    return Access::table(*data_, read_light, 0, count);
}

} // namespace levelpack
