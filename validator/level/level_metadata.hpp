#pragma once

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/json.hpp"
#include "validator/level/read_context.hpp"

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace levelcook {

/// A section of the metadata that is keyed by the designer's names.
class NamedEntries {
public:
    explicit NamedEntries(const Json& section);

    /// Absent when there is no such entry.
    const Json& operator[](std::string_view name) const;
    [[nodiscard]] bool has(std::string_view name) const { return by_name_.contains(name); }

    /// The key that differs from `name` only in how its accents are encoded; or else `name`.
    [[nodiscard]] std::string_view spelling_of(std::string_view name) const;

    /// The section's own key, such as `assets`.
    [[nodiscard]] std::string_view key() const { return section_.key(); }
    [[nodiscard]] std::span<const Json> entries() const { return section_.members(); }
    [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

private:
    const Json& section_;
    std::vector<std::string> names_;
    std::map<std::string_view, const Json*> by_name_;
    std::map<std::string, std::string_view> by_composed_form_;
};

/// A `level_metadata.json`. It may break its schema, so any value may be absent or of a wrong kind.
struct LevelMetadata {
    explicit LevelMetadata(std::shared_ptr<const JsonDocument> parsed);

    std::shared_ptr<const JsonDocument> document;
    const Json& root;
    std::string collider_prefix;
    bool visible_collides = false; ///< `collision.use_visible`.

    NamedEntries collision_surfaces;
    NamedEntries surface_types;
    NamedEntries assets;
    NamedEntries objects;
    NamedEntries object_types;
    NamedEntries zones;

    [[nodiscard]] const std::string& file() const { return document->file().path(); }
    /// A collider's own entry of `collision_surfaces`, or that of its name without `.002`.
    [[nodiscard]] const Json& surface_entry(std::string_view collider) const;
    /// The surface of an entry of `collision_surfaces` or `assets`.
    [[nodiscard]] std::string_view surface_of(const Json& entry) const;
    /// The mask of an entry of `collision_surfaces` or `assets`.
    [[nodiscard]] std::uint32_t mask_of(const Json& entry) const;
};

/// Empty, after a report, when the file is absent or is no JSON object.
std::optional<LevelMetadata> read_level_metadata(const ReadContext& context,
                                                 const std::string& folder);

/// The turn about the up axis that `spawn`, or an entry of `instances`, asks for.
levelpack::Matrix heading_of(const Json& entry);

struct PropScale {
    levelpack::Vec3d factors;
    bool inherits = false; ///< Whether a placeholder's own scale multiplies it.
};

/// Of an entry of `assets`.
PropScale scale_of(const Json& entry);

} // namespace levelcook
