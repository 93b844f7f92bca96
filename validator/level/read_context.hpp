#pragma once

#include "validator/base/diagnostics.hpp"
#include "validator/base/json.hpp"
#include "validator/base/paths.hpp"
#include "validator/base/source_files.hpp"
#include "validator/import/import.hpp"
#include "validator/level/play_settings.hpp"

#include <array>
#include <cstdint>
#include <memory>
#include <string_view>

namespace levelcook {

/// How strictly a scene is read. `by_name` is `fps` for a `Startup.sparkscene`, else `general`.
enum class Profile : std::uint8_t { by_name, general, fps };

/// What the reader of a level or a scene is given.
struct ReadContext {
    SourceFiles& files;
    Diagnostics& out;
    Importer import_own;    ///< For a level's own model.
    Importer import_shared; ///< For models that other sources may use too.
    PlaySettings play{};    ///< From `levelcook.json`.
    Profile profile = Profile::by_name;
    unsigned threads = 1;
    /// `levelcook.json`, if it has sections that sources share, or schemas. Else null.
    std::shared_ptr<const JsonDocument> config{};
};

/// Those of `levelcook.json` that every level inherits.
inline constexpr std::array<std::string_view, 3> kInheritedSections{"assets", "surface_types",
                                                                    "object_types"};

/// In order of preference.
inline constexpr std::array<std::string_view, 7> kModelNames{
    "level_model.glb", "level_model.gltf", "level_model.bam",   "level_model.obj",
    "level_model.fbx", "level_model.dae",  "level_model.blend",
};

} // namespace levelcook
