#pragma once

// What a level's model needs entries for in its metadata.

#include "validator/import/model.hpp"

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace levelcook {

using NamesInModel = std::set<std::string>;

struct ModelNames {
    NamesInModel colliders; ///< Those whose surface is not marked.
    NamesInModel surfaces;  ///< Those that `lc_surface` names.
    NamesInModel assets;
    NamesInModel zones;
    NamesInModel objects;
    bool has_spawn = false;
    bool has_collision = false;
};

ModelNames names_in(const Model& model, std::string_view collider_prefix);

/// The path of each model, by its name without the extension. Of several, the best format's.
std::map<std::string, std::string> prop_files_under(const std::filesystem::path& root);

/// Guesses the file of each asset, and adds those that it cannot find to `to_do`.
std::map<std::string, std::string> guess_prop_files(const NamesInModel& assets,
                                                    const std::filesystem::path& root,
                                                    std::vector<std::string>& to_do);

} // namespace levelcook
