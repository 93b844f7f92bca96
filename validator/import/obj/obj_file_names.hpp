#pragma once

#include "validator/base/source_files.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace levelcook::obj {

/// The path that a statement means. It may be in quotes, or have a backslash before each space, or
/// `%20` in its place; but a file that is named just as written comes first.
std::string reference_meant_by(SourceFiles& files, std::string_view folder,
                               std::string_view written);

/// The specification has several names between spaces, and Blender writes one name with spaces in
/// it.
std::vector<std::string> libraries_meant_by(SourceFiles& files, std::string_view folder,
                                            std::string_view written);

} // namespace levelcook::obj
