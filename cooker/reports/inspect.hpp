#pragma once

// What `levelcook inspect` prints. Each takes a pack that has been verified.

#include <levelpack/pack.hpp>

#include <string>

namespace levelcook {

/// Lists everything in the pack.
std::string inspect_as_json(const levelpack::Pack& pack);
/// A summary, and the first rows of the main tables.
std::string inspect_as_text(const levelpack::Pack& pack);

} // namespace levelcook
