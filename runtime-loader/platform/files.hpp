#pragma once

// Mapping and replacing files. With disk.hpp, it is every call that the runtime makes to the
// operating system.

#include "runtime-loader/platform/disk.hpp"

#include <levelpack/result.hpp>

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace levelpack::platform {

/// Read-only bytes, and whatever keeps them in memory.
struct FileBytes {
    std::span<const std::byte> bytes;
    std::shared_ptr<const void> owner;
};

/// Only a regular file is opened, so a pipe or a device cannot block the caller.
Result<FileBytes> map_file(const std::filesystem::path& file);

/// A file's identity, size and time, which change when it is replaced or written.
using FileStamp = std::array<std::uint64_t, 3>;

/// All zero when there is no such file.
FileStamp stamp_of(const std::filesystem::path& file) noexcept;
/// When its file was last changed in any way.
std::chrono::system_clock::time_point time_of(const FileStamp& stamp) noexcept;

using FileCheck = std::function<Result<void>(const std::filesystem::path& written)>;

struct ReplaceOptions {
    FileCheck check{}; ///< Sees the temporary file, and may add to it or refuse it.
    bool flush = true; ///< Wait for the disk, so that the file survives a power cut.
    /// Unless it is empty, the result gets this name, for the caller to rename into place.
    std::filesystem::path staged_as{};
};

/// Writes `pieces` beside `file`, then renames the result into place: the old file or the new one
/// is always whole.
Result<void> replace_file(const std::filesystem::path& file,
                          std::span<const std::span<const std::byte>> pieces,
                          const ReplaceOptions& options = {});

inline Result<void> replace_file(const std::filesystem::path& file, std::string_view text,
                                 const ReplaceOptions& options = {}) {
    const std::array pieces{std::as_bytes(std::span(text))};
    return replace_file(file, pieces, options);
}

/// In one step, over any file of that name. On Windows it waits a moment for a program that holds
/// either open.
Result<void> rename_file(const std::filesystem::path& from, const std::filesystem::path& to);

/// For a file that could not be opened: whether another program keeps it to itself, even after a
/// moment's wait. Only Windows allows that.
bool stays_held(const std::filesystem::path& file);

/// Starts the name of each temporary file of `replace_file`.
inline constexpr std::string_view kTemporaryPrefix = ".levelpack-tmp-";

/// Removes the temporary files that a killed `replace_file` left in `folder`. Those still being
/// written stay.
void remove_stray_temporaries(const std::filesystem::path& folder);

/// With links resolved; empty when the system does not say.
std::filesystem::path executable_path();

} // namespace levelpack::platform
