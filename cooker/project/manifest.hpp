#pragma once

// The `manifest.json` of an output folder, in and out.

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace levelcook {

inline constexpr std::string_view kManifestName = "manifest.json";

struct ManifestEntry {
    std::string source;
    std::string hash;
    std::uint64_t size = 0;

    friend auto operator<=>(const ManifestEntry&, const ManifestEntry&) = default;
};

/// By each pack's path from the output folder.
using Manifest = std::map<std::string, ManifestEntry>;

/// Empty when there is none. Nothing when the file is something else's, and must not be replaced.
std::optional<Manifest> read_manifest(const std::filesystem::path& file);
std::string manifest_as_json(const Manifest& manifest);

} // namespace levelcook
