#pragma once

#include "validator/base/diagnostics.hpp"
#include "validator/base/source_files.hpp"
#include "validator/import/converter.hpp"
#include "validator/import/model.hpp"

#include <functional>
#include <optional>

namespace levelcook {

/// Reads any model, Y up and in metres. `file` has been found. Empty after an error that leaves no
/// model.
std::optional<Model> import_model(SourceFiles& files, const Located& file,
                                  RunConverter run_converter, Diagnostics& out);

/// `import_model` with its converter chosen, and perhaps a cache in front of it.
using Importer = std::function<std::optional<Model>(SourceFiles&, const Located&, Diagnostics&)>;

} // namespace levelcook
