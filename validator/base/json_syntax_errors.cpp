#include "validator/base/json_syntax_errors.hpp"

#include "validator/base/wording.hpp"

#include <rapidjson/error/error.h>

#include <cctype>

namespace levelcook {

using namespace levelpack;

namespace {

constexpr std::string_view kBlanks = " \t\r\n";

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> starts) {
    return std::ranges::any_of(starts,
                               [&](std::string_view start) { return text.starts_with(start); });
}

std::optional<SyntaxError> inside_string(std::string_view text, std::size_t token, int error) {
    using namespace rapidjson;
    if (token >= text.size() || text[token] != '"' ||
        error < kParseErrorStringUnicodeEscapeInvalidHex ||
        error > kParseErrorStringInvalidEncoding)
        return std::nullopt;
    for (std::size_t at = token + 1; at < text.size() && text[at] != '"'; ++at) {
        if (text[at] == '\n' || text[at] == '\r') break;
        if (static_cast<unsigned char>(text[at]) < ' ')
            return SyntaxError{at, "this text holds a tab or another control character",
                               "remove it, or write \\t"};
        if (text[at] != '\\') continue;
        if (++at == text.size()) break;
        if (text[at] == 'u' && error == kParseErrorStringUnicodeSurrogateInvalid)
            return SyntaxError{at - 1, "this text has half of a \\u surrogate pair",
                               "write the character itself"};
        if (std::string_view("\"\\/bfnrtu").find(text[at]) == std::string_view::npos ||
            (text[at] == 'u' && error == kParseErrorStringUnicodeEscapeInvalidHex))
            return SyntaxError{at - 1,
                               "a single backslash starts an escape in JSON, and this is not one",
                               "in a path, use forward slashes, or double each backslash"};
    }
    return SyntaxError{token, "this text has no closing quote on its line",
                       "end it with a straight double quote (\"), not a curly one"};
}

std::optional<SyntaxError> foreign_habit(std::string_view rest, std::size_t at) {
    if (starts_with_any(rest, {"\xEF\xBB\xBF", "\xFF\xFE", "\xFE\xFF"}))
        return SyntaxError{at, "a byte-order mark is not allowed here",
                           "save the file as UTF-8 without a BOM"};
    if (starts_with_any(rest, {"<<<<<<<", "=======", ">>>>>>>"}))
        return SyntaxError{at, "the file still has the marks of a merge conflict",
                           "keep one side and delete the marks"};
    if (starts_with_any(rest, {"//", "/*", "#"}))
        return SyntaxError{at, "JSON has no comments", "remove the comment"};
    if (starts_with_any(rest, {"“", "”", "„", "‘", "’", "«", "»"}))
        return SyntaxError{at, "this is a curly quote, as word processors type",
                           "use straight double quotes (\")"};
    if (rest.starts_with('\''))
        return SyntaxError{at, "JSON does not take single quotes", "use double quotes (\")"};
    if (starts_with_any(rest, {"\u00A0", "\u200B", "\u202F", "\u3000"}))
        return SyntaxError{at, "this is a no-break or invisible space, as pasted from a web page",
                           "use a plain space"};
    if (starts_with_any(rest, {"−", "–"}))
        return SyntaxError{at, "this is a dash, not a minus", "type - instead"};
    if (starts_with_any(rest, {"True", "False", "None", "TRUE", "FALSE"}))
        return SyntaxError{at, "JSON does not spell this word that way",
                           "write true, false or null, in lower case"};
    if (starts_with_any(rest, {"NaN", "nan", "Inf", "inf", "-Inf", "-inf"}))
        return SyntaxError{at, "JSON has no infinite or not-a-number values",
                           "write a finite number"};
    return std::nullopt;
}

} // namespace

SyntaxError explain_syntax_error(std::string_view text, std::size_t offset, std::size_t token,
                                 int error) {
    using namespace rapidjson;
    if (text::trim(text).empty()) return {0, "the file is empty", "it must hold at least {}"};
    if (auto found = inside_string(text, token, error)) return *found;
    const std::size_t at = std::min({offset, token, text.size()});
    const std::size_t last = at == 0 ? 0 : std::min(text.find_last_not_of(kBlanks, at - 1), at);
    if (at == text.size())
        return {last, "the file ends before its brackets are closed",
                "add the missing } or ], or restore the rest"};
    if (auto found = foreign_habit(text.substr(at), at)) return *found;

    const char here = text[at], before = last < at ? text[last] : '\0';
    if (before == ',' && (here == '}' || here == ']'))
        return {last, "JSON does not allow a trailing comma",
                fmt::format("remove the comma before '{}'", here)};
    if (before == ',' && is_digit(here) && last > 0 && is_digit(text[last - 1]) && last + 1 == at)
        return {last, "this number has a decimal comma",
                "write a decimal point instead, as in 0.5"};
    if (error == kParseErrorNumberTooBig)
        return {at, "this number is too large", "write a smaller one"};
    if (error == kParseErrorNumberMissFraction || error == kParseErrorNumberMissExponent ||
        here == '.' || here == '+' || (is_digit(here) && before == '0' && last + 1 == at))
        return {at, "JSON does not write a number this way", "write it like 0.5, 2 or -1e3"};
    if (error == kParseErrorDocumentRootNotSingular || error == kParseErrorNone)
        return {at, "there is more text after the document's last bracket",
                "look for one } too many, above"};
    if (error == kParseErrorObjectMissColon)
        return {at, "a colon is missing after the key", "write \"key\": value"};
    if (error == kParseErrorObjectMissCommaOrCurlyBracket ||
        error == kParseErrorArrayMissCommaOrSquareBracket) {
        if (here == '}' || here == ']')
            return {at, "this bracket closes nothing", "pair each { with } and [ with ]"};
        return {last, "a comma is missing after this value",
                "put a comma between one entry and the next"};
    }
    if (error == kParseErrorObjectMissName)
        return {at, "a key in double quotes belongs here", "write \"key\": value"};
    return {at, "a JSON value belongs here",
            "write a number, true, false, null, [...], {...} or text in double quotes"};
}

} // namespace levelcook
