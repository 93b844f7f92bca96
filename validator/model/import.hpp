#pragma once

#include "files/source_files.hpp"
#include "model/model.hpp"

#include <functional>

namespace levelcook {

/// Reads any model, Y up and in metres. `file` has been found. Empty after an error that leaves no model.
std::optional<Model> import_model(SourceFiles& files, const Located& file, Diagnostics& out);

/// How props and a scene's models are read: `import_model`, or a cache in front of it.
using Importer = std::function<std::optional<Model>(SourceFiles&, const Located&, Diagnostics&)>;

} // namespace levelcook
