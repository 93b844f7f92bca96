#include "cooker/bake/redraft.hpp"

#include "runtime-loader/format/pack_writer.hpp"
#include "runtime-loader/format/records.hpp"
#include "runtime-loader/format/sections.hpp"

#include <vector>

namespace levelcook {

using namespace levelpack;

Redraft::Redraft(const Pack& pack)
    : header_{.kind = pack.kind(), .up = pack.up_axis(), .handedness = pack.handedness()} {
    for (const Section& section : pack.sections()) {
        format::for_each_section(*this, [&]<class T>(const format::SectionKind& kind,
                                                     std::vector<T>& records) {
            if (kind.name != section.name) return;
            const auto* first = reinterpret_cast<const T*>(pack.bytes().data() + section.offset);
            records.assign(first, first + section.bytes / sizeof(T));
        });
    }
}

std::string Redraft::write() const { return format::write_pack(header_, *this); }

} // namespace levelcook
