#include "validator/json_schema/schema_rule.hpp"

#include "validator/base/json.hpp"
#include "validator/base/wording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <iterator>

namespace levelcook::schema_rule {
namespace {

bool is_of_type(const Json& value, std::string_view type) {
    if (type == "object") return value.is_object();
    if (type == "array") return value.is_array();
    if (type == "string") return value.is_string();
    if (type == "number") return value.is_number();
    if (type == "integer") return value.is_whole();
    if (type == "boolean") return value.kind() == Json::Kind::boolean;
    return false;
}

std::string number_expectation(const Json& rule) {
    std::string noun = rule["type"].string() == "integer" ? "a whole number" : "a number";
    const Json& minimum = rule["minimum"];
    const Json& maximum = rule["maximum"];
    if (!minimum || !maximum) return noun;

    const std::string low = rounded(minimum.number());
    const std::string high = rounded(maximum.number());
    return fmt::format("{} from {} to {}", noun, low, high);
}

} // namespace

const Json& resolve(const Json& rule, const Json& schema) {
    constexpr std::string_view kPrefix = "#/definitions/";
    const std::string_view reference = rule["$ref"].string();
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): a rule lives in its schema
    if (reference.empty()) return rule;

    assert(reference.starts_with(kPrefix));
    return schema["definitions"][reference.substr(kPrefix.size())];
}

bool allows_type_of(const Json& rule, const Json& value) {
    const Json& type = rule["type"];
    if (!type) return true;
    if (!type.is_array()) return is_of_type(value, type.string());

    const auto fits = [&](const Json& choice) { return is_of_type(value, choice.string()); };
    return std::ranges::any_of(type.items(), fits);
}

bool allows_length_of(const Json& rule, const Json& value) {
    if (!value.is_array()) return true;
    const std::int64_t length = std::ssize(value.items());
    return length >= rule["minItems"].integer(0) && length <= rule["maxItems"].integer(INT64_MAX);
}

bool requires_key(const Json& rule, std::string_view key) {
    const auto is_key = [&](const Json& required) { return required.string() == key; };
    return std::ranges::any_of(rule["required"].items(), is_key);
}

std::vector<std::string> choices(const Json& rule) {
    std::vector<std::string> texts;
    for (const Json& choice : rule["enum"].items())
        texts.emplace_back(choice.string());
    return texts;
}

std::string expectation(const Json& rule) {
    if (const Json& words = rule["x-expected"]) return std::string(words.string());

    const std::vector<std::string> allowed = choices(rule);
    if (!allowed.empty()) return quote_list(allowed, allowed.size(), "or");

    const std::string_view type = rule["type"].string();
    if (type == "object") return "an object, in { }";
    if (type == "array") return "a list, in [ ]";
    if (type == "boolean") return "true or false";
    if (type == "string" && rule["minLength"]) return "text in double quotes, and not empty";
    if (type == "string") return "text in double quotes";
    return number_expectation(rule);
}

} // namespace levelcook::schema_rule
