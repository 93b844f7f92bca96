// Goes through the tables of two packs, and pairs their entries by name.

#include "cooker/reports/diff.hpp"

#include "cooker/reports/diff_changes.hpp"
#include "cooker/reports/diff_digests.hpp"
#include "cooker/reports/diff_gameplay.hpp"
#include "cooker/reports/diff_geometry.hpp"
#include "cooker/reports/diff_looks.hpp"
#include "cooker/reports/diff_navigation.hpp"
#include "cooker/reports/diff_props.hpp"
#include "cooker/reports/diff_values.hpp"
#include "validator/base/wording.hpp"

#include <levelpack/contents.hpp>
#include <levelpack/pack.hpp>
#include <levelpack/render.hpp>
#include <levelpack/table.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <string_view>
#include <utility>

namespace levelcook {

using namespace levelpack;

namespace diff {
namespace {

constexpr Subject kWholePack{.kind = "pack"};

/// The entries of one name, as indices into each pack's table.
struct Namesakes {
    std::vector<std::size_t> before;
    std::vector<std::size_t> after;
};
using NamesakesByName = std::map<std::string_view, Namesakes>;

template <class Entry, class IsWanted>
NamesakesByName group_by_name(Table<Entry> before, Table<Entry> after, IsWanted is_wanted) {
    NamesakesByName groups;
    for (std::size_t i = 0; i < before.size(); ++i) {
        const Entry entry = before[i];
        if (is_wanted(entry)) groups[entry.name].before.push_back(i);
    }
    for (std::size_t i = 0; i < after.size(); ++i) {
        const Entry entry = after[i];
        if (is_wanted(entry)) groups[entry.name].after.push_back(i);
    }
    return groups;
}

template <class Entry> NamesakesByName group_by_name(Table<Entry> before, Table<Entry> after) {
    return group_by_name(before, after, [](const Entry&) { return true; });
}

std::string spawn_in_words(const Pack& pack) {
    const auto spawn = pack.spawn();
    if (!spawn) return "none";
    return coordinates(spawn->position_with_offset) + " facing " + coordinates(spawn->facing);
}

std::string kinds_in_words(PackKind before, PackKind after) {
    const bool one_is_shared = before == PackKind::shared || after == PackKind::shared;
    return one_is_shared ? "only one is a shared pack" : "one is a level and the other a scene";
}

/// Empty for a root.
std::string_view name_of_parent(const Pack& pack, const Node& node) {
    return pack.nodes()[static_cast<std::size_t>(node.parent)].name;
}

class Comparison {
public:
    Comparison(const Pack& before, const Pack& after) : before_(before), after_(after) {}

    std::vector<Change> run() && {
        if (std::ranges::equal(before_.bytes(), after_.bytes())) return {};

        if (before_.kind() != after_.kind())
            changes_.changed(kWholePack, kinds_in_words(before_.kind(), after_.kind()));
        else if (before_.from_source() != after_.from_source())
            changes_.changed(kWholePack, "the packs have different axes; cook both with the same");
        else
            compare_contents();

        if (changes_.empty()) {
            changes_.changed(kWholePack, "the packs differ in fine detail: less than a millimetre, "
                                         "an order or a setting");
        }
        return std::move(changes_).take();
    }

private:
    /// Compares the entry at an index of the first pack with its partner in the second.
    using ComparePair = void (Comparison::*)(Subject, std::size_t, std::size_t);

    void compare_contents() {
        const auto colliders = group_by_name(before_.colliders(), after_.colliders());
        pair_up("collider", colliders, &Comparison::compare_colliders);

        // A scene's instances and triggers are compared as its nodes.
        if (is_level()) compare_props(before_, after_, changes_);

        const auto assets = group_by_name(before_.assets(), after_.assets());
        pair_up("asset", assets, &Comparison::compare_assets);

        compare_spawns();
        compare_gameplay(before_, after_, changes_);

        if (is_level()) {
            const auto zones = group_by_name(before_.zones(), after_.zones());
            pair_up("zone", zones, &Comparison::compare_zones);
        }

        const auto nodes = group_by_name(before_.nodes(), after_.nodes(),
                                         [this](const Node& node) { return is_plain(node); });
        pair_up("node", nodes, &Comparison::compare_nodes);
        compare_properties_of_other_nodes();

        compare_values({.kind = "metadata"}, before_.metadata(), after_.metadata(), changes_);

        const std::size_t changes_so_far = changes_.size();
        compare_looks(before_, after_, changes_);
        if (changes_.size() == changes_so_far && looks_differ(before_.draws(), after_.draws()))
            changes_.changed(kWholePack, "the level's drawn meshes or materials changed");

        compare_navigation(before_, after_, changes_);
        if (before_.shared_files().empty() != after_.shared_files().empty())
            changes_.changed(kWholePack, "only one keeps its props and images in shared packs");
    }

    /// Pairs entries of one name in their order, and reports those left without a partner.
    void pair_up(std::string_view kind, const NamesakesByName& groups, ComparePair compare_pair) {
        for (const auto& [name, namesakes] : groups) {
            const Subject subject{kind, name};
            const std::size_t pairs = std::min(namesakes.before.size(), namesakes.after.size());

            for (std::size_t i = 0; i < pairs; ++i)
                (this->*compare_pair)(subject, namesakes.before[i], namesakes.after[i]);
            for (std::size_t i = pairs; i < namesakes.after.size(); ++i)
                changes_.added(subject, fmt::format("{} {} added", kind, name));
            for (std::size_t i = pairs; i < namesakes.before.size(); ++i)
                changes_.removed(subject, fmt::format("{} {} removed", kind, name));
        }
    }

    void compare_colliders(Subject subject, std::size_t old_index, std::size_t new_index) {
        const ColliderShape old_shape = shape_of_collider(before_, old_index);
        const ColliderShape new_shape = shape_of_collider(after_, new_index);
        compare_shapes(subject, old_shape, new_shape, changes_);

        const Collider before = before_.colliders()[old_index];
        const Collider after = after_.colliders()[new_index];
        if (before.surface != after.surface) {
            changes_.changed(subject, fmt::format("{} changed surface, from {} to {}", subject.name,
                                                  before.surface, after.surface));
        }
        if (before.mask != after.mask)
            changes_.changed(subject, fmt::format("{} changed mask", subject.name));
    }

    void compare_assets(Subject subject, std::size_t old_index, std::size_t new_index) {
        const Asset before = before_.assets()[old_index];
        const Asset after = after_.assets()[new_index];
        compare_objects_inside(before, after, changes_);

        const bool shape_differs = before.collision_triangles != after.collision_triangles ||
                                   before.bounds != after.bounds;
        const std::vector<Draw> old_draws(before.draws.begin(), before.draws.end());
        const std::vector<Draw> new_draws(after.draws.begin(), after.draws.end());
        const std::optional<std::string> difference =
            difference_in_draws(before_, old_draws, after_, new_draws);
        if (!shape_differs && !difference && !looks_differ(before.draws, after.draws)) return;

        changes_.changed(subject, fmt::format("the model of {} changed{}", subject.name,
                                              difference ? " " + *difference : ""));
    }

    /// As words, so that a change too small to show is none.
    void compare_spawns() {
        const std::string before = spawn_in_words(before_);
        const std::string after = spawn_in_words(after_);
        if (before == after) return;
        changes_.changed({.kind = "spawn"},
                         fmt::format("spawn changed, from {} to {}", before, after));
    }

    void compare_zones(Subject subject, std::size_t old_index, std::size_t new_index) {
        const Zone before = before_.zones()[old_index];
        const Zone after = after_.zones()[new_index];
        compare_placements(subject, before.transform, after.transform, changes_);
    }

    void compare_nodes(Subject subject, std::size_t old_index, std::size_t new_index) {
        const Node before = before_.nodes()[old_index];
        const Node after = after_.nodes()[new_index];
        compare_placements(subject, before.transform, after.transform, changes_);

        const bool files_differ =
            before.model_path != after.model_path || before.material_path != after.material_path;
        if (before.type != after.type || files_differ) {
            changes_.changed(subject,
                             fmt::format("{} changed type, model or material", subject.name));
        }

        if (name_of_parent(before_, before) != name_of_parent(after_, after))
            changes_.changed(subject, fmt::format("{} has another parent", subject.name));

        compare_values(subject, before.properties, after.properties, changes_);
    }

    /// A collider, prop, zone or spawn has a table of its own, but only its node has properties.
    void compare_properties_of_other_nodes() {
        for (const Node& after : after_.nodes()) {
            if (is_plain(after) || after.name.empty()) continue;

            const auto before = before_.find_node(after.name);
            if (!before) continue;
            compare_values({"node", after.name}, before->properties, after.properties, changes_);
        }
    }

    [[nodiscard]] bool is_level() const { return before_.kind() == PackKind::level; }

    /// Whether a node is compared as a node, and not through another table.
    [[nodiscard]] bool is_plain(const Node& node) const {
        if (!is_level()) return true;
        const bool is_scenery = node.type == "mesh" || node.type == "empty";
        return is_scenery && !node.name.empty();
    }

    [[nodiscard]] bool looks_differ(Table<Draw> old_draws, Table<Draw> new_draws) const {
        return digest_of_look(before_, old_draws) != digest_of_look(after_, new_draws);
    }

    const Pack& before_;
    const Pack& after_;
    Changes changes_;
};

} // namespace
} // namespace diff

std::vector<Change> compare_packs(const Pack& before, const Pack& after) {
    return diff::Comparison(before, after).run();
}

} // namespace levelcook
