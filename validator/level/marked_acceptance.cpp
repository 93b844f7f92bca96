#include "validator/level/marked_acceptance.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/codes.hpp"
#include "validator/level/node_contents.hpp"
#include "validator/level/node_tree.hpp"

#include <levelpack/contents.hpp>

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

/// Metres by which a zone is grown, so that a finding on the floor under it is inside.
constexpr double kZoneSlack = 0.05;

using CodeSet = std::set<Code>;

/// A bare `true` is no way to hide an error, or a slip in the marks themselves.
CodeSet codes_of(const MarkValue& value) {
    CodeSet codes(value.codes.begin(), value.codes.end());
    if (!codes.empty()) return codes;

    for (const CodeInfo& info : all_codes()) {
        if (info.kind >= CodeClass::warning && !info.name.starts_with("markup-"))
            codes.insert(info.code);
    }
    return codes;
}

Zone grown_zone(const AssembledZone& zone) {
    const Matrix& place = zone.transform;
    const Vec3d half_extents{length(place.x), length(place.y), length(place.z)};
    const Vec3d factors{1 + kZoneSlack / half_extents.x, 1 + kZoneSlack / half_extents.y,
                        1 + kZoneSlack / half_extents.z};
    Zone grown;
    grown.shape = zone.shape;
    grown.transform = (place * scaling(factors)).as<float>();
    return grown;
}

/// One of the objects of a name.
struct Namesake {
    std::size_t set = 0;
    Bounds bounds; ///< With its origin.

    [[nodiscard]] float distance_to(Vec3 point) const {
        Vec3 nearest;
        for (std::size_t axis = 0; axis < 3; ++axis)
            nearest[axis] = std::clamp(point[axis], bounds.min[axis], bounds.max[axis]);
        return length(nearest - point);
    }
};

struct Acceptance {
    std::vector<CodeSet> sets;
    std::map<std::string, std::vector<Namesake>> objects;
    std::vector<std::pair<Zone, std::size_t>> zones;

    bool operator()(const Diagnostic& finding) const {
        const std::optional<Vec3>& position = finding.where.position;
        const auto holds_it = [&](const auto& entry) {
            return sets[entry.second].contains(finding.code) && entry.first.contains(*position);
        };
        return is_accepted_by_its_object(finding) ||
               (position && std::ranges::any_of(zones, holds_it));
    }

    /// A finding has only its object's name. Of several with that name, the nearest is meant.
    [[nodiscard]] bool is_accepted_by_its_object(const Diagnostic& finding) const {
        const auto named = objects.find(finding.where.node);
        if (named == objects.end()) return false;

        const auto accepts = [&](const Namesake& object) {
            return sets[object.set].contains(finding.code);
        };
        if (!finding.where.position) return std::ranges::any_of(named->second, accepts);
        const auto distance = [&](const Namesake& object) {
            return object.distance_to(*finding.where.position);
        };
        return accepts(std::ranges::min(named->second, {}, distance));
    }
};

} // namespace

void accept_what_is_meant(const Markup& markup, const Assembly& assembly, Diagnostics& out) {
    if (markup.values_of(MarkKey::accept).empty()) return;

    // The nearest mark decides.
    constexpr std::size_t kNothing = 0;
    Acceptance acceptance{.sets = {CodeSet()}, .objects = {}, .zones = {}};
    std::map<const MarkValue*, std::size_t> set_of_value;
    std::vector<std::size_t> set_of_node(assembly.nodes.size(), kNothing);
    const std::vector<NodeContents> contents = contents_of_nodes(assembly);
    const auto add_object = [&](const std::string& name, int node, std::size_t set) {
        Bounds bounds = contents[static_cast<std::size_t>(node)].all();
        bounds.add(assembly.node_at(node).transform.origin.as<float>());
        acceptance.objects[name].push_back({set, bounds});
    };

    const NodeTree tree(assembly.nodes);
    for (const int node : tree.order()) {
        const AssembledNode& object = assembly.node_at(node);
        std::size_t& set = set_of_node[static_cast<std::size_t>(node)];
        if (object.parent >= 0) set = set_of_node[static_cast<std::size_t>(object.parent)];
        if (const MarkValue* value = markup.find(node, MarkKey::accept)) {
            const auto [entry, is_new] = set_of_value.try_emplace(value, acceptance.sets.size());
            if (is_new) acceptance.sets.push_back(value->is_on ? codes_of(*value) : CodeSet());
            set = entry->second;
        }
        if (!object.name.empty()) add_object(object.name, node, set);
    }

    for (const AssembledZone& zone : assembly.zones) {
        const std::size_t set = set_of_node[static_cast<std::size_t>(zone.node)];
        if (set == kNothing) continue;
        acceptance.zones.emplace_back(grown_zone(zone), set);
        add_object(zone.name, zone.node, set);
    }
    out.accept(std::move(acceptance));
}

} // namespace levelcook
