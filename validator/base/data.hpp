#pragma once

#include "validator/base/json.hpp"

#include <levelpack/value.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace levelcook {

/// Free-form data on its way into a pack. Unlike a `Json`, it owns its content.
struct Data {
    levelpack::Value::Kind kind = levelpack::Value::Kind::object;
    std::uint64_t bits = 0; ///< Of a boolean or a number.
    std::string key{};      ///< In its parent object.
    std::string text{};
    std::vector<Data> children{};

    static Data from(const Json& json);
    static Data from(std::string_view content) {
        return {.kind = levelpack::Value::Kind::string, .text = std::string(content)};
    }
    static Data from(double number);

    void add(std::string_view name, Data member) {
        member.key = name;
        children.push_back(std::move(member));
    }
    [[nodiscard]] const Data* find(std::string_view name) const;

    [[nodiscard]] bool is_string() const { return kind == levelpack::Value::Kind::string; }
    [[nodiscard]] bool is_array() const { return kind == levelpack::Value::Kind::array; }
    /// Nothing for any other kind.
    [[nodiscard]] std::optional<double> number() const;
    /// Its text; or the name in what Blender writes for a pointer to an object.
    [[nodiscard]] std::optional<std::string_view> name() const;
    /// As a message would show it: `40`, `'wood'`, `a list of 2 items`.
    [[nodiscard]] std::string describe() const;
};

} // namespace levelcook
