// A property whose value does not parse falls back to its default in silence.

#include "runtime-loader/format/scene_properties.hpp"

#include "runtime-loader/format/text.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/wording.hpp"
#include "validator/level/scene_source.hpp"

#include <levelpack/scene.hpp>
#include <levelpack/scene_host.hpp>

#include <fmt/format.h>

#include <cstddef>
#include <string_view>

namespace levelcook {

using namespace levelpack;

namespace {

struct Expectation {
    bool (*accepts)(std::string_view value);
    std::string_view wording;
};

/// Each of `words` stands between bars.
bool is_among(std::string_view words, std::string_view value) {
    return words.find(fmt::format("|{}|", value)) != std::string_view::npos;
}

bool is_flag(std::string_view value) { return text::parse_bool(value).has_value(); }
bool is_number(std::string_view value) { return text::parse_float(value).has_value(); }
bool is_whole_number(std::string_view value) { return text::parse_int(value).has_value(); }
bool is_three_numbers(std::string_view value) { return text::parse_vec3(value).has_value(); }
bool is_motion(std::string_view value) { return is_among("|static|kinematic|dynamic|", value); }
bool is_light_type(std::string_view value) { return is_among("|point|directional|spot|", value); }

constexpr Expectation kFlag{is_flag, "true or false"};
constexpr Expectation kNumber{is_number, "a number"};
constexpr Expectation kPriority{is_whole_number, "a whole number, or the spawn is never chosen"};
constexpr Expectation kColor{is_three_numbers, "three numbers, like 1,0.9,0.8"};
constexpr Expectation kMotion{is_motion, "static, kinematic or dynamic"};
constexpr Expectation kLightType{is_light_type, "point, directional or spot"};

} // namespace

void check_scene_properties(const SceneSource& scene, std::size_t node, const SceneObject& object,
                            Diagnostics& out) {
    const SceneNode& source = scene.nodes()[node];
    const format::Properties properties(source);
    const auto expect = [&](std::string_view key, const Expectation& expectation) {
        const auto value = properties.find({key});
        if (!value || expectation.accepts(*value)) return;

        out.add(Code::scene_value_ignored, scene.at_node(node),
                fmt::format("the property {} of {} is {}, which has no effect", key,
                            quote(source.name), quote(*value)),
                fmt::format("it must be {}", expectation.wording));
    };

    // On any other kind of object, the same key is the game's own.
    if (object.spawn) expect("priority", kPriority);
    if (object.mesh) expect("collision", kFlag);
    expect("physics", kMotion);
    if (object.light) {
        expect("lightType", kLightType);
        expect("color", kColor);
        expect("intensity", kNumber);
        expect("range", kNumber);
        expect("spotAngle", kNumber);
    }
    if (object.spawn || object.trigger) expect("enabled", kFlag);
    if (object.camera) expect("isMain", kFlag);
    if (object.mesh) expect("visible", kFlag);
    if (object.trigger) expect("radius", kNumber);
    if (object.camera) {
        expect("fov", kNumber);
        expect("nearPlane", kNumber);
        expect("farPlane", kNumber);
    }
    if (object.rigid_body) {
        expect("mass", kNumber);
        expect("friction", kNumber);
        expect("restitution", kNumber);
    }
}

} // namespace levelcook
