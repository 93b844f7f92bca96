#pragma once

#include "runtime-loader/platform/files.hpp"

#include <functional>
#include <string>
#include <string_view>

namespace levelcook::os {

/// For systems whose linker leaves no id. It is a hash of the program's bytes and not its file's
/// time, so that a copy on another machine can use the same cache.
inline std::string identity_of_program() {
    const auto program = levelpack::platform::map_file(levelpack::platform::executable_path());
    if (!program) return {};
    const std::string_view bytes(reinterpret_cast<const char*>(program->bytes.data()),
                                 program->bytes.size());
    return std::to_string(std::hash<std::string_view>()(bytes));
}

} // namespace levelcook::os
