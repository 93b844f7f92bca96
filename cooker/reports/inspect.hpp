#pragma once

// What `levelcook inspect` prints. Each takes a pack that has been verified.

#include <levelpack/pack.hpp>

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace levelcook {

/// Lists everything in the pack.
std::string inspect_as_json(const levelpack::Pack& pack);
/// The topics of the summary, each with its words.
std::vector<std::pair<std::string_view, std::string>> summary_of(const levelpack::Pack& pack);
/// The summary, and the first rows of the main tables.
std::string inspect_as_text(const levelpack::Pack& pack);

} // namespace levelcook
