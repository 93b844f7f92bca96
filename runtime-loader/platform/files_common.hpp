#pragma once

// What each system's implementation of files.hpp has in common.

#include <levelpack/result.hpp>

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <system_error>
#include <vector>

namespace levelpack::platform {

/// "cannot <action> '<file>': <reason>".
Error action_failed(ErrorCode code, std::string_view action, const std::filesystem::path& file,
                    std::string_view reason);
Error action_failed(std::string_view action, const std::filesystem::path& file,
                    std::error_code why);

Error not_a_file(const std::filesystem::path& file);
/// For a 32-bit program.
Error too_large_to_map(const std::filesystem::path& file);

/// A name in the folder of `file` that this process has not used before: the prefix, the id, a
/// dash and a number.
std::filesystem::path new_temporary_beside(const std::filesystem::path& file,
                                           std::uint64_t process_id);

/// Of any process, living or not.
std::vector<std::filesystem::path> temporaries_in(const std::filesystem::path& folder);

} // namespace levelpack::platform
