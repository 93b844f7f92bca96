#include "cooker/reports/escape.hpp"

#include <fmt/core.h>

#include <cctype>

namespace levelcook {
namespace {

template <class Needs> std::string percent_encode(std::string_view words, Needs needs_it) {
    std::string out;
    for (const char letter : words) {
        if (needs_it(letter))
            out += fmt::format("%{:02X}", static_cast<unsigned char>(letter));
        else
            out += letter;
    }
    return out;
}

bool is_one_of(char letter, std::string_view set) {
    return set.find(letter) != std::string_view::npos;
}

} // namespace

std::string escape_xml(std::string_view words) {
    std::string out;
    for (std::size_t at = 0; at < words.size(); ++at) {
        const std::string_view next = words.substr(at, 3);
        if (next == "\xEF\xBF\xBE" ||
            next == "\xEF\xBF\xBF") { // valid UTF-8, but not allowed in XML
            out += '?';
            at += 2;
        } else if (const std::size_t which = std::string_view("<>&\"'").find(words[at]);
                   which != std::string::npos) {
            out += std::initializer_list<const char*>{"&lt;", "&gt;", "&amp;", "&quot;", "&#39;"}
                       .begin()[which];
        } else {
            out += words[at];
        }
    }
    return out;
}

std::string escape_uri(std::string_view path) {
    return percent_encode(path, [](char letter) {
        return std::isalnum(static_cast<unsigned char>(letter)) == 0 && !is_one_of(letter, "/-._~");
    });
}

std::string escape_github_message(std::string_view words) {
    return percent_encode(words, [](char letter) { return is_one_of(letter, "%\r\n"); });
}

std::string escape_github_property(std::string_view words) {
    return percent_encode(words, [](char letter) { return is_one_of(letter, "%\r\n:,"); });
}

std::string escape_sarif(std::string_view words) {
    std::string out;
    for (const char letter : words) {
        if (is_one_of(letter, "[]")) out += '\\';
        out += letter;
    }
    return out;
}

} // namespace levelcook
