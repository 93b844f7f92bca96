#include "runtime-loader/format/crc32c.hpp"
#include "runtime-loader/format/hierarchy.hpp"
#include "runtime-loader/format/records.hpp"
#include "runtime-loader/format/sections.hpp"
#include "runtime-loader/format/text.hpp"
#include "runtime-loader/src/pack/pack_data.hpp"

#include <levelpack/contents.hpp>
#include <levelpack/nav_data.hpp>
#include <levelpack/pack.hpp>
#include <levelpack/render.hpp>
#include <levelpack/result.hpp>
#include <levelpack/table.hpp>
#include <levelpack/value.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace levelpack {
namespace {

using detail::damage_in;
using detail::PackData;

bool all_zero(std::span<const std::byte> bytes) {
    return std::ranges::all_of(bytes, [](std::byte byte) { return byte == std::byte{0}; });
}

bool keys_are_sorted(Table<Member> members) {
    for (std::size_t i = 1; i < members.size(); ++i)
        if (members[i - 1].key >= members[i].key) return false;
    return true;
}

// Each record may have one parent only, or a walk of a small pack could take for ever.
bool values_form_trees(const PackData& pack) {
    // It is 0 for a root, and until a parent is met.
    std::vector<std::uint16_t> depth(pack.values.size());
    for (std::size_t index = 0; index < pack.values.size(); ++index) {
        const Value value = detail::Access::value(pack, index);
        if (!value || !keys_are_sorted(value.members())) return false;

        const std::size_t child_count = value.items().size() + 2 * value.members().size();
        for (std::size_t i = 0; i < child_count; ++i) {
            std::uint16_t& child_depth = depth[format::in_memory(pack.values[index].payload) + i];
            const bool has_another_parent = child_depth != 0;
            if (has_another_parent || depth[index] >= format::kMaxValueDepth) return false;
            child_depth = static_cast<std::uint16_t>(depth[index] + 1);
        }
    }
    return true;
}

bool nodes_are_sound(const PackData& pack) {
    const std::size_t count = pack.nodes.size();
    const auto parent_of = [&](std::size_t i) { return pack.nodes[i].parent; };
    if (format::find_bad_parent(count, parent_of)) return false;

    // A strictly rising order also shows that no node is listed twice.
    std::pair<std::string_view, std::uint32_t> previous;
    for (std::size_t rank = 0; rank < count; ++rank) {
        const std::uint32_t index = pack.node_order[rank];
        if (index >= count) return false;
        const std::pair current(pack.text(pack.nodes[index].name), index);
        if (rank > 0 && current <= previous) return false;
        previous = current;
    }
    return true;
}

template <class Index> bool all_below(std::span<const std::byte> bytes, std::uint32_t limit) {
    const std::span indices(reinterpret_cast<const Index*>(bytes.data()),
                            bytes.size() / sizeof(Index));
    return indices.empty() || std::ranges::max(indices) < limit;
}

bool indices_fit(const Mesh& mesh) {
    if (mesh.index_size == sizeof(std::uint16_t))
        return all_below<std::uint16_t>(mesh.indices, mesh.vertex_count);
    return all_below<std::uint32_t>(mesh.indices, mesh.vertex_count);
}

// Making a view runs its guards, which report any index that points outside the pack.
template <class T> void read_all(Table<T> table) {
    for (std::size_t i = 0; i < table.size(); ++i)
        (void)table[i];
}

/// The agents' ranges may not overlap, which also keeps this linear.
void read_navigation(const Pack& pack) {
    const PackData& data = detail::Access::data(pack);
    std::size_t left = data.nav_tiles.size() + data.nav_links.size() + data.nav_legs.size() +
                       data.nav_doors.size();
    const auto read_within_count = [&](auto table) {
        if (table.size() > left) {
            data.report_damage();
            return false;
        }
        left -= table.size();
        read_all(table);
        return true;
    };

    read_all(pack.nav_surfaces());
    for (const NavAgent& agent : pack.nav_agents()) {
        read_within_count(agent.tiles);
        read_within_count(agent.door_polygons);
        if (read_within_count(agent.links)) std::ranges::for_each(agent.links, read_within_count);
    }
}

void read_everything(const Pack& pack) {
    (void)pack.metadata();
    read_all(pack.nodes());
    read_all(pack.colliders());
    read_all(pack.instances());
    read_all(pack.spawns());
    read_all(pack.zones());
    read_all(pack.cameras());
    read_all(pack.lights());
    read_all(pack.bodies());
    read_all(pack.marks());
    read_all(pack.paths());
    read_navigation(pack);
    read_all(pack.draws());
    read_all(pack.materials());
    read_all(pack.textures());
    for (const Asset& asset : pack.assets()) {
        read_all(asset.draws);
        read_all(asset.nodes);
    }
}

} // namespace

Result<void> detail::verify_checksums(const PackData& pack) {
    const auto bytes = pack.file.bytes;
    std::size_t end = format::end_of_table(pack.table.size());
    for (const format::SectionEntry& entry : pack.table) {
        const std::string name = text::printable(name_of(entry));
        const std::size_t start = format::in_memory(entry.offset);
        const std::size_t size = format::in_memory(entry.size);
        if (!all_zero(bytes.subspan(end, start - end)))
            return damage_in(pack, "the padding before section '" + name + "' is not zero");
        if (format::crc32c(bytes.subspan(start, size)) != entry.checksum)
            return damage_in(pack, "section '" + name + "' fails its checksum");
        end = start + size;
    }
    if (!all_zero(bytes.subspan(end))) return damage_in(pack, "the padding at its end is not zero");
    return {};
}

Result<void> Pack::verify() const {
    const PackData& pack = *data_;
    if (auto sums = detail::verify_checksums(pack); !sums) return sums;
    for (const std::shared_ptr<const Pack>& shared : pack.shared_packs)
        if (auto sums = detail::verify_checksums(detail::Access::data(*shared)); !sums) return sums;
    if (!values_form_trees(pack)) return damage_in(pack, "section 'values' is not a sorted tree");
    if (!nodes_are_sound(pack))
        return damage_in(pack, "section 'nodes' has a bad parent or is out of order");
    if (const auto fault = detail::find_tree_fault(pack); !fault.empty())
        return damage_in(pack, fault);
    if (const auto fault = detail::find_gameplay_fault(*this); !fault.empty())
        return damage_in(pack, fault);
    for (const Mesh& mesh : meshes())
        if (!indices_fit(mesh)) return damage_in(pack, "a mesh has an index past its last vertex");

    read_everything(*this);
    if (damage_seen()) return damage_in(pack, "a record points outside its section");
    return {};
}

} // namespace levelpack
