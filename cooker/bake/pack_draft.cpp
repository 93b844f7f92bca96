#include "cooker/bake/pack_draft.hpp"

#include "runtime-loader/format/crc32c.hpp"

#include <cstring>

namespace levelcook {

using namespace levelpack;

format::Text PackDraft::add_text(std::string_view content) {
    if (content.empty()) return {};
    const auto [entry, is_new] =
        texts_.try_emplace(content, format::Text{static_cast<std::uint32_t>(strings.size()),
                                                 static_cast<std::uint32_t>(content.size())});
    if (is_new) strings.insert(strings.end(), content.begin(), content.end());
    return entry->second;
}

std::uint32_t PackDraft::add_value(const Data& data) {
    if (data.kind == Value::Kind::object && data.children.empty()) return format::kNone;
    const std::size_t root = values.size();
    values.emplace_back();
    fill(root, data);
    return static_cast<std::uint32_t>(root);
}

void PackDraft::fill(std::size_t slot, const Data& data) {
    const auto record_of = [&](std::string_view content) {
        const format::Text stored = add_text(content);
        return format::ValueRecord{static_cast<std::uint32_t>(Value::Kind::string), stored.size,
                                   stored.offset};
    };
    values[slot] =
        data.kind == Value::Kind::string
            ? record_of(data.text)
            : format::ValueRecord{static_cast<std::uint32_t>(data.kind),
                                  static_cast<std::uint32_t>(data.children.size()), data.bits};
    if (data.children.empty()) return;
    const bool keyed = data.kind == Value::Kind::object;
    std::vector<const Data*> children(data.children.size());
    std::ranges::transform(data.children, children.begin(),
                           [](const Data& child) { return &child; });
    if (keyed) std::ranges::sort(children, {}, &Data::key);
    std::size_t next = values[slot].payload = values.size();
    values.resize(next + children.size() * (keyed ? 2 : 1));
    for (const Data* child : children) {
        if (keyed) values[next++] = record_of(child->key);
        fill(next++, *child);
    }
}

format::ByteRange PackDraft::add_bytes(std::vector<std::byte>& section, std::string_view bytes,
                                       std::size_t alignment) {
    section.resize(format::align_up(section.size(), alignment));
    const format::ByteRange range{section.size(), bytes.size()};
    const auto raw = std::as_bytes(std::span(bytes));
    section.insert(section.end(), raw.begin(), raw.end());
    return range;
}

std::string PackDraft::to_bytes() {
    std::vector<format::SectionEntry> table;
    std::vector<std::span<const std::byte>> contents;
    for_each([&](std::string_view name, const auto& array, bool required) {
        if (array.empty()) return;
        contents.push_back(std::as_bytes(std::span(array)));
        format::SectionEntry& entry = table.emplace_back();
        std::ranges::copy(name, entry.name.begin());
        entry.flags = required ? format::SectionEntry::kRequired : 0;
        entry.size = contents.back().size();
        entry.checksum = format::crc32c(contents.back());
    });
    header.section_count = static_cast<std::uint32_t>(table.size());
    const std::size_t table_end = header.file_size =
        sizeof header + table.size() * sizeof(format::SectionEntry);
    for (format::SectionEntry& entry : table) {
        entry.offset = format::align_up(header.file_size, format::kSectionAlignment);
        header.file_size = entry.offset + entry.size;
    }
    std::string bytes;
    bytes.reserve(header.file_size);
    bytes.append(reinterpret_cast<const char*>(&header), sizeof header);
    bytes.append(reinterpret_cast<const char*>(table.data()), table_end - sizeof header);
    header.checksum =
        format::crc32c(std::as_bytes(std::span(bytes)).subspan(format::kChecksumStart));
    std::memcpy(bytes.data(), &header, sizeof header);
    for (std::size_t i = 0; i < table.size(); ++i) {
        bytes.resize(table[i].offset);
        bytes.append(reinterpret_cast<const char*>(contents[i].data()), contents[i].size());
    }
    return bytes;
}

} // namespace levelcook
