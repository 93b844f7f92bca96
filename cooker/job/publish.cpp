#include "cooker/job/publish.hpp"

#include "cooker/bake/sharing.hpp"
#include "cooker/cache/archive.hpp"
#include "cooker/hash/digest.hpp"
#include "runtime-loader/platform/files.hpp"
#include "validator/base/wording.hpp"

#include <levelpack/result.hpp>

#include <fmt/format.h>

#include <mutex>
#include <set>
#include <string>
#include <system_error>
#include <tuple>
#include <utility>

namespace levelcook {

using namespace levelpack;
namespace fs = std::filesystem;

namespace {

Error io_failure(std::string_view action, const fs::path& path, std::string_view why) {
    return {ErrorCode::io,
            fmt::format("cannot {} {}: {}", action, quote(platform::to_utf8(path)), why)};
}

Result<void> write_checked(const fs::path& file, std::string_view bytes, const Digest& digest,
                           const fs::path& staged_as) {
    if (const std::error_code error = platform::create_folders(file.parent_path()))
        return io_failure("create the folder", file.parent_path(), error.message());
    if (platform::is_reachable(file) && !platform::is_file(file))
        return io_failure("write", file, "something that is not a file has that name");

    const auto read_back = [&](const fs::path& written) -> Result<void> {
        if (holds_bytes(written, bytes.size(), digest)) return {};
        return io_failure("write", file, "what was written does not read back the same");
    };
    return platform::replace_file(file, bytes, {.check = read_back, .staged_as = staged_as});
}

} // namespace

bool holds_bytes(const fs::path& file, std::uint64_t size, const Digest& digest) {
    return platform::status_of(file).size == size && digest_of_file(file) == digest;
}

fs::path path_of_shared_pack(const fs::path& output_folder, const Digest& id) {
    return output_folder / platform::from_utf8(file_of_shared_pack(id));
}

bool has_shared_pack(const fs::path& output_folder, const Digest& id) {
    static std::mutex mutex;
    static std::set<std::pair<Digest, platform::FileStamp>> seen_whole;

    const fs::path file = path_of_shared_pack(output_folder, id);
    const std::pair as_it_is(id, platform::stamp_of(file));
    const std::lock_guard lock(mutex);
    if (!seen_whole.contains(as_it_is) && digest_of_file(file) == id) seen_whole.insert(as_it_is);
    return seen_whole.contains(as_it_is);
}

Result<void> publish_pack(const fs::path& file, std::string_view bytes, const Digest& digest) {
    return write_checked(file, bytes, digest, {});
}

Result<fs::path> stage_file(const fs::path& file, std::string_view bytes, const Digest& digest) {
    // With that prefix, one that a killed cook left is cleared away by the next.
    const std::string name =
        std::string(platform::kTemporaryPrefix) + to_hex(digest_of_all(file, digest));
    fs::path staged = file.parent_path() / name;

    const Result<void> written = write_checked(file, bytes, digest, staged);
    if (!written) return written.error();
    return staged;
}

Result<void> put_in_place(const fs::path& staged, const fs::path& file) {
    Result<void> renamed = platform::rename_file(staged, file);
    if (!renamed) std::ignore = platform::remove_file(staged);
    return renamed;
}

} // namespace levelcook
