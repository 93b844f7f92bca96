#include "cooker/reports/escape.hpp"

#include <fmt/format.h>

#include <cctype>

namespace levelcook {
namespace {

bool is_one_of(char letter, std::string_view set) {
    return set.find(letter) != std::string_view::npos;
}

template <class NeedsEncoding>
std::string percent_encode(std::string_view words, NeedsEncoding needs_encoding) {
    std::string out;
    for (const char letter : words) {
        if (needs_encoding(letter))
            out += fmt::format("%{:02X}", static_cast<unsigned char>(letter));
        else
            out += letter;
    }
    return out;
}

void append_as_xml(std::string& out, char letter) {
    switch (letter) {
    case '<': out += "&lt;"; break;
    case '>': out += "&gt;"; break;
    case '&': out += "&amp;"; break;
    case '"': out += "&quot;"; break;
    case '\'': out += "&#39;"; break;
    default: out += letter; break;
    }
}

} // namespace

std::string escape_xml(std::string_view words) {
    // U+FFFE and U+FFFF are valid UTF-8, but XML allows them in no form.
    constexpr std::string_view kFffe = "\xEF\xBF\xBE";
    constexpr std::string_view kFfff = "\xEF\xBF\xBF";

    std::string out;
    while (!words.empty()) {
        if (words.starts_with(kFffe) || words.starts_with(kFfff)) {
            out += '?';
            words.remove_prefix(kFfff.size());
        } else {
            append_as_xml(out, words.front());
            words.remove_prefix(1);
        }
    }
    return out;
}

std::string escape_uri(std::string_view path) {
    return percent_encode(path, [](char letter) {
        const bool is_alphanumeric = std::isalnum(static_cast<unsigned char>(letter)) != 0;
        return !is_alphanumeric && !is_one_of(letter, "/-._~");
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
        if (is_one_of(letter, "{}")) out += letter;
        out += letter;
    }
    return out;
}

} // namespace levelcook
