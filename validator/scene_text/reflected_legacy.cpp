#include "validator/scene_text/reflected_legacy.hpp"

#include "validator/base/json.hpp"

#include <fmt/format.h>

namespace levelcook::legacy {

bool is_dialect_of(const Json& root) { return static_cast<bool>(root["sceneVersion"]); }

std::string_view component_name(std::string_view written) {
    if (written == "DirectionalLight") return "LightComponent";
    if (written == "CharacterController") return "CharacterControllerComponent";
    return written;
}

std::string_view field_name(std::string_view component, std::string_view written) {
    if (component == "MeshRenderer" && written == "mesh") return "meshPath";
    if (component == "Camera" && written == "nearClip") return "nearPlane";
    if (component == "Camera" && written == "farClip") return "farPlane";
    return written;
}

std::string field_text(const Json& value) {
    if (value.kind() == Json::Kind::boolean) return value.flag() ? "true" : "false";
    if (value.kind() == Json::Kind::integer) return std::to_string(value.integer());
    if (value.is_number()) return fmt::format("{:.6g}", value.number());
    if (value.is_string()) return std::string(value.string());

    std::string joined;
    std::string_view separator;
    for (const Json& item : value.items()) {
        joined += separator;
        joined += field_text(item);
        separator = ",";
    }
    return joined;
}

} // namespace levelcook::legacy
