#pragma once

#include "runtime-loader/format/records.hpp"

#include <cstddef>
#include <string_view>

namespace levelpack::format {

/// In an output folder. A shared pack is named by the hash of its bytes, so it never changes.
inline constexpr std::string_view kSharedFolder = "shared/";

/// `file` is from the output folder.
constexpr bool is_shared_file(std::string_view file) {
    constexpr std::size_t kDigits = 32;
    if (!file.starts_with(kSharedFolder)) return false;
    file.remove_prefix(kSharedFolder.size());
    return file.find_first_not_of("0123456789abcdef") == kDigits &&
           file.substr(kDigits) == kExtension;
}

} // namespace levelpack::format
