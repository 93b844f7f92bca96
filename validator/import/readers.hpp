#pragma once

// The way into each format's reader. Each fills `context.model` from the file's bytes, or throws
// `ModelRefusal`. They are declared here so that this folder need not include its subfolders.

#include "validator/base/source_files.hpp"
#include "validator/import/import_context.hpp"

#include <string>

namespace levelcook {

void read_gltf(ImportContext& context, std::string bytes);
void read_obj(ImportContext& context, std::string bytes);
void read_bam(ImportContext& context, const std::string& bytes);
void read_blend(ImportContext& context, const Located& file, const std::string& bytes);
/// Every other format.
void read_with_assimp(ImportContext& context, std::string bytes);

} // namespace levelcook
