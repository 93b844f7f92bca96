#pragma once

#include "validator/import/import.hpp"

namespace levelcook {

/// `import_model`, with this system's way to run a converter.
std::optional<Model> import_file(SourceFiles& files, const Located& file, Diagnostics& out);

/// Of the Panda3D that would convert a `.bam`, or "none". It is asked once.
const std::string& installed_panda_version();

} // namespace levelcook
