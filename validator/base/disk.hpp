#pragma once

// Plain access to the disk, which records nothing. A cook reads its sources through `SourceFiles`.

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace levelcook {

// The engine's own limit on a scene, and what a .glb's 32-bit offsets can safely reach.
inline constexpr std::uint64_t kMaxTextBytes = std::uint64_t{64} << 20;
inline constexpr std::uint64_t kMaxModelBytes = std::uint64_t{2} << 30;

/// Nothing when the file cannot be read, and then `errno` says why.
std::optional<std::string> read_whole_file(const std::filesystem::path& file,
                                           std::uint64_t limit = kMaxModelBytes);

/// The words for that `errno`.
std::string why_unreadable(int error_number);

} // namespace levelcook
