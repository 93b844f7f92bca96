#pragma once

#include "validator/base/diagnostics.hpp"
#include "validator/base/source_files.hpp"
#include "validator/import/model.hpp"
#include "validator/level/read_context.hpp"

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace levelcook {

/// Imports each of a scene's models once, and keeps what the import said until it is known how to
/// report it.
class SceneModels {
public:
    struct Imported {
        std::shared_ptr<const Model> model; ///< Null when it is unreadable or has no faces.
        std::vector<Diagnostic> findings;
    };

    explicit SceneModels(const ReadContext& context) : context_(context) {}

    const Imported& get(const Located& file);
    /// Why there is no model, if there is none.
    std::optional<std::string> fault_of(const Located& file);

private:
    const ReadContext& context_;
    std::map<std::string, Imported> imported_; ///< By path.
};

} // namespace levelcook
