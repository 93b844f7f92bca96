#pragma once

#include "validator/base/json.hpp"
#include "validator/base/source_files.hpp"
#include "validator/import/model.hpp"
#include "validator/level/assembly.hpp"
#include "validator/level/level_metadata.hpp"
#include "validator/level/level_model.hpp"
#include "validator/level/markup/markup.hpp"
#include "validator/level/read_context.hpp"
#include "validator/level/roles.hpp"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace levelcook {

/// A prop is shared between levels, so the usual prefix counts beside this level's own.
std::vector<Assignment> roles_in_prop(const Model& model, const LevelMetadata& metadata);

/// What a prop's own file is marked with.
struct PropMarks {
    Markup markup;
    std::vector<const MarkValue*> material_surfaces;
};

/// Turns the entries of a level's `assets` into assets. It imports each file once, however many
/// entries name it.
class LevelAssets {
public:
    LevelAssets(const ReadContext& context, const LevelMetadata& metadata)
        : context_(context), metadata_(metadata) {}

    /// Empty when the file is absent or unusable. Its absence matters less when nothing places it.
    std::optional<AssembledAsset> load(const Json& entry, bool is_placed);

    /// Null when the file is absent or unusable, which is left for `load` to report.
    const LevelModel* model_of(const Json& entry);
    /// Each that has been imported.
    [[nodiscard]] std::vector<LevelModel> models() const;
    /// Each `lc_surface` in the files that have been loaded.
    [[nodiscard]] std::vector<MarkValue> marked_surfaces() const;

private:
    const std::optional<LevelModel>& import_once(const Located& file);

    const ReadContext& context_;
    const LevelMetadata& metadata_;
    std::map<std::string, std::optional<LevelModel>> imported_; ///< By path.
    std::map<std::string, PropMarks> marks_;                    ///< The same.
};

} // namespace levelcook
