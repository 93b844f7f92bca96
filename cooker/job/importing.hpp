#pragma once

#include "validator/base/diagnostics.hpp"
#include "validator/base/source_files.hpp"
#include "validator/import/import.hpp"
#include "validator/import/model.hpp"

#include <optional>
#include <string>
#include <vector>

namespace levelcook {

class Store;

/// `import_model`, with this system's way to run a converter.
std::optional<Model> import_file(SourceFiles& files, const Located& file, Diagnostics& out);

/// For models that many sources use. The first job to need one imports it and adds its path to
/// `imported`, while other jobs wait and then read it from the store. `store` may be null.
Importer shared_importer(const Store* store, std::vector<std::string>& imported);

/// Of the Panda3D that would convert a `.bam`, or "none". It is asked once.
const std::string& installed_panda_version();

} // namespace levelcook
