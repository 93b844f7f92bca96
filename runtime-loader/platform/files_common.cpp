#include "runtime-loader/platform/files_common.hpp"

#include "runtime-loader/platform/files.hpp"

#include <levelpack/result.hpp>

#include <atomic>
#include <string>
#include <system_error>

namespace levelpack::platform {
namespace fs = std::filesystem;

Error action_failed(ErrorCode code, std::string_view action, const fs::path& file,
                    std::string_view reason) {
    const std::string what = "cannot " + std::string(action) + " '" + to_utf8(file) + "'";
    return {code, what + ": " + std::string(reason)};
}

Error action_failed(std::string_view action, const fs::path& file, std::error_code why) {
    const bool is_absent =
        why == std::errc::no_such_file_or_directory || why == std::errc::not_a_directory;
    const ErrorCode code = is_absent ? ErrorCode::not_found : ErrorCode::io;
    return action_failed(code, action, file, why.message());
}

Error not_a_file(const fs::path& file) {
    return {ErrorCode::not_a_pack, "'" + to_utf8(file) + "' is not a file"};
}

Error too_large_to_map(const fs::path& file) {
    return action_failed("map", file, make_error_code(std::errc::file_too_large));
}

fs::path new_temporary_beside(const fs::path& file, std::uint64_t process_id) {
    static std::atomic<unsigned> next_serial{0};
    const unsigned serial = next_serial++;

    const std::string suffix = std::to_string(process_id) + "-" + std::to_string(serial);
    return file.parent_path() / (std::string(kTemporaryPrefix) + suffix);
}

std::vector<fs::path> temporaries_in(const fs::path& folder) {
    std::vector<fs::path> found;
    std::error_code ignored;
    for (const FolderEntry& entry : entries_of(folder, ignored)) {
        const std::string name = to_utf8(entry.path.filename());
        if (name.starts_with(kTemporaryPrefix)) found.push_back(entry.path);
    }
    return found;
}

} // namespace levelpack::platform
