#pragma once

// A change that mends a finding, plain enough for a button to make.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace levelcook {

struct Location;

struct Fix {
    enum class Kind : std::uint8_t {
        // In a model.
        rename_objects,
        rename_property,
        set_property,
        // In level_metadata.json or levelcook.json.
        rename_key,
        set_text,
        add_entry,
    };

    Kind kind = Kind::rename_objects;
    std::string file{};
    std::vector<std::string> objects{}; ///< A property's owner may be a material.
    std::string property{};
    std::string pointer{};
    std::string to{};
};

std::string_view name_of(Fix::Kind kind);

Fix rename_objects(std::string_view model, std::vector<std::string> objects, std::string_view to);
/// An empty one.
Fix add_entry(std::string_view file, std::string_view section, std::string_view name);

// These take a key that is a custom property of an object or a key of our JSON, as `where` shows.
// They give nothing for any other place, such as a scene.
std::optional<Fix> respell_key(const Location& where, std::string_view key, std::string_view to);
std::optional<Fix> respell_value(const Location& where, std::string_view key, std::string_view to);

/// For `Diagnostics::advise`. What they are given must outlive them.
inline auto respelling_key(const Location& where, std::string_view key) {
    return [&where, key](std::string_view to) { return respell_key(where, key, to); };
}
inline auto respelling_value(const Location& where, std::string_view key) {
    return [&where, key](std::string_view to) { return respell_value(where, key, to); };
}

/// What to do about a finding.
struct Advice {
    std::string help{};
    std::optional<Fix> fix{};
};

} // namespace levelcook
