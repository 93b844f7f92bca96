#include "validator/base/json_syntax_errors.hpp"

#include "runtime-loader/format/text.hpp"

#include <fmt/format.h>
#include <rapidjson/error/error.h>

#include <algorithm>
#include <cctype>
#include <initializer_list>
#include <optional>

namespace levelcook {

namespace {

constexpr std::string_view kBlanks = " \t\r\n";

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> starts) {
    return std::ranges::any_of(starts,
                               [&](std::string_view start) { return text.starts_with(start); });
}

bool is_about_a_string(int error) {
    return error >= rapidjson::kParseErrorStringUnicodeEscapeInvalidHex &&
           error <= rapidjson::kParseErrorStringInvalidEncoding;
}

/// For the backslash at `at`, which `letter` follows.
std::optional<SyntaxError> bad_escape(std::size_t at, char letter, int error) {
    constexpr std::string_view kEscapes = "\"\\/bfnrtu";
    if (letter == 'u' && error == rapidjson::kParseErrorStringUnicodeSurrogateInvalid)
        return SyntaxError{at, "this text has half of a \\u surrogate pair",
                           "write the character itself"};

    const bool has_bad_digits =
        letter == 'u' && error == rapidjson::kParseErrorStringUnicodeEscapeInvalidHex;
    if (kEscapes.find(letter) != std::string_view::npos && !has_bad_digits) return std::nullopt;
    return SyntaxError{at, "a single backslash starts an escape in JSON, and this is not one",
                       "in a path, use forward slashes, or double each backslash"};
}

SyntaxError bad_string(std::string_view text, std::size_t opening_quote, int error) {
    for (std::size_t at = opening_quote + 1; at < text.size(); ++at) {
        const char letter = text[at];
        if (letter == '"' || letter == '\n' || letter == '\r') break;
        if (static_cast<unsigned char>(letter) < ' ')
            return {at, "this text holds a tab or another control character",
                    "remove it, or write \\t"};
        if (letter != '\\' || at + 1 == text.size()) continue;
        if (auto found = bad_escape(at, text[at + 1], error)) return *found;
        ++at;
    }
    return {opening_quote, "this text has no closing quote on its line",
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

/// Where a parse stopped, and the last thing before that which is not blank.
struct Stop {
    std::size_t at = 0;
    char here = 0;
    std::size_t last = 0;
    char before = 0;

    [[nodiscard]] bool follows_directly(char letter) const {
        return before == letter && last + 1 == at;
    }
    [[nodiscard]] bool is_at_closing_bracket() const { return here == '}' || here == ']'; }
};

std::optional<SyntaxError> bad_number(std::string_view text, const Stop& stop, int error) {
    const bool is_between_digits =
        is_digit(stop.here) && stop.last > 0 && is_digit(text[stop.last - 1]);
    if (stop.follows_directly(',') && is_between_digits)
        return SyntaxError{stop.last, "this number has a decimal comma",
                           "write a decimal point instead, as in 0.5"};
    if (error == rapidjson::kParseErrorNumberTooBig)
        return SyntaxError{stop.at, "this number is too large", "write a smaller one"};

    const bool ends_early = error == rapidjson::kParseErrorNumberMissFraction ||
                            error == rapidjson::kParseErrorNumberMissExponent;
    const bool starts_oddly = stop.here == '.' || stop.here == '+';
    const bool has_leading_zero = is_digit(stop.here) && stop.follows_directly('0');
    if (ends_early || starts_oddly || has_leading_zero)
        return SyntaxError{stop.at, "JSON does not write a number this way",
                           "write it like 0.5, 2 or -1e3"};
    return std::nullopt;
}

SyntaxError bad_structure(const Stop& stop, int error) {
    switch (error) {
    case rapidjson::kParseErrorNone: // it stopped at a zero byte
    case rapidjson::kParseErrorDocumentRootNotSingular:
        return {stop.at, "there is more text after the document's last bracket",
                "look for one } too many, above"};
    case rapidjson::kParseErrorObjectMissColon:
        return {stop.at, "a colon is missing after the key", "write \"key\": value"};
    case rapidjson::kParseErrorObjectMissCommaOrCurlyBracket:
    case rapidjson::kParseErrorArrayMissCommaOrSquareBracket:
        if (stop.is_at_closing_bracket())
            return {stop.at, "this bracket closes nothing", "pair each { with } and [ with ]"};
        return {stop.last, "a comma is missing after this value",
                "put a comma between one entry and the next"};
    case rapidjson::kParseErrorObjectMissName:
        return {stop.at, "a key in double quotes belongs here", "write \"key\": value"};
    default:
        return {stop.at, "a JSON value belongs here",
                "write a number, true, false, null, [...], {...} or text in double quotes"};
    }
}

} // namespace

SyntaxError explain_syntax_error(std::string_view text, std::size_t offset, std::size_t token,
                                 int error) {
    if (levelpack::text::trim(text).empty())
        return {0, "the file is empty", "it must hold at least {}"};
    if (token < text.size() && text[token] == '"' && is_about_a_string(error))
        return bad_string(text, token, error);

    const std::size_t at = std::min({offset, token, text.size()});
    const std::size_t last = std::min(text.substr(0, at).find_last_not_of(kBlanks), at);
    if (at == text.size()) {
        return {last, "the file ends before its brackets are closed",
                "add the missing } or ], or restore the rest"};
    }
    if (auto found = foreign_habit(text.substr(at), at)) return *found;

    const Stop stop{
        .at = at, .here = text[at], .last = last, .before = last < at ? text[last] : '\0'};
    if (stop.before == ',' && stop.is_at_closing_bracket()) {
        return {last, "JSON does not allow a trailing comma",
                fmt::format("remove the comma before '{}'", stop.here)};
    }
    if (auto found = bad_number(text, stop, error)) return *found;
    return bad_structure(stop, error);
}

} // namespace levelcook
