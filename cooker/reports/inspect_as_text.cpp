#include "cooker/reports/inspect.hpp"
#include "cooker/reports/mark_words.hpp"
#include "cooker/reports/pack_facts.hpp"
#include "runtime-loader/format/text.hpp"
#include "validator/base/wording.hpp"

#include <levelpack/contents.hpp>
#include <levelpack/pack.hpp>
#include <levelpack/table.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

namespace levelcook {

using namespace levelpack;

namespace {

/// Of one table: about a screenful.
constexpr std::size_t kMostRows = 30;

std::string heading_of(const Pack& pack) {
    std::string out = pack.kind() == PackKind::level ? "Level" : "Scene";

    const std::string title = title_of(pack);
    if (!title.empty()) out += " " + text::printable(quote(title));

    const char* up_axis = pack.up_axis() == UpAxis::z ? "Z" : "Y";
    out += fmt::format(": {}, pack format {}, {} up", byte_size(pack.bytes().size()),
                       pack.format_version(), up_axis);

    if (pack.from_source() != Transform())
        out += pack.handedness() == Handedness::right ? ", right-handed" : ", left-handed";
    if (pack.is_placeholder()) out += " (a placeholder: it had no model)";
    return out + "\n";
}

std::string spawn_summary(const Pack& pack) {
    const auto spawn = pack.spawn();
    if (!spawn) return "none";
    return text::printable(quote(spawn->name)) + " at " + coordinates(spawn->position);
}

std::string collision_summary(const Pack& pack) {
    const SolidInstances solid = solid_instances(pack);
    const std::string triangles = count_of(collision_triangles(pack) + solid.triangles, "triangle");

    std::string holders;
    if (!pack.colliders().empty() || solid.count == 0)
        holders = count_of(pack.colliders().size(), "collider");
    if (solid.count > 0)
        holders += (holders.empty() ? "" : " and ") + count_of(solid.count, "solid instance");
    return fmt::format("{} in {}, {}", triangles, holders, byte_size(collision_bytes(pack)));
}

std::string objects_summary(const Pack& pack) {
    const std::string nodes = count_of(pack.nodes().size(), "node");
    const std::string instances = count_of(pack.instances().size(), "instance");
    const std::string zones = count_of(pack.zones().size(), "zone");
    return fmt::format("{}, {}, {}", nodes, instances, zones);
}

std::string drawing_summary(const Pack& pack) {
    const std::string meshes = count_of(pack.meshes().size(), "mesh", "meshes");
    const std::string materials = count_of(pack.materials().size(), "material");
    const std::string textures = count_of(pack.textures().size(), "texture");
    return fmt::format("{}, {}, {}", meshes, materials, textures);
}

/// The two columns that every table starts with.
std::string name_and_amount(std::string_view name, std::string_view amount) {
    return fmt::format("{:<28} {:>16}", name, amount);
}

std::string collider_row(const Collider& collider) {
    const std::string triangles = count_of(collider.triangle_count, "triangle");
    return fmt::format("{}  {}", name_and_amount(collider.name, triangles), collider.surface);
}

std::string asset_row(const Asset& asset) {
    std::string row = name_and_amount(asset.name, count_of(asset.instance_count, "instance"));
    if (asset.placeholder)
        row += "  placeholder";
    else if (asset.collision_triangles > 0)
        row += "  solid";
    return row;
}

std::string section_row(const Section& section, std::size_t pack_bytes) {
    const double percent =
        100.0 * static_cast<double>(section.bytes) / static_cast<double>(pack_bytes);
    const std::string columns = name_and_amount(section.name, byte_size(section.bytes));
    return fmt::format("{} {:5.1f}%", columns, percent);
}

template <class Entry, class RowOf>
std::string listing(std::string_view heading, Table<Entry> table, RowOf row_of) {
    if (table.empty()) return "";

    std::string out = fmt::format("\n{}\n", heading);
    const std::size_t shown = std::min(table.size(), kMostRows);
    for (std::size_t i = 0; i < shown; ++i)
        out += "  " + text::printable(row_of(table[i])) + "\n";

    const std::size_t left_out = table.size() - shown;
    if (left_out > 0) out += fmt::format("  and {} more; --format json lists them all\n", left_out);
    return out;
}

} // namespace

std::vector<std::pair<std::string_view, std::string>> summary_of(const Pack& pack) {
    return {{"Spawn", spawn_summary(pack)},
            {"Collision", collision_summary(pack)},
            {"Objects", objects_summary(pack)},
            {"Drawing", drawing_summary(pack)}};
}

std::string inspect_as_text(const Pack& pack) {
    if (pack.kind() == PackKind::shared) {
        return fmt::format("Shared pack: {}. Inspect a pack that uses it, to see what it holds.\n",
                           byte_size(pack.bytes().size()));
    }

    std::string out = heading_of(pack);
    for (const auto& [topic, words] : summary_of(pack))
        out += fmt::format("  {:<11}{}\n", topic, words);

    out += listing("Colliders", pack.colliders(), collider_row);
    out += listing("Assets", pack.assets(), asset_row);
    const auto described = [&](const auto& entry) {
        return fmt::format("{:<28} {}", entry.name, in_words(pack, entry));
    };
    if (pack.spawns().size() > (pack.spawn() ? 1 : 0))
        out += listing("Spawns", pack.spawns(), described);
    out += listing("Bodies", pack.bodies(), described);
    out += listing("Marks", pack.marks(), described);
    out += listing("Paths", pack.paths(), described);
    out += listing("Lights", pack.lights(), described);
    out += listing("Cameras", pack.cameras(), described);
    out += listing("Navigation meshes", pack.nav_agents(), [](const NavAgent& agent) {
        return fmt::format("{}  {}",
                           name_and_amount(agent.name, count_of(agent.tiles.size(), "tile")),
                           count_of(agent.links.size(), "link"));
    });
    out += listing("Shared packs", pack.shared_files(), [](const SharedFile& shared) {
        return fmt::format("{}  {}", name_and_amount(shared.name, byte_size(shared.bytes)),
                           shared.file);
    });
    out += listing("Sections", pack.sections(), [&](const Section& section) {
        return section_row(section, pack.bytes().size());
    });
    return out;
}

} // namespace levelcook
