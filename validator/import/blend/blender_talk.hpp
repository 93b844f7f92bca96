#pragma once

// The cooker's side of scripts/blender/levelcook/export/protocol.py.

#include "validator/import/import_context.hpp"

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace levelcook {

/// A library, an image or another file that a .blend names.
struct UsedFile {
    std::string reference{}; ///< From the .blend's folder, or absolute.
    std::string kind{};
    bool is_needed = true;
    std::filesystem::path opened{};       ///< Where Blender looked for it.
    std::optional<std::uint32_t> crc32{}; ///< Of what it found there.
};

struct BlendExport {
    std::filesystem::path file{};
    std::uint32_t crc32 = 0; ///< Of the .blend, as Blender read it.
    std::vector<UsedFile> files{};
    std::string glb{};
};

/// The file to use for a reference.
using Relinks = std::map<std::string, std::string>;

/// Runs Blender, or throws `ModelRefusal`. `bytes` are the file's.
BlendExport export_in_blender(const ImportContext& context, const std::filesystem::path& file,
                              std::string_view bytes, const Relinks& relinks);

/// The add-on keeps a Blender ready, and so has an export sooner than we could. It may be of
/// another file, or out of date.
std::optional<BlendExport> export_handed_over();

} // namespace levelcook
