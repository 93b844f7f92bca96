#pragma once

#include "runtime-loader/format/text.hpp"

#include <levelpack/math.hpp>
#include <levelpack/scene.hpp>

#include <initializer_list>
#include <optional>
#include <string_view>

namespace levelpack::format {

/// Typed reads of a node's string properties. The first of `keys` that is present decides; a
/// reflected scene says `Camera.fov` where the other formats say `fov`. A value that does not parse
/// gives the fallback.
class Properties {
public:
    using Keys = std::initializer_list<std::string_view>;

    /// `node` must outlive this, and the text that it gives.
    explicit Properties(const SceneNode& node) : node_(node) {}

    [[nodiscard]] std::optional<std::string_view> find(Keys keys) const {
        for (const std::string_view key : keys) {
            const auto found = node_.properties.find(key);
            if (found != node_.properties.end()) return found->second;
        }
        return std::nullopt;
    }

    [[nodiscard]] bool has(std::string_view key) const { return node_.properties.contains(key); }

    [[nodiscard]] std::string_view string(Keys keys, std::string_view fallback = {}) const {
        return find(keys).value_or(fallback);
    }

    [[nodiscard]] float number(Keys keys, float fallback) const {
        return text::parse_float(text::trim(string(keys))).value_or(fallback);
    }

    [[nodiscard]] int integer(Keys keys, int fallback) const {
        return text::parse_int(string(keys)).value_or(fallback);
    }

    [[nodiscard]] bool flag(Keys keys, bool fallback) const {
        return text::parse_bool(string(keys)).value_or(fallback);
    }

    [[nodiscard]] Vec3 vector(Keys keys, Vec3 fallback) const {
        return text::parse_vec3(string(keys)).value_or(fallback);
    }

private:
    const SceneNode& node_;
};

} // namespace levelpack::format
