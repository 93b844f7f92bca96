// Opens and queries any bytes. The header's size and checksum are put right first, or nothing would
// get past them.

#include "cooker/reports/inspect.hpp"
#include "runtime-loader/format/crc32c.hpp"
#include "runtime-loader/format/records.hpp"
#include "tests/support/exercise.hpp"

#include <cstring>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace levelpack;
    std::vector<std::byte> bytes(size);
    format::Header header;
    if (size < sizeof header) return 0;
    std::memcpy(bytes.data(), data, size);
    std::memcpy(static_cast<void*>(&header), data, sizeof header);
    header.file_size = size;
    const std::size_t table_end =
        std::min(size, sizeof header + header.section_count * sizeof(format::SectionEntry));
    for (format::SectionEntry& entry :
         std::span(reinterpret_cast<format::SectionEntry*>(bytes.data() + sizeof header),
                   (table_end - sizeof header) / sizeof(format::SectionEntry)))
        if (entry.offset <= size && entry.size <= size - entry.offset)
            entry.checksum = format::crc32c(std::span(bytes).subspan(entry.offset, entry.size));
    std::memcpy(bytes.data(), &header, sizeof header);
    header.checksum =
        format::crc32c(std::span(bytes).first(table_end).subspan(format::kChecksumStart));
    std::memcpy(bytes.data(), &header, sizeof header);

    if (const auto pack = Pack::open(bytes)) {
        support::exercise(*pack);
        if (pack->verify()) (void)levelcook::inspect_as_json(*pack);
    }
    return 0;
}
