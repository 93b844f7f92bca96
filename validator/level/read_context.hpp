#pragma once

#include "validator/import/import.hpp"
#include "validator/level/assembly.hpp"

namespace levelcook {

enum class Profile : std::uint8_t { by_name, general, fps };

/// What a reader is given.
struct ReadContext {
    SourceFiles& files;
    Diagnostics& out;
    Importer import_own;    ///< For a level's own model.
    Importer import_shared; ///< For models that other sources may use too.
    PlaySettings play{};    ///< From `levelcook.json`.
    Profile profile = Profile::by_name;
    unsigned threads = 1;
};

inline constexpr std::string_view kMetadataName = "level_metadata.json";
inline constexpr std::array<std::string_view, 4> kModelNames{"level_model.glb", "level_model.gltf",
                                                             "level_model.bam", "level_model.obj"};

// Each reports every problem that it finds. It gives a world whenever there is one to check
// further, even after errors; whether that becomes a pack is for the caller to say. Paths are from
// the project root.
std::optional<Assembly> read_level(const ReadContext& context, const std::string& folder);
std::optional<Assembly> read_scene(const ReadContext& context, const std::string& file);

} // namespace levelcook
