#pragma once

// From sections to the bytes of a file. The runtime never calls this; the cooker and the tests do.

#include "runtime-loader/format/crc32c.hpp"
#include "runtime-loader/format/records.hpp"
#include "runtime-loader/format/sections.hpp"

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace levelpack::format {

template <class T> using Growing = std::vector<T>;
using DraftSections = Sections<Growing>;

/// Adds `bytes` to a data section, at the next multiple of `alignment`.
inline ByteRange append_bytes(std::vector<std::byte>& section, std::string_view bytes,
                              std::size_t alignment) {
    section.resize(in_memory(align_up(section.size(), alignment)));
    const ByteRange range{section.size(), bytes.size()};
    const auto raw = std::as_bytes(std::span(bytes));
    section.insert(section.end(), raw.begin(), raw.end());
    return range;
}

/// `header` gives the kind and the axes. An empty section is left out.
inline std::string write_pack(Header header, const DraftSections& sections) {
    assert(sections.info.size() == 1);
    std::vector<SectionEntry> table;
    std::vector<std::span<const std::byte>> contents;
    for_each_section(sections, [&](const SectionKind& kind, const auto& records) {
        if (records.empty()) return;
        const auto content = std::as_bytes(std::span(records));
        SectionEntry entry{.version = kind.version,
                           .flags = kind.need == Need::required ? SectionEntry::kRequired : 0,
                           .size = content.size(),
                           .checksum = crc32c(content)};
        assert(kind.name.size() <= entry.name.size());
        std::ranges::copy(kind.name, entry.name.begin());
        table.push_back(entry);
        contents.push_back(content);
    });

    const std::size_t table_size = table.size() * sizeof(SectionEntry);
    header.section_count = static_cast<std::uint32_t>(table.size());
    header.file_size = sizeof header + table_size;
    for (SectionEntry& entry : table) {
        entry.offset = align_up(header.file_size, kSectionAlignment);
        header.file_size = entry.offset + entry.size;
    }

    std::string bytes;
    bytes.reserve(in_memory(header.file_size));
    bytes.append(reinterpret_cast<const char*>(&header), sizeof header);
    bytes.append(reinterpret_cast<const char*>(table.data()), table_size);
    header.checksum = crc32c(std::as_bytes(std::span(bytes)).subspan(kChecksumStart));
    std::memcpy(bytes.data(), &header, sizeof header);

    for (std::size_t i = 0; i < table.size(); ++i) {
        bytes.resize(in_memory(table[i].offset));
        bytes.append(reinterpret_cast<const char*>(contents[i].data()), contents[i].size());
    }
    return bytes;
}

} // namespace levelpack::format
