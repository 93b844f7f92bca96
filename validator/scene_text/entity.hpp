#pragma once

// What a reflected .sparkscene holds: entities with components. Each `source` points into the
// `JsonDocument` that they were read from.

#include "validator/base/json.hpp"
#include "validator/scene_text/components.hpp"

#include <levelpack/math.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace levelcook {

struct Field {
    std::string text;
    const Json* source = nullptr; ///< Null when it holds its default.
};

struct Component {
    const ComponentSpec* spec = nullptr;
    const Json* source = nullptr;
    std::vector<Field> fields; ///< In the order of the spec's.

    [[nodiscard]] std::optional<std::size_t> find_field(std::string_view name) const;

    // For these, `name` must be one of the spec's fields.
    [[nodiscard]] std::size_t index_of(std::string_view name) const;
    const Field& operator[](std::string_view name) const { return fields[index_of(name)]; }
    [[nodiscard]] float number(std::string_view name) const;
    [[nodiscard]] levelpack::Vec3 vector(std::string_view name) const;
};

struct Entity {
    static constexpr int kNoParent = -1;

    const Json* source = nullptr;
    std::string name;
    int parent = kNoParent; ///< An index. The links form no cycle.
    std::vector<Component> components;

    /// Null when it has no such component.
    [[nodiscard]] const Component* find(std::string_view type) const;
    /// For a message: its name, or its place in the file.
    [[nodiscard]] std::string label(const JsonDocument& json) const;
    /// Where a message about the whole entity points: at its name, if it has one.
    [[nodiscard]] const Json& anchor() const;
};

} // namespace levelcook
