#include "validator/json_schema/schema_soundness.hpp"

#include "validator/base/codes.hpp"
#include "validator/base/spelling.hpp"
#include "validator/base/wording.hpp"
#include "validator/json_schema/compiled_schema.hpp"
#include "validator/json_schema/schema_rule.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace levelcook {
namespace {

/// Rules that lead to one another without a step into the value. valijson recurses through them.
constexpr std::size_t kLongestChain = 100;

/// The rules that are tried on the very value that `rule` is.
std::vector<const Json*> rules_beside(const Json& rule, const Json& schema) {
    if (rule["$ref"].is_string()) return {&schema_rule::resolve(rule, schema)};

    std::vector<const Json*> rules{&rule["not"], &rule["if"], &rule["then"], &rule["else"]};
    for (const std::string_view keyword : {"allOf", "anyOf", "oneOf"}) {
        for (const Json& part : rule[keyword].items())
            rules.push_back(&part);
    }
    for (const Json& part : rule["dependencies"].members())
        rules.push_back(&part);
    return rules;
}

std::vector<const Json*> rules_within(const Json& rule) {
    std::vector<const Json*> rules;
    for (const std::string_view keyword :
         {"items", "additionalItems", "additionalProperties", "contains", "propertyNames"})
        rules.push_back(&rule[keyword]);
    for (const Json& item : rule["items"].items())
        rules.push_back(&item);
    for (const std::string_view keyword : {"properties", "patternProperties"}) {
        for (const Json& member : rule[keyword].members())
            rules.push_back(&member);
    }
    return rules;
}

/// Those that check something, and are long enough to tell a slip from another word.
constexpr std::array<std::string_view, 26> kKeywords{"additionalItems",
                                                     "additionalProperties",
                                                     "allOf",
                                                     "anyOf",
                                                     "const",
                                                     "contains",
                                                     "dependencies",
                                                     "enum",
                                                     "exclusiveMaximum",
                                                     "exclusiveMinimum",
                                                     "format",
                                                     "items",
                                                     "maximum",
                                                     "maxItems",
                                                     "maxLength",
                                                     "minimum",
                                                     "minItems",
                                                     "minLength",
                                                     "multipleOf",
                                                     "oneOf",
                                                     "pattern",
                                                     "patternProperties",
                                                     "properties",
                                                     "required",
                                                     "type",
                                                     "uniqueItems"};
constexpr std::array<std::string_view, 3> kOurFormats{"object-name", "level", "file"};

class Soundness {
public:
    Soundness(const JsonDocument& document, Diagnostics& out) : document_(document), out_(out) {}

    bool run() {
        for (waiting_ = {&document_.root()}; !waiting_.empty() && is_sound_;) {
            const Json* rule = waiting_.back();
            waiting_.pop_back();
            visit(*rule, 0);
        }
        return is_sound_;
    }

private:
    void refuse(const Json& where, const std::string& problem, std::string help) {
        is_sound_ = false;
        out_.add(Code::markup_schema, document_.at(where), "this schema cannot be used: " + problem,
                 std::move(help));
    }

    void visit(const Json& rule, std::size_t chain) {
        if (!rule.is_object() || done_.contains(&rule) || !is_sound_) return;
        if (chain > kLongestChain) {
            refuse(rule, "this rule leads back to itself",
                   "let a \"$ref\" lead back only from inside \"properties\" or \"items\"");
            return;
        }

        const Json& reference = rule["$ref"];
        if (reference.is_string() && !schema_rule::resolve(rule, document_.root())) {
            refuse(
                reference, quote(reference.string()) + " is nothing in this file",
                R"(keep a schema in one file, and refer to its parts like "#/definitions/name")");
            return;
        }
        if (rule["multipleOf"].is_number() && rule["multipleOf"].number() <= 0)
            refuse(rule["multipleOf"], R"("multipleOf" must be more than 0)",
                   "correct or remove it");
        for (const Json& member : rule.members())
            warn_of_slip(document_.at_key(member), member.key(), kKeywords);
        if (rule["format"].is_string())
            warn_of_slip(document_.at(rule["format"]), rule["format"].string(), kOurFormats);
        check_pattern(rule["pattern"], rule["pattern"].string());
        for (const Json& member : rule["patternProperties"].members())
            check_pattern(member, member.key());

        for (const Json* other : rules_beside(rule, document_.root()))
            visit(*other, chain + 1);
        done_.insert(&rule);
        for (const Json* inner : rules_within(rule))
            waiting_.push_back(inner);
    }

    /// JSON Schema passes over a word that it does not know, and the check is then lost.
    void warn_of_slip(const Location& where, std::string_view word,
                      std::span<const std::string_view> known) {
        if (std::ranges::find(known, word) != known.end()) return;
        for (const std::string_view meant : known) {
            if (edit_distance(word, meant, 1) > 1) continue;
            out_.add(Code::key_near_miss, where, quote(word) + " checks nothing in a schema",
                     did_you_mean(meant));
            return;
        }
    }

    void check_pattern(const Json& where, std::string_view pattern) {
        if (!pattern.empty() && !is_regular_expression(pattern))
            refuse(where, quote(pattern) + " is not a regular expression",
                   "write it as ECMAScript does");
    }

    const JsonDocument& document_;
    Diagnostics& out_;
    std::vector<const Json*> waiting_;
    std::set<const Json*> done_;
    bool is_sound_ = true;
};

} // namespace

bool check_soundness(const JsonDocument& schema, Diagnostics& out) {
    return Soundness(schema, out).run();
}

} // namespace levelcook
