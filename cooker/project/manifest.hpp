#pragma once

// The `manifest.json` of an output folder, in and out.

#include <levelpack/result.hpp>

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace levelcook {

inline constexpr std::string_view kManifestName = "manifest.json";

struct ManifestEntry {
    std::string source;
    std::string hash;
    std::uint64_t size = 0;
    std::vector<std::string> shared{}; ///< The shared packs that it needs, from the output folder.

    friend auto operator<=>(const ManifestEntry&, const ManifestEntry&) = default;
};

/// By each pack's path from the output folder.
using Manifest = std::map<std::string, ManifestEntry>;

/// Empty when there is none. An error when the file cannot be read, or is not wholly levelcook's:
/// it must then be left alone.
levelpack::Result<Manifest> read_manifest(const std::filesystem::path& file);
std::string manifest_as_json(const Manifest& manifest);

} // namespace levelcook
