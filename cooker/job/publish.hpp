#pragma once

#include "cooker/hash/digest.hpp"

#include <levelpack/result.hpp>

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace levelcook {

/// Whether the file holds exactly the bytes that have this size and digest.
bool holds_bytes(const std::filesystem::path& file, std::uint64_t size, const Digest& digest);

std::filesystem::path path_of_shared_pack(const std::filesystem::path& output_folder,
                                          const Digest& id);
/// Whether that file is there and whole. Many levels ask about one, so it is read only once.
bool has_shared_pack(const std::filesystem::path& output_folder, const Digest& id);

/// Writes a verified pack beside its place, reads it back, flushes it and renames it. So the old
/// one or the new one is always whole.
levelpack::Result<void> publish_pack(const std::filesystem::path& file, std::string_view bytes,
                                     const Digest& digest);

/// The first half of that, so that several files can be renamed at nearly one moment. It gives the
/// name of the file that it wrote. The caller holds the output folder's lock until it is in place.
levelpack::Result<std::filesystem::path> stage_file(const std::filesystem::path& file,
                                                    std::string_view bytes, const Digest& digest);
/// After a failure, the staged file is gone too.
levelpack::Result<void> put_in_place(const std::filesystem::path& staged,
                                     const std::filesystem::path& file);

} // namespace levelcook
