#pragma once

// A level while it is being read. Each step below is in a file of its own, and `read_level` runs
// them in order.

#include "validator/level/range_check.hpp"
#include "validator/level/read_context.hpp"
#include "validator/level/roles.hpp"

#include <set>

namespace levelcook {

/// A section of the metadata that is keyed by the designer's names.
class NamedEntries {
public:
    explicit NamedEntries(const Json& json);

    /// Absent when there is no such entry.
    const Json& operator[](std::string_view name) const;
    [[nodiscard]] bool has(std::string_view name) const { return by_name_.contains(name); }
    [[nodiscard]] std::span<const Json> entries() const { return json_.members(); }
    [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

private:
    const Json& json_;
    std::vector<std::string> names_;
    std::map<std::string_view, const Json*> by_name_;
};

struct Level {
    Level(const ReadContext& reading, std::shared_ptr<const JsonDocument> document);

    const ReadContext& context;
    Diagnostics& out;
    std::shared_ptr<const JsonDocument> metadata;
    const Json& root;
    std::string prefix;
    NamedEntries collision_surfaces, surface_types, assets, objects, object_types, zones;

    std::shared_ptr<const Model> model; ///< Has no nodes in a placeholder level.
    std::vector<Assignment> roles;
    std::vector<levelpack::Bounds> mesh_bounds;
    /// False when the model is absent or has lost its names, so that one cause gives one message.
    bool names_known = true;

    Assembly assembly;
    std::set<std::string, std::less<>> collider_names; ///< Empty ones too.
    std::set<std::string, std::less<>> placed_assets;

    /// The mask of an entry of `collision_surfaces` or `assets`.
    [[nodiscard]] std::uint32_t mask_of(const Json& entry) const;
    /// Its own entry, or that of its name without `.002`.
    [[nodiscard]] const Json& surface_entry(std::string_view collider) const;
    [[nodiscard]] bool owns(std::size_t node, Role role) const {
        return roles[node].role == role && roles[node].owner == node;
    }
};

/// Empty when the folder has no model; an error may have been reported.
std::optional<Located> find_level_model(SourceFiles& files, const std::string& folder,
                                        Diagnostics& out, bool& may_stand_in);

void add_spawn(Level& level);
void add_geometry(Level& level);
void add_props(Level& level);
void add_zones(Level& level);

void check_names(Level& level);
void check_references(Level& level);
void check_proportions(Level& level);

} // namespace levelcook
