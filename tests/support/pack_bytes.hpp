#pragma once

// A pack's bytes, for tests that edit them.

#include "runtime-loader/format/crc32c.hpp"
#include "runtime-loader/format/records.hpp"

#include <levelpack/pack.hpp>
#include <levelpack/result.hpp>

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <span>
#include <string>

namespace support {

inline levelpack::Result<levelpack::Pack> open_bytes(const std::string& bytes) {
    return levelpack::Pack::open(std::as_bytes(std::span(bytes)));
}

/// As many entries as the header counts, or as the bytes hold.
inline std::span<levelpack::format::SectionEntry> table_of(std::string& bytes) {
    using levelpack::format::Header;
    using levelpack::format::SectionEntry;
    assert(bytes.size() >= sizeof(Header));
    const std::size_t counted = reinterpret_cast<const Header*>(bytes.data())->section_count;
    const std::size_t room = (bytes.size() - sizeof(Header)) / sizeof(SectionEntry);
    return {reinterpret_cast<SectionEntry*>(bytes.data() + sizeof(Header)),
            std::min(counted, room)};
}

/// Makes the file's size and every checksum right again.
inline void reseal(std::string& bytes) {
    namespace format = levelpack::format;
    const auto raw = std::as_bytes(std::span(bytes));
    const auto table = table_of(bytes);
    for (format::SectionEntry& entry : table) {
        const bool is_inside =
            entry.offset <= raw.size() && entry.size <= raw.size() - entry.offset;
        if (is_inside) entry.checksum = format::crc32c(raw.subspan(entry.offset, entry.size));
    }
    auto& header = *reinterpret_cast<format::Header*>(bytes.data());
    header.file_size = bytes.size();
    const std::size_t table_end = sizeof header + table.size_bytes();
    header.checksum = format::crc32c(raw.first(table_end).subspan(format::kChecksumStart));
}

} // namespace support
