#include "cooker/reports/diff_props.hpp"

#include "cooker/hash/digest.hpp"
#include "cooker/reports/diff_changes.hpp"
#include "cooker/reports/diff_digests.hpp"
#include "cooker/reports/diff_geometry.hpp"
#include "cooker/reports/diff_values.hpp"

#include <levelpack/contents.hpp>
#include <levelpack/math.hpp>
#include <levelpack/pack.hpp>

#include <fmt/format.h>

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace levelcook::diff {

using namespace levelpack;

namespace {

/// The props of one asset whose places are in only one of the packs.
struct DisplacedProps {
    std::multimap<Digest, Instance> before; ///< By place.
    std::vector<Instance> after;
};

std::map<std::string_view, DisplacedProps> displaced_by_asset(const Pack& before,
                                                              const Pack& after) {
    std::map<std::string_view, DisplacedProps> by_asset;
    for (const Instance& prop : before.instances())
        by_asset[prop.asset_name].before.emplace(digest_of_place(prop.transform), prop);

    for (const Instance& prop : after.instances()) {
        DisplacedProps& displaced = by_asset[prop.asset_name];
        const auto same_place = displaced.before.find(digest_of_place(prop.transform));
        if (same_place == displaced.before.end())
            displaced.after.push_back(prop);
        else
            displaced.before.erase(same_place);
    }
    return by_asset;
}

/// "3 tree props".
std::string count_of_props(std::size_t count, std::string_view asset) {
    return fmt::format("{} {} {}", count, asset, count == 1 ? "prop" : "props");
}

void pair_by_name(std::string_view asset, const DisplacedProps& displaced, Changes& changes) {
    std::multimap<std::string_view, Transform> unpaired;
    for (const auto& [place, prop] : displaced.before)
        unpaired.emplace(prop.name, prop.transform);

    std::size_t added = 0;
    for (const Instance& prop : displaced.after) {
        const auto namesake = unpaired.find(prop.name);
        if (namesake == unpaired.end()) {
            ++added;
            continue;
        }
        compare_placements({"instance", prop.name}, namesake->second, prop.transform, changes);
        unpaired.erase(namesake);
    }

    const Subject subject{"instance", asset};
    const std::size_t removed = unpaired.size();
    if (added > 0) changes.added(subject, count_of_props(added, asset) + " added");
    if (removed > 0) changes.removed(subject, count_of_props(removed, asset) + " removed");
}

} // namespace

void compare_props(const Pack& before, const Pack& after, Changes& changes) {
    for (const auto& [asset, displaced] : displaced_by_asset(before, after))
        pair_by_name(asset, displaced, changes);
}

void compare_objects_inside(const Asset& before, const Asset& after, Changes& changes) {
    if (before.nodes.empty() || after.nodes.empty()) return; // an earlier levelcook kept none

    std::multimap<std::string_view, Node> unpaired;
    for (const Node& node : before.nodes)
        unpaired.emplace(node.name, node);

    const auto name_of = [&](const Node& node) {
        return fmt::format("{} inside {}", node.name, after.name);
    };
    for (const Node& node : after.nodes) {
        const std::string name = name_of(node);
        const auto namesake = unpaired.lower_bound(node.name);
        if (namesake == unpaired.end() || namesake->first != node.name) {
            changes.added({"asset", after.name}, name + " added");
            continue;
        }
        compare_placements({"node", name}, namesake->second.transform, node.transform, changes);
        compare_values({"node", name}, namesake->second.properties, node.properties, changes);
        unpaired.erase(namesake);
    }
    for (const auto& [name, node] : unpaired)
        changes.removed({"asset", after.name}, name_of(node) + " removed");
}

} // namespace levelcook::diff
