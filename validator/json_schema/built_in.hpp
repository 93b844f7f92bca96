#pragma once

// The five schemas that `levelcook schema` prints, and that lie in schemas/.

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace levelcook {

enum class BuiltInSchema : std::uint8_t {
    level_metadata,
    levelcook,
    node_scene,
    reflected_scene,
    strict_spawn_point,
};

inline constexpr std::array kBuiltInSchemas{
    BuiltInSchema::level_metadata,  BuiltInSchema::levelcook,          BuiltInSchema::node_scene,
    BuiltInSchema::reflected_scene, BuiltInSchema::strict_spawn_point,
};

std::string_view name_of(BuiltInSchema schema);
std::string text_of(BuiltInSchema schema);

} // namespace levelcook
