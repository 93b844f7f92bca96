#pragma once

#include <string>
#include <string_view>

namespace levelcook {

/// For XML and HTML, in text or in an attribute. Pass names through `text::printable` first.
std::string escape_xml(std::string_view words);
std::string escape_uri(std::string_view path);
std::string escape_github_message(std::string_view words);
std::string escape_github_property(std::string_view words);
/// SARIF gives a meaning to square brackets (links) and braces (arguments) in a message.
std::string escape_sarif(std::string_view words);

} // namespace levelcook
