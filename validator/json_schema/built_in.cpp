#include "validator/json_schema/built_in.hpp"

#include "validator/json_schema/generated_schemas.hpp"

namespace levelcook {

namespace embedded {
extern const std::string_view level_metadata_schema;
extern const std::string_view levelcook_schema;
extern const std::string_view node_scene_schema;
} // namespace embedded

std::string_view name_of(BuiltInSchema schema) {
    switch (schema) {
    case BuiltInSchema::level_metadata: return "level_metadata";
    case BuiltInSchema::levelcook: return "levelcook";
    case BuiltInSchema::node_scene: return "node_scene";
    case BuiltInSchema::reflected_scene: return "reflected_scene";
    case BuiltInSchema::strict_spawn_point: return "strict_spawn_point";
    }
    return {};
}

std::string text_of(BuiltInSchema schema) {
    switch (schema) {
    case BuiltInSchema::level_metadata: return std::string(embedded::level_metadata_schema);
    case BuiltInSchema::levelcook: return std::string(embedded::levelcook_schema);
    case BuiltInSchema::node_scene: return std::string(embedded::node_scene_schema);
    case BuiltInSchema::reflected_scene: return reflected_scene_schema();
    case BuiltInSchema::strict_spawn_point: return strict_spawn_schema();
    }
    return {};
}

} // namespace levelcook
