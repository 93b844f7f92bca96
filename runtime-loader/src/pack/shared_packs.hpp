#pragma once

#include "runtime-loader/src/pack/pack_data.hpp"

#include <levelpack/pack.hpp>
#include <levelpack/result.hpp>

#include <filesystem>

namespace levelpack::detail {

/// Opens each of the pack's `shared_files`, and refuses one that is not what the pack was cooked
/// with.
Result<void> attach_shared_packs(PackData& pack, const SharedFileOpener& open);

/// Looks in the folder of `user` and in those above it. A file that is open already is not opened
/// again.
SharedFileOpener opener_near(const std::filesystem::path& user, OpenMode mode);

/// Whether that is why a pack did not open.
bool is_about_a_shared_pack(std::string_view error_message);

/// Without its shared packs, so that no file can lead to another without end.
Result<Pack> open_alone(const std::filesystem::path& file, OpenMode mode);

} // namespace levelpack::detail
