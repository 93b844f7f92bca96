#pragma once

#include "validator/base/json.hpp"
#include "validator/base/source_files.hpp"
#include "validator/level/assembly.hpp"
#include "validator/level/level_metadata.hpp"
#include "validator/level/level_model.hpp"
#include "validator/level/read_context.hpp"

#include <map>
#include <optional>
#include <string>

namespace levelcook {

/// Turns the entries of a level's `assets` into assets. It imports each file once, however many
/// entries name it.
class LevelAssets {
public:
    LevelAssets(const ReadContext& context, const LevelMetadata& metadata)
        : context_(context), metadata_(metadata) {}

    /// Empty when the file is absent or unusable. Its absence matters less when nothing places it.
    std::optional<AssembledAsset> load(const Json& entry, bool is_placed);

private:
    const std::optional<LevelModel>& import_once(const Located& file);

    const ReadContext& context_;
    const LevelMetadata& metadata_;
    std::map<std::string, std::optional<LevelModel>> imported_; ///< By path.
};

} // namespace levelcook
