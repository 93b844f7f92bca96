#include "runtime-loader/format/crc32c.hpp"
#include "runtime-loader/format/text.hpp"
#include "runtime-loader/src/pack/pack_data.hpp"

#include <cstring>
#include <new>

namespace levelpack {
namespace {

using detail::PackData;
using format::SectionEntry;

Error refuse(const PackData& pack, ErrorCode code, const std::string& why) {
    return {code, pack.name + " " + why};
}

Error damaged(const PackData& pack, const std::string& why) {
    return refuse(pack, ErrorCode::damaged, "is damaged: " + why + "; cook or copy it again");
}

Result<void> read_header(PackData& pack) {
    const auto bytes = pack.file.bytes;
    format::Header& header = pack.header;
    if (bytes.size() < format::kMagic.size() ||
        std::memcmp(bytes.data(), format::kMagic.data(), format::kMagic.size()) != 0)
        return refuse(pack, ErrorCode::not_a_pack,
                      "is not a level pack; `levelcook cook` makes one");
    if (bytes.size() < sizeof header) return damaged(pack, "its header is cut short");
    std::memcpy(&header, bytes.data(), sizeof header);

    if (header.version > format::kVersion)
        return refuse(pack, ErrorCode::too_new,
                      "has pack format " + std::to_string(header.version) +
                          ", and this levelpack reads up to " + std::to_string(format::kVersion) +
                          "; update levelpack");
    if (header.version == 0) return damaged(pack, "its format version is 0");
    if (header.file_size != bytes.size())
        return damaged(pack, "it has " + std::to_string(bytes.size()) +
                                 " bytes, and its header says " + std::to_string(header.file_size));
    const std::size_t table_end =
        sizeof header + std::size_t{header.section_count} * sizeof(SectionEntry);
    if (header.section_count > format::kMaxSections || table_end > bytes.size() ||
        format::crc32c(bytes.first(table_end).subspan(format::kChecksumStart)) != header.checksum)
        return damaged(pack, "its header or section table fails its checksum");
    for (const auto choice : {static_cast<int>(header.kind), static_cast<int>(header.up),
                              static_cast<int>(header.handedness)})
        if (choice != 1 && choice != 2)
            return damaged(pack, "its header names an unknown kind or axis");
    pack.table = {reinterpret_cast<const SectionEntry*>(bytes.data() + sizeof header),
                  header.section_count};
    return {};
}

Result<void> bind_section(PackData& pack, const SectionEntry& entry) {
    const std::string_view name = detail::name_of(entry);
    bool known = false, whole = true;
    pack.for_each([&]<class T>(std::string_view wanted, std::span<const T>& array, bool) {
        if (wanted != name || entry.version != 1) return;
        known = true;
        whole = array.data() == nullptr && entry.size % sizeof(T) == 0;
        array = {reinterpret_cast<const T*>(pack.file.bytes.data() + entry.offset),
                 entry.size / sizeof(T)};
    });
    if (!whole)
        return damaged(pack,
                       "section '" + std::string(name) + "' is repeated or has a partial record");
    if (!known && (entry.flags & SectionEntry::kRequired) != 0)
        return refuse(pack, ErrorCode::too_new,
                      "needs section '" + text::printable(name) + "' version " +
                          std::to_string(entry.version) +
                          ", which this levelpack does not know; update levelpack");
    return {};
}

Result<void> bind_sections(PackData& pack) {
    std::uint64_t end = sizeof(format::Header) + pack.table.size_bytes();
    const std::uint64_t size = pack.file.bytes.size();
    for (const SectionEntry& entry : pack.table) {
        if (entry.offset % format::kSectionAlignment != 0 || entry.offset < end ||
            entry.offset > size || entry.size > size - entry.offset)
            return damaged(pack, "section '" + text::printable(detail::name_of(entry)) +
                                     "' is out of place");
        end = entry.offset + entry.size;
        if (auto bound = bind_section(pack, entry); !bound) return bound;
    }
    if (pack.info.size() != 1 || pack.node_order.size() != pack.nodes.size() ||
        pack.transforms.size() != pack.instances.size())
        return damaged(pack, "its sections do not match each other");
    pack.level_tree = pack.tree(pack.info[0].level_tree);
    pack.instance_tree = pack.tree(pack.info[0].instance_tree);
    return {};
}

Result<std::unique_ptr<PackData>> bind(platform::FileBytes file, std::string name) {
    auto pack = std::make_unique<PackData>();
    pack->file = std::move(file);
    pack->name = std::move(name);
    if (auto header = read_header(*pack); !header) return header.error();
    if (auto sections = bind_sections(*pack); !sections) return sections.error();
    return pack;
}

platform::FileBytes copy_of(std::span<const std::byte> bytes) {
    constexpr std::align_val_t alignment{format::kSectionAlignment};
    const std::shared_ptr<void> memory(::operator new(bytes.size(), alignment),
                                       [](void* start) { ::operator delete(start, alignment); });
    if (!bytes.empty()) std::memcpy(memory.get(), bytes.data(), bytes.size());
    return {{static_cast<const std::byte*>(memory.get()), bytes.size()}, memory};
}

} // namespace

Pack::Pack(std::unique_ptr<PackData> data) : data_(std::move(data)) {}
Pack::Pack(Pack&&) noexcept = default;
Pack& Pack::operator=(Pack&&) noexcept = default;
Pack::~Pack() = default;

Result<Pack> Pack::open(const std::filesystem::path& file, OpenMode mode) {
    auto mapped = platform::map_file(file);
    if (!mapped) return mapped.error();
    auto data = bind(mode == OpenMode::copy ? copy_of(mapped->bytes) : *std::move(mapped),
                     "'" + platform::to_utf8(file) + "'");
    if (!data) return data.error();
    return Pack(*std::move(data));
}

Result<Pack> Pack::open(std::span<const std::byte> bytes) {
    if (reinterpret_cast<std::uintptr_t>(bytes.data()) % kAlignment != 0)
        return Error(ErrorCode::invalid,
                     "a pack in memory must be aligned to 16 bytes (Pack::kAlignment)");
    auto data = bind({bytes, nullptr}, "the pack in memory");
    if (!data) return data.error();
    return Pack(*std::move(data));
}

Result<std::shared_ptr<const Pack>> detail::open_shared(const std::filesystem::path& file,
                                                        PackKind kind, OpenMode mode) {
    auto pack = Pack::open(file, mode);
    if (!pack) return pack.error();
    if (pack->kind() != kind)
        return refuse(Access::data(*pack), ErrorCode::invalid,
                      kind == PackKind::level
                          ? "is a scene, not a level; load it with SceneManager"
                          : "is a level, not a scene; load it with LevelManager");
    return std::make_shared<const Pack>(*std::move(pack));
}

} // namespace levelpack
