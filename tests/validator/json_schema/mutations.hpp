#pragma once

// Changes to JSON that keep the spelling of every number.

#include "tests/support/numbers.hpp"
#include "validator/base/json.hpp"

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace support {

using Texts = std::vector<std::string>;

/// Null when the text is not JSON.
std::unique_ptr<levelcook::JsonDocument> parse_json(std::string text);
std::string json_string(std::string_view content);
std::string json_text(const levelcook::JsonDocument& document, const levelcook::Json& value);

/// The document's text, with `replacement` where `target` stood.
std::string with_value(const levelcook::JsonDocument& document, const levelcook::Json& target,
                       std::string_view replacement);

/// JSON values of every kind, among them those that mean something in a scene.
const Texts& assorted_values();
/// Numbers in all their spellings, right and wrong, and on each side of each limit. Not in quotes.
const Texts& number_spellings();

/// The document with each value removed, each key renamed, each item repeated, and a key added to
/// each object.
Texts shape_mutants(const levelcook::JsonDocument& document);
/// The document with each value replaced by each of `assorted_values()`, and with each key that a
/// scene format knows added to each object.
Texts value_mutants(const levelcook::JsonDocument& document);
/// After one to three changes of any of those kinds.
std::string random_mutant(std::string original, Random& random);

} // namespace support
