#pragma once

#include "runtime-loader/format/records.hpp"
#include "validator/base/data.hpp"

#include <unordered_map>

namespace levelcook {

template <class T> using Growing = std::vector<T>;

/// A pack's sections while they are being filled.
class PackDraft : public levelpack::format::Sections<Growing> {
public:
    levelpack::format::Header header;

    /// Each distinct text is stored once. It must outlive the draft.
    levelpack::format::Text add_text(std::string_view content);
    /// The index of the tree's root; `kNone` for an empty object.
    std::uint32_t add_value(const Data& data);
    static levelpack::format::ByteRange add_bytes(std::vector<std::byte>& section,
                                                  std::string_view bytes, std::size_t alignment);

    /// The finished file. An empty section is left out.
    [[nodiscard]] std::string to_bytes();

private:
    void fill(std::size_t slot, const Data& data);

    std::unordered_map<std::string_view, levelpack::format::Text> texts_;
};

} // namespace levelcook
