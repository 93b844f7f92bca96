#include "validator/import/gltf/gltf_fixtures.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/json.hpp"
#include "validator/base/wording.hpp"
#include "validator/import/model.hpp"

#include <levelpack/contents.hpp>

#include <cmath>
#include <cstddef>
#include <numbers>
#include <optional>

namespace levelcook::gltf {

using namespace levelpack;

namespace {

/// Absent when the index is out of range.
const Json& item_at(const Json& list, const Json& index) {
    static constexpr Json kAbsent;
    const auto number = static_cast<std::uint64_t>(index.integer(-1));
    return number < list.items().size() ? list.items()[number] : kAbsent;
}

float float_of(const Json& value, double fallback) {
    return static_cast<float>(value.number(fallback));
}

float degrees_of(double radians) { return static_cast<float>(radians / kRadiansPerDegree); }

std::optional<Light> read_light(const Json& source) {
    constexpr double kUsualOuterCone = std::numbers::pi / 4; // radians from the middle

    Light light{.color = source["color"].vector().value_or(Vec3d{1, 1, 1}).as<float>(),
                .intensity = float_of(source["intensity"], 1),
                .range = float_of(source["range"], 0),
                .spot_angle = 0};
    const std::string_view type = source["type"].string();
    if (type == "directional") {
        light.kind = Light::Kind::directional;
    } else if (type == "spot") {
        light.kind = Light::Kind::spot;
        light.spot_angle = degrees_of(2 * source["spot"]["outerConeAngle"].number(kUsualOuterCone));
        light.inner_spot_angle = degrees_of(2 * source["spot"]["innerConeAngle"].number());
    } else if (type != "point") {
        return std::nullopt;
    }
    return light;
}

std::optional<Camera> read_camera(const Json& source) {
    const std::string_view type = source["type"].string();
    const Json& lens = source[type];
    const bool is_orthographic = type == "orthographic" && lens["ymag"].is_number();
    const bool has_perspective = type == "perspective" && lens["yfov"].is_number();
    if (!is_orthographic && !has_perspective) return std::nullopt;

    return Camera{.fov = degrees_of(lens["yfov"].number()),
                  .near_plane = float_of(lens["znear"], 0),
                  .far_plane = float_of(lens["zfar"], INFINITY),
                  .view_height = 2 * std::abs(float_of(lens["ymag"], 0))};
}

} // namespace

void add_fixtures(const File& file, const Hierarchy& hierarchy,
                  std::vector<std::string>& not_carried) {
    Model& model = file.context.model;
    const Json& lights = file.root()["extensions"]["KHR_lights_punctual"]["lights"];

    std::vector<std::string> unreadable;
    for (std::size_t node = 0; node < hierarchy.sources.size(); ++node) {
        const auto add = [&](auto fixture, auto& list) {
            if (!fixture) {
                unreadable.push_back(model.nodes[model.nearest_named(node)].name);
                return;
            }
            fixture->node = static_cast<std::int32_t>(node);
            list.push_back(*fixture);
        };

        const Json& source = *hierarchy.sources[node];
        const Json& light = source["extensions"]["KHR_lights_punctual"]["light"];
        if (light && !model.nodes[node].hidden)
            add(read_light(item_at(lights, light)), model.lights);
        if (const Json& camera = source["camera"])
            add(read_camera(item_at(file.root()["cameras"], camera)), model.cameras);
    }
    if (!unreadable.empty())
        not_carried.push_back("a light or camera of no known kind in " + quote_list(unreadable));
}

} // namespace levelcook::gltf
