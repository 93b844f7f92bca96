#include "cooker/reports/diff_gameplay.hpp"

#include "cooker/reports/mark_words.hpp"
#include "runtime-loader/format/geometry.hpp"
#include "validator/base/wording.hpp"

#include <levelpack/contents.hpp>
#include <levelpack/gameplay.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace levelcook::diff {

using namespace levelpack;

namespace {

/// An entry in words, with what those leave out.
struct Described {
    std::string words;
    std::string detail;
    std::string parts{};

    friend bool operator==(const Described&, const Described&) = default;
};

using DescribedByName = std::map<std::string, std::vector<Described>>;

template <class Entry> std::string detail_of(const Entry& /*entry*/) { return {}; }

std::string detail_of(const Path& path) {
    std::string detail;
    for (const Vec3 point : path.points)
        detail += coordinates(point);
    return detail;
}

std::string detail_of(const Body& body) {
    std::string detail;
    for (const TrackKey& key : body.track)
        detail += rounded(key.seconds) + coordinates(key.position) +
                  coordinates({key.turn.x, key.turn.y, key.turn.z});
    return detail;
}

template <class Entry> std::string parts_of(const Pack& /*pack*/, const Entry& /*entry*/) {
    return {};
}

std::string parts_of(const Pack& pack, const Body& body) {
    std::vector<std::string> names;
    for (const std::uint32_t index : body.colliders)
        names.emplace_back(pack.colliders()[index].name);
    for (const std::uint32_t index : body.instances)
        names.emplace_back(pack.instances()[index].name);
    for (const std::uint32_t index : body.zones)
        names.emplace_back(pack.zones()[index].name);
    return quote_list(names, names.size());
}

template <class Entry>
DescribedByName describe_all(const Pack& pack, Table<Entry> table, std::size_t first = 0) {
    DescribedByName described;
    for (std::size_t index = first; index < table.size(); ++index) {
        const Entry entry = table[index];
        described[std::string(entry.name)].push_back(
            {in_words(pack, entry), detail_of(entry), parts_of(pack, entry)});
    }
    return described;
}

/// One inside a prop is given once, in the prop's own terms, since `diff` tells where props went.
template <class Entry> DescribedByName describe_fixtures(const Pack& pack, Table<Entry> table) {
    DescribedByName described;
    for (Entry entry : table) {
        std::string name(entry.name);
        if (entry.instance >= 0) {
            const Instance prop = pack.instances()[static_cast<std::size_t>(entry.instance)];
            const Asset asset = pack.assets()[prop.asset];
            if (static_cast<std::uint32_t>(entry.instance) != asset.first_instance) continue;

            const Matrix into_prop = inverse(prop.transform.as<double>());
            name += fmt::format(" of {}", asset.name);
            entry.position =
                into_prop.point(entry.position.template as<double>()).template as<float>();
            entry.direction = normalized(into_prop.direction(entry.direction.template as<double>()))
                                  .template as<float>();
        }
        described[name].push_back({in_words(pack, entry), ""});
    }
    return described;
}

void compare_described(std::string_view kind, DescribedByName before, DescribedByName after,
                       Changes& changes) {
    for (const auto& [name, entries] : after)
        before.try_emplace(name);

    for (const auto& [name, old_entries] : before) {
        const Subject subject{kind, name};
        const std::vector<Described>& new_entries = after[name];
        for (std::size_t i = 0; i < std::max(old_entries.size(), new_entries.size()); ++i) {
            if (i >= new_entries.size()) {
                changes.removed(subject, fmt::format("{} {} removed", kind, name));
            } else if (i >= old_entries.size()) {
                changes.added(subject,
                              fmt::format("{} {} added: {}", kind, name, new_entries[i].words));
            } else if (old_entries[i].words != new_entries[i].words) {
                changes.changed(subject, fmt::format("{} {} changed, from {} to {}", kind, name,
                                                     old_entries[i].words, new_entries[i].words));
            } else if (old_entries[i].parts != new_entries[i].parts) {
                changes.changed(
                    subject, fmt::format("{} {} now holds {}", kind, name, new_entries[i].parts));
            } else if (old_entries[i] != new_entries[i]) {
                changes.changed(subject, fmt::format("{} {} takes another course", kind, name));
            }
        }
    }
}

/// The one that the player starts at is compared by itself.
DescribedByName describe_other_spawns(const Pack& pack) {
    return describe_all(pack, pack.spawns(), pack.spawn() ? 1 : 0);
}

} // namespace

void compare_gameplay(const Pack& before, const Pack& after, Changes& changes) {
    compare_described("body", describe_all(before, before.bodies()),
                      describe_all(after, after.bodies()), changes);
    compare_described("mark", describe_all(before, before.marks()),
                      describe_all(after, after.marks()), changes);
    compare_described("path", describe_all(before, before.paths()),
                      describe_all(after, after.paths()), changes);

    const std::string old_player = in_words(before.player());
    const std::string new_player = in_words(after.player());
    if (old_player != new_player)
        changes.changed({.kind = "player"},
                        fmt::format("player changed, from {} to {}", old_player, new_player));

    if (before.kind() != PackKind::level) return; // a scene's are compared as its nodes
    compare_described("spawn", describe_other_spawns(before), describe_other_spawns(after),
                      changes);
    compare_described("light", describe_fixtures(before, before.lights()),
                      describe_fixtures(after, after.lights()), changes);
    compare_described("camera", describe_fixtures(before, before.cameras()),
                      describe_fixtures(after, after.cameras()), changes);
}

} // namespace levelcook::diff
