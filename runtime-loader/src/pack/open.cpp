#include "runtime-loader/format/axes.hpp"
#include "runtime-loader/format/crc32c.hpp"
#include "runtime-loader/format/records.hpp"
#include "runtime-loader/format/sections.hpp"
#include "runtime-loader/format/text.hpp"
#include "runtime-loader/platform/files.hpp"
#include "runtime-loader/src/pack/pack_data.hpp"
#include "runtime-loader/src/pack/shared_packs.hpp"

#include <levelpack/contents.hpp>
#include <levelpack/pack.hpp>
#include <levelpack/result.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <filesystem>
#include <memory>
#include <new>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace levelpack {
namespace {

using detail::damage_in;
using detail::PackData;
using format::SectionEntry;

Error refuse(const PackData& pack, ErrorCode code, const std::string& why) {
    return {code, pack.name + " " + why};
}

bool are_known(format::Axes axes) {
    return (axes.up == UpAxis::y || axes.up == UpAxis::z) &&
           (axes.handedness == Handedness::right || axes.handedness == Handedness::left);
}

bool has_known_choices(const format::Header& header) {
    const bool known_kind = header.kind >= PackKind::level && header.kind <= PackKind::shared;
    return known_kind && are_known({header.up, header.handedness});
}

bool has_whole_table(std::span<const std::byte> bytes, const format::Header& header) {
    if (header.section_count > format::kMaxSections) return false;
    const std::size_t table_end = format::end_of_table(header.section_count);
    if (table_end > bytes.size()) return false;
    const auto summed = bytes.first(table_end).subspan(format::kChecksumStart);
    return format::crc32c(summed) == header.checksum;
}

Result<void> read_header(PackData& pack) {
    const auto bytes = pack.file.bytes;
    const std::string_view content(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    if (!content.starts_with({format::kMagic.data(), format::kMagic.size()})) {
        return refuse(pack, ErrorCode::not_a_pack,
                      "is not a level pack; `levelcook cook` makes one");
    }

    format::Header& header = pack.header;
    if (bytes.size() < sizeof header) return damage_in(pack, "its header is cut short");
    std::memcpy(&header, bytes.data(), sizeof header);

    if (header.version > format::kVersion) {
        return refuse(pack, ErrorCode::too_new,
                      "has pack format " + std::to_string(header.version) +
                          ", and this levelpack reads up to " + std::to_string(format::kVersion) +
                          "; update levelpack");
    }
    if (header.version == 0) return damage_in(pack, "its format version is 0");
    if (header.file_size != bytes.size()) {
        return damage_in(pack, "it has " + std::to_string(bytes.size()) +
                                   " bytes, and its header says " +
                                   std::to_string(header.file_size));
    }
    if (!has_whole_table(bytes, header))
        return damage_in(pack, "its header or section table fails its checksum");
    if (!has_known_choices(header))
        return damage_in(pack, "its header names an unknown kind or axis");

    const auto* entries = reinterpret_cast<const SectionEntry*>(bytes.data() + sizeof header);
    pack.table = {entries, header.section_count};
    return {};
}

enum class Binding : std::uint8_t { bound, unknown, malformed };

Binding bind_section(PackData& pack, const SectionEntry& entry) {
    Binding binding = Binding::unknown;
    format::for_each_section(
        pack, [&]<class T>(const format::SectionKind& kind, detail::View<T>& records) {
            if (kind.name != format::name_of(entry) || kind.version != entry.version) return;
            const bool is_repeated = records.data() != nullptr;
            const bool has_partial_record = entry.size % sizeof(T) != 0;
            binding = is_repeated || has_partial_record ? Binding::malformed : Binding::bound;

            const auto* first = reinterpret_cast<const T*>(pack.file.bytes.data() + entry.offset);
            records = {first, static_cast<std::size_t>(entry.size / sizeof(T))};
        });
    return binding;
}

std::string label_of(const SectionEntry& entry) {
    return "section '" + text::printable(format::name_of(entry)) + "'";
}

bool lies_between(const SectionEntry& entry, std::uint64_t start, std::uint64_t end) {
    return entry.offset >= start && entry.offset <= end && entry.size <= end - entry.offset;
}

/// A section that means nothing without a skipped one is skipped too. Draws go with their meshes.
void skip_dependents(PackData& pack) {
    if (!pack.skips_a_section) return;
    if (pack.is_skipped(pack.lods)) pack.meshes = {};

    // These may be empty because nothing needs them, so only their records can tell.
    const auto lacks_its_data = [&](const format::BodyRecord& body) {
        const bool has_parts = body.colliders.count != 0 || body.instances.count != 0 ||
                               body.zones.count != 0 || body.draws.count != 0;
        return (has_parts && pack.is_skipped(pack.body_parts)) ||
               (body.tree.bytes.size != 0 && pack.is_skipped(pack.body_trees)) ||
               (body.keys.count != 0 && pack.is_skipped(pack.track_keys));
    };
    const auto lacks_its_needs = [&](const format::MarkRecord& mark) {
        return mark.needs.count != 0 && pack.is_skipped(pack.mark_needs);
    };
    const auto lacks_its_buffers = [&](const format::MeshRecord& mesh) {
        return mesh.vertices.shared_number() == 0 && pack.is_skipped(pack.mesh_data);
    };
    const auto lacks_its_image = [&](const format::TextureRecord& texture) {
        return texture.bytes.shared_number() == 0 && pack.is_skipped(pack.texture_data);
    };
    if (std::ranges::any_of(pack.meshes, lacks_its_buffers)) pack.meshes = {};
    if (std::ranges::any_of(pack.textures, lacks_its_image)) pack.textures = {};
    if (std::ranges::any_of(pack.bodies, lacks_its_data)) pack.bodies = {};
    if (std::ranges::any_of(pack.marks, lacks_its_needs)) pack.marks = {};
    const auto lacks_its_mesh = [&](const format::NavAgentRecord& agent) {
        const bool lacks_tiles = pack.nav_tiles.empty() || pack.nav_data.empty();
        const bool lacks_links =
            pack.nav_links.empty() || pack.nav_legs.empty() || pack.nav_points.empty();
        return pack.nav_surfaces.empty() || (agent.tiles.count != 0 && lacks_tiles) ||
               (agent.links.count != 0 && lacks_links) ||
               (agent.doors.count != 0 && pack.nav_doors.empty());
    };
    if (std::ranges::any_of(pack.nav_agents, lacks_its_mesh)) pack.nav_agents = {};
    if (pack.is_skipped(pack.path_points)) pack.paths = {};
    if (pack.is_skipped(pack.asset_nodes)) {
        pack.asset_tree_nodes = {};
        pack.asset_draw_nodes = {};
    }
}

Result<void> read_axes(PackData& pack) {
    const format::Axes own{pack.header.up, pack.header.handedness};
    format::Axes source = own;
    if (!pack.source_axes.empty())
        source = {pack.source_axes[0].up, pack.source_axes[0].handedness};
    if (!are_known(source)) return damage_in(pack, "section 'source_axes' names an unknown axis");

    pack.scope.up = own.up;
    pack.from_source = format::change_of_axes(source, own);
    pack.forward =
        pack.from_source.direction(source.up == UpAxis::z ? Vec3{0, 1, 0} : Vec3{0, 0, 1});
    return {};
}

Result<void> bind_sections(PackData& pack) {
    std::uint64_t previous_end = format::end_of_table(pack.table.size());
    for (const SectionEntry& entry : pack.table) {
        const bool is_aligned = entry.offset % format::kSectionAlignment == 0;
        if (!is_aligned || !lies_between(entry, previous_end, pack.file.bytes.size()))
            return damage_in(pack, label_of(entry) + " is out of place");
        previous_end = entry.offset + entry.size;

        const Binding binding = bind_section(pack, entry);
        if (binding == Binding::malformed)
            return damage_in(pack, label_of(entry) + " is repeated or has a partial record");
        if (binding == Binding::bound) continue;
        if (entry.is_required()) {
            return refuse(pack, ErrorCode::too_new,
                          "needs " + label_of(entry) + " version " + std::to_string(entry.version) +
                              ", which this levelpack does not know; update levelpack");
        }
        pack.skips_a_section = true;
    }
    skip_dependents(pack);

    const bool sizes_match = pack.info.size() == 1 && pack.node_order.size() == pack.nodes.size() &&
                             pack.transforms.size() == pack.instances.size();
    if (!sizes_match) return damage_in(pack, "its sections do not match each other");

    pack.public_lods.reserve(pack.lods.size());
    return read_axes(pack);
}

Result<std::unique_ptr<PackData>> bind(platform::FileBytes file, std::string name,
                                       const SharedFileOpener& open_shared) {
    auto pack = std::make_unique<PackData>();
    pack->file = std::move(file);
    pack->name = std::move(name);
    if (auto header = read_header(*pack); !header) return header.error();
    if (auto sections = bind_sections(*pack); !sections) return sections.error();
    if (auto shared = attach_shared_packs(*pack, open_shared); !shared) return shared.error();

    pack->level_tree = pack->tree(pack->info[0].level_tree);
    pack->instance_tree = pack->tree(pack->info[0].instance_tree);
    return pack;
}

Result<std::shared_ptr<const Pack>> open_nothing(std::string_view /*file*/) {
    return Error(ErrorCode::invalid, "there is no way to find it; open the pack by its path");
}

platform::FileBytes copy_of(std::span<const std::byte> bytes) {
    constexpr std::align_val_t alignment{format::kSectionAlignment};
    const std::shared_ptr<void> memory(::operator new(bytes.size(), alignment),
                                       [](void* start) { ::operator delete(start, alignment); });
    if (!bytes.empty()) std::memcpy(memory.get(), bytes.data(), bytes.size());
    return {{static_cast<const std::byte*>(memory.get()), bytes.size()}, memory};
}

Result<Pack> open_file(const std::filesystem::path& file, OpenMode mode,
                       const SharedFileOpener& open_shared) {
    auto mapped = platform::map_file(file);
    if (!mapped) return mapped.error();
    platform::FileBytes bytes =
        mode == OpenMode::copy ? copy_of(mapped->bytes) : *std::move(mapped);
    auto data = bind(std::move(bytes), "'" + platform::to_utf8(file) + "'", open_shared);
    if (!data) return data.error();
    return detail::Access::pack(*std::move(data));
}

std::string why_not_loaded(PackKind kind, PackKind wanted) {
    if (kind == PackKind::shared) return "is a shared pack; load a pack that uses it";
    return wanted == PackKind::level ? "is a scene, not a level; load it with SceneManager"
                                     : "is a level, not a scene; load it with LevelManager";
}

} // namespace

Pack::Pack(std::unique_ptr<PackData> data) : data_(std::move(data)) {}
Pack::Pack(Pack&&) noexcept = default;
Pack& Pack::operator=(Pack&&) noexcept = default;
Pack::~Pack() = default;

Result<Pack> Pack::open(const std::filesystem::path& file, OpenMode mode) {
    return open_file(file, mode, detail::opener_near(file, mode));
}

Result<Pack> detail::open_alone(const std::filesystem::path& file, OpenMode mode) {
    return open_file(file, mode, open_nothing);
}

Result<Pack> Pack::open(std::span<const std::byte> bytes) { return open(bytes, open_nothing); }

Result<Pack> Pack::open(std::span<const std::byte> bytes, const SharedFileOpener& open_shared) {
    if (reinterpret_cast<std::uintptr_t>(bytes.data()) % kAlignment != 0)
        return Error(ErrorCode::invalid,
                     "a pack in memory must be aligned to 16 bytes (Pack::kAlignment)");
    auto data = bind({bytes, nullptr}, "the pack in memory", open_shared);
    if (!data) return data.error();
    return Pack(*std::move(data));
}

const PackData& detail::empty_pack() noexcept {
    static const PackData empty{};
    return empty;
}

Error detail::damage_in(const PackData& pack, std::string_view why) {
    pack.report_damage();
    return refuse(pack, ErrorCode::damaged,
                  "is damaged: " + std::string(why) + "; cook or copy it again");
}

Result<std::shared_ptr<const Pack>> detail::open_as(const std::filesystem::path& file,
                                                    PackKind kind, OpenMode mode) {
    auto pack = Pack::open(file, mode);
    if (!pack) return pack.error();
    if (pack->kind() != kind)
        return refuse(Access::data(*pack), ErrorCode::invalid, why_not_loaded(pack->kind(), kind));
    return std::make_shared<const Pack>(*std::move(pack));
}

} // namespace levelpack
