#pragma once

#include "runtime-loader/format/pack_writer.hpp"
#include "runtime-loader/format/records.hpp"
#include "validator/base/data.hpp"

#include <cassert>
#include <cstdint>
#include <string_view>
#include <unordered_map>

namespace levelcook {

/// A pack's sections while they are being filled.
class PackDraft : public levelpack::format::DraftSections {
public:
    /// Each distinct text is stored once. It must outlive the draft.
    levelpack::format::Text add_text(std::string_view content);
    /// The index of the tree's root; `kNone` for an empty object.
    std::uint32_t add_value(const Data& data);

private:
    std::unordered_map<std::string_view, levelpack::format::Text> texts_;
};

/// A list's size as a pack stores it. The limits on a source keep every list far smaller.
template <class List> std::uint32_t size_of(const List& list) {
    assert(list.size() < levelpack::format::kNone);
    return static_cast<std::uint32_t>(list.size());
}

} // namespace levelcook
