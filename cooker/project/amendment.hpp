#pragma once

// One change to a JSON file that its owner typed. All else in it stays as it is.

#include "validator/base/diagnostics.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace levelcook {

struct Amendment {
    enum class Kind : std::uint8_t { set, rename };

    Kind kind = Kind::set;
    std::string pointer{};
    std::string to{}; ///< JSON to set, or the key's new name.
};

/// The file's new bytes, or nothing after a report. `name` is the file's, for messages.
std::optional<std::string> amended(const std::string& name, const std::string& bytes,
                                   const Amendment& amendment, Diagnostics& out);

} // namespace levelcook
