// Objects whose names were probably meant to mean something.

#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/format/text.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/paths.hpp"
#include "validator/base/spelling.hpp"
#include "validator/base/unicode.hpp"
#include "validator/base/wording.hpp"
#include "validator/import/model.hpp"
#include "validator/level/level_assembly.hpp"
#include "validator/level/level_assets.hpp"
#include "validator/level/level_metadata.hpp"
#include "validator/level/level_model.hpp"
#include "validator/level/level_source.hpp"
#include "validator/level/roles.hpp"

#include <levelpack/math.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <cctype>
#include <cstddef>
#include <functional>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

constexpr std::string_view kSeparators = "_-. :";
constexpr std::string_view kNamespaceMarks = ":|/";

/// Letters. INS_ is INST_ cut short, but CO_ could be anything.
constexpr std::size_t kShortestCutWord = 3;

/// A prefix that gives an object a role.
struct Convention {
    std::string_view prefix{};
    std::string_view consequence{}; ///< Of getting it wrong.
    /// Whether the metadata expects an object of that name.
    std::function<bool(std::string_view)> is_listed{};

    /// The prefix without its separator.
    [[nodiscard]] std::string_view word() const {
        assert(!prefix.empty());
        const bool has_separator = kSeparators.find(prefix.back()) != std::string_view::npos;
        return has_separator ? prefix.substr(0, prefix.size() - 1) : prefix;
    }

    [[nodiscard]] std::string name_for(std::string_view subject) const {
        return std::string(prefix).append(text::trim(subject, kSeparators));
    }
};

std::array<Convention, 3> conventions_of(const LevelMetadata& metadata) {
    const auto lists_collider = [&metadata](std::string_view name) {
        return static_cast<bool>(metadata.surface_entry(name));
    };
    const auto lists_asset = [&metadata](std::string_view name) {
        return metadata.assets.has(subject_of(name));
    };
    const auto lists_zone = [&metadata](std::string_view name) {
        return metadata.zones.has(subject_of(name));
    };

    const Convention collider{
        .prefix = metadata.collider_prefix,
        .consequence = metadata.visible_collides ? "will be drawn" : "will not collide",
        .is_listed = lists_collider,
    };
    const Convention instance{
        .prefix = kInstancePrefix,
        .consequence = "places no prop",
        .is_listed = lists_asset,
    };
    const Convention zone{
        .prefix = kZonePrefix,
        .consequence = "is not a zone",
        .is_listed = lists_zone,
    };
    return {collider, instance, zone};
}

bool starts_with_in_any_case(std::string_view name, std::string_view start) {
    return fold_case(name.substr(0, start.size())) == fold_case(start);
}

std::string distinct_letters(std::string word) {
    std::ranges::sort(word);
    word.erase(std::unique(word.begin(), word.end()), word.end());
    return word;
}

/// Of two words that are one edit apart. CLO, COLL and C0L are slips of COL. COW is a cow.
bool is_slip_of(std::string_view word, const Convention& convention) {
    if (fold_case(word) == "cool") return false;

    // "Zone 1" is an ordinary name, so there only capitals count.
    const bool keeps_case = convention.prefix == kZonePrefix;
    std::string written = keeps_case ? std::string(word) : fold_case(word);
    const std::string meant =
        keeps_case ? std::string(convention.word()) : fold_case(convention.word());

    const bool is_cut_short = word.size() >= kShortestCutWord && meant.starts_with(written);
    if (is_cut_short) return true;

    const char letter_o = meant.find('o') != std::string::npos ? 'o' : 'O';
    std::ranges::replace(written, '0', letter_o);
    return distinct_letters(written) == distinct_letters(meant);
}

/// For `CLO_Wall` and `COL-Wall`.
std::optional<std::string> with_first_word_mended(std::string_view name,
                                                  const Convention& convention) {
    const std::string_view first_word = name.substr(0, name.find_first_of(kSeparators));
    const bool has_subject = first_word.size() < text::base_name(name).size();
    if (!has_subject || edit_distance(first_word, convention.word(), 1) > 1) return std::nullopt;

    std::string meant = convention.name_for(name.substr(first_word.size()));
    if (convention.is_listed(meant) || is_slip_of(first_word, convention)) return meant;
    return std::nullopt;
}

bool starts_with_capitalised_word(std::string_view name) {
    if (name.size() < 2) return false;

    const bool first_is_upper = std::isupper(static_cast<unsigned char>(name[0])) != 0;
    const bool second_is_lower = std::islower(static_cast<unsigned char>(name[1])) != 0;
    return first_is_upper && second_is_lower;
}

/// For `COLWall`, but not for `COLUMN`.
std::optional<std::string> with_separator_added(std::string_view name,
                                                const Convention& convention) {
    const std::string_view word = convention.word();
    if (name.size() <= word.size() || !starts_with_in_any_case(name, word)) return std::nullopt;

    const std::string_view subject = name.substr(word.size());
    const bool runs_on = name.starts_with(word) && starts_with_capitalised_word(subject);
    std::string meant = convention.name_for(subject);
    if (runs_on || convention.is_listed(meant)) return meant;
    return std::nullopt;
}

/// The name as it was probably meant, if it is a near miss of the convention.
std::optional<std::string> corrected(std::string_view written, const Convention& convention) {
    const std::string_view name = text::trim(written);
    const std::string_view prefix = convention.prefix;
    if (starts_with_in_any_case(name, prefix))
        return std::string(prefix).append(name.substr(prefix.size()));

    if (auto meant = with_first_word_mended(name, convention)) return meant;
    if (auto meant = with_separator_added(name, convention)) return meant;

    // Maya puts a namespace or a parent's name in front, as in `kit:COL_Wall`.
    const std::size_t last_mark = name.find_last_of(kNamespaceMarks);
    if (last_mark != std::string_view::npos)
        return corrected(name.substr(last_mark + 1), convention);
    return std::nullopt;
}

/// As Unreal, Godot and others mark a collider; or as levelcook does in other levels.
bool follows_other_convention(std::string_view name) {
    name.remove_prefix(name.find_last_of(kNamespaceMarks) + 1);
    for (std::string_view rest = name; !rest.empty(); take_name(rest, kSeparators)) {
        if (rest.starts_with(kUsualPrefix)) return true; // an OBJ has a namespace as `kit_COL_Wall`
    }

    const std::string lower = fold_case(text::base_name(name));
    const auto starts = [&](std::string_view mark) { return lower.starts_with(mark); };
    const auto holds = [&](std::string_view mark) { return lower.find(mark) != std::string::npos; };
    const auto ends = [&](std::string_view mark) {
        return text::trim(lower, "0123456789_").ends_with(mark);
    };
    const bool is_in_a_grid =
        (holds("_row") || starts("row")) && !lower.ends_with("col"); // tile_row2_col3
    return std::ranges::any_of(std::array{"ucx_", "ubx_", "usp_", "ucp_"}, starts) ||
           std::ranges::any_of(std::array{"collision", "collider", "colonly", "convcol"}, holds) ||
           (!is_in_a_grid &&
            std::ranges::any_of(std::array{"-col", "_col", ".col", " col", "_coll"}, ends));
}

/// With its transform applied, an object stands at the origin, and only its mesh says where it is.
Location where_it_is_seen(const LevelModel& imported, const ModelNode& node) {
    const bool has_transform_applied = node.mesh >= 0 && node.world.origin == Vec3d{};
    if (!has_transform_applied) return imported.model->at(node);

    const Bounds bounds =
        transformed(node.world, imported.mesh_bounds[static_cast<std::size_t>(node.mesh)]);
    return imported.model->at(node).about(node.name, bounds.center());
}

struct NearMiss {
    std::string meant;
    std::string problem;
};

std::optional<NearMiss> find_prefix_near_miss(std::string_view name,
                                              std::span<const Convention> conventions) {
    for (const Convention& convention : conventions) {
        const std::optional<std::string> meant = corrected(name, convention);
        if (!meant) continue;

        return NearMiss{.meant = *meant,
                        .problem = fmt::format("{}: its name must start with exactly {}",
                                               convention.consequence, quote(convention.prefix))};
    }
    return std::nullopt;
}

/// Otherwise either the model has its spawn, or the report of a missing one names the near miss.
bool takes_spawn_from_metadata(const LevelSource& level) {
    const auto& nodes = level.model->nodes;
    const bool has_marker = std::ranges::find(nodes, kSpawnName, &ModelNode::name) != nodes.end();
    return !has_marker && level.metadata.root["spawn"]["position"];
}

/// The scenery of a level's model or of a prop's.
class SceneryNames {
public:
    SceneryNames(const LevelModel& imported, std::span<const Assignment> roles,
                 std::span<const Convention> conventions, Diagnostics& out)
        : imported_(imported), model_(*imported.model), conventions_(conventions), out_(out) {
        for (std::size_t index = 0; index < roles.size(); ++index) {
            if (roles[index].role == Role::scenery) continue;
            meshes_with_a_role_.insert(model_.nodes[index].mesh);
            names_with_a_role_.insert(text::base_name(model_.nodes[index].name));
        }
    }

    void report(const ModelNode& node, const NearMiss& miss) const {
        out_.add(Code::name_near_miss, where_it_is_seen(imported_, node),
                 fmt::format("{} {}", quote(node.name), miss.problem),
                 "rename it to " + quote(miss.meant));
    }

    /// Whether it found the name of the object itself wrong.
    bool check(const ModelNode& node) const {
        check_groups(node);
        if (const auto miss = find_prefix_near_miss(node.name, conventions_)) {
            report(node, *miss);
            return true;
        }

        const std::string advice =
            "to make it one, start its name with " + quote(collider_prefix());
        if (follows_other_convention(node.name)) {
            out_.add(Code::name_other_convention, model_.at(node),
                     quote(node.name) + " is named like a collider, but here it is scenery",
                     advice);
        } else if (const auto mesh = mesh_named_as_collider(node)) {
            out_.add(Code::name_other_convention, model_.at(node),
                     fmt::format(
                         "the mesh of {} is named {}, but only an object's name makes a collider",
                         quote(node.name), quote(*mesh)),
                     advice);
        }
        return false;
    }

private:
    [[nodiscard]] std::string_view collider_prefix() const { return conventions_.front().prefix; }

    /// A drawn twin shares its collider's mesh, or has a copy of it, which is no mistake.
    [[nodiscard]] std::optional<std::string> mesh_named_as_collider(const ModelNode& node) const {
        if (node.mesh < 0 || meshes_with_a_role_.contains(node.mesh)) return std::nullopt;
        const std::string& name = model_.meshes[static_cast<std::size_t>(node.mesh)].name;
        if (!name.starts_with(collider_prefix()) ||
            names_with_a_role_.contains(text::base_name(name)))
            return std::nullopt;
        return name;
    }

    void check_groups(const ModelNode& node) const {
        for (const std::string& group : node.groups) {
            const bool has_a_role = role_named(group, {collider_prefix()}) != Role::scenery;
            const bool is_named_after_object = group.starts_with(node.name) && !node.name.empty();
            const bool looks_meant =
                find_prefix_near_miss(group, conventions_) || follows_other_convention(group);
            if (!has_a_role && (!looks_meant || is_named_after_object)) continue;

            out_.add(Code::name_near_miss, where_it_is_seen(imported_, node),
                     fmt::format("{} is only a group in the object {}, so its name has no effect",
                                 quote(group), quote(node.name)),
                     "make it an object of its own: in the file, an 'o' line and not a 'g' line");
        }
    }

    const LevelModel& imported_;
    const Model& model_;
    std::span<const Convention> conventions_; ///< The colliders' comes first.
    Diagnostics& out_;
    std::set<int> meshes_with_a_role_;
    std::set<std::string_view> names_with_a_role_;
};

} // namespace

void check_level_names(const LevelSource& level, Diagnostics& out) {
    const LevelModel imported{level.model, level.mesh_bounds};
    const auto conventions = conventions_of(level.metadata);
    const SceneryNames names(imported, level.roles, conventions, out);
    const bool spawn_is_in_metadata = takes_spawn_from_metadata(level);

    for (std::size_t index = 0; index < level.roles.size(); ++index) {
        const ModelNode& node = level.model->nodes[index];
        if (level.roles[index].role != Role::scenery || names.check(node)) continue;
        if (spawn_is_in_metadata && resembles_spawn_name(node.name)) {
            names.report(node, {.meant = std::string(kSpawnName),
                                .problem = "is not the spawn: spawn.position is used instead"});
        }
    }
}

void check_prop_names(const LevelSource& level, const AssembledLevel& assembled, Diagnostics& out) {
    const auto is_listed = [](std::string_view /*name*/) { return false; };
    const std::array conventions{
        Convention{kUsualPrefix, "will not collide", is_listed},
        Convention{level.metadata.collider_prefix, "will not collide", is_listed}};

    for (const LevelModel& prop : assembled.prop_models) {
        const std::vector<Assignment> roles = roles_in_prop(*prop.model, level.metadata);
        const SceneryNames names(prop, roles, conventions, out);
        for (std::size_t index = 0; index < roles.size(); ++index) {
            const ModelNode& node = prop.model->nodes[index];
            const auto [role, owner] = roles[index];
            if (role == Role::scenery) names.check(node);

            const bool works_only_in_level = role == Role::instance || role == Role::zone;
            if (!works_only_in_level || owner != index) continue;
            out.add(Code::placeholder_in_prop, prop.model->at(node),
                    quote(node.name) + " is inside a prop, where it has no effect and is not drawn",
                    "move it to the level's model, or rename it");
        }
    }
}

} // namespace levelcook
