#pragma once

// The reflected .sparkscene: entities with components.

#include "validator/scene_text/components.hpp"
#include "validator/scene_text/scene_document.hpp"

namespace levelcook {

inline constexpr std::size_t kMaxReflectedValues = 4'000'000;

/// The editor's permissive mode, or the strict mode of the fps profile, whose faults are F4 and F5.
enum class Strictness : std::uint8_t { permissive, strict };

struct Field {
    std::string text;
    const Json* source = nullptr; ///< Null when it holds its default.
};

struct Component {
    const ComponentSpec* spec = nullptr;
    const Json* source = nullptr;
    std::vector<Field> fields; ///< In the order of the spec's.

    [[nodiscard]] std::size_t index_of(std::string_view name) const;
    const Field& operator[](std::string_view name) const { return fields.at(index_of(name)); }
    [[nodiscard]] float number(std::string_view name) const;
    [[nodiscard]] levelpack::Vec3 vector(std::string_view name) const;
};

struct Entity {
    const Json* source = nullptr;
    std::string name;
    int parent = -1; ///< An index. The links form no cycle.
    std::vector<Component> components;

    [[nodiscard]] const Component* find(std::string_view type) const;
    /// For a message: its name, or its place in the file.
    [[nodiscard]] std::string label(const JsonDocument& json) const;
};

/// Empty when the root is wrong, or in permissive mode after any error. In strict mode the entities
/// come back even with faults, so that the other rules are checked in the same run.
std::optional<std::vector<Entity>> read_entities(const JsonDocument& json, Strictness mode,
                                                 Diagnostics& out);

SceneDocument to_document(const JsonDocument& json, std::span<const Entity> entities,
                          Strictness mode);

} // namespace levelcook
