#pragma once

// Files that the build compiles in. See levelcook_embed in scripts/cmake/Embed.cmake.

#include <string_view>

namespace levelcook::embedded {

extern const std::string_view level_metadata_schema, levelcook_schema, bam_to_glb;

} // namespace levelcook::embedded
