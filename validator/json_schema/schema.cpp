#include "validator/json_schema/schema.hpp"

#include "runtime-loader/format/text.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/json.hpp"
#include "validator/base/spelling.hpp"
#include "validator/base/wording.hpp"
#include "validator/json_schema/built_in.hpp"
#include "validator/json_schema/compiled_schema.hpp"
#include "validator/json_schema/schema_rule.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

/// Stricter than a suggestion is: an open object may well hold a key of the game's own.
bool is_slip_for(std::string_view written, std::string_view key) {
    constexpr std::size_t kLongKey = 8; // letters; from here two edits seldom make another word
    const std::size_t most_edits = key.size() < kLongKey ? 1 : 2;
    return edit_distance(written, key, most_edits) <= most_edits;
}

bool is_quoted_scalar(const Json& value) {
    const std::string_view content = value.string();
    return text::parse_float(content) || content == "true" || content == "false";
}

/// A vector like [0,5, 1, 2] reads as too many numbers.
bool may_have_decimal_commas(const Json& value) {
    constexpr std::size_t kVectorSize = 3;
    const std::span<const Json> items = value.items();
    return items.size() > kVectorSize && std::ranges::all_of(items, &Json::is_number);
}

/// Walks the document beside the schema, and puts valijson's findings into words. Each `name` is
/// a value's path as a message shows it, such as `spawns[2].position`, and is empty for the root.
class Explainer {
public:
    Explainer(const JsonDocument& document, const CompiledSchema& schema, Diagnostics& out)
        : document_(document), schema_(schema.rules()), out_(out),
          faults_(schema.find_faults(document.root())) {}

    void run() {
        visit(document_.root(), schema_, "");
        if (!faults_.empty() && !explained_) {
            out_.add(Code::invalid_value, document_.file().whole(),
                     "the file does not match its schema");
        }
    }

private:
    void visit(const Json& value, const Json& written_rule, const std::string& name) {
        const Json& rule = schema_rule::resolve(written_rule, schema_);
        if (!rule.is_object()) return;

        const bool has_fault = faults_.contains(path_);
        const bool has_right_shape =
            schema_rule::allows_type_of(rule, value) && schema_rule::allows_length_of(rule, value);
        if (has_right_shape && value.is_object()) {
            visit_members(value, rule, name); // even without a fault, to find near misses
        } else if (has_fault && has_right_shape && value.is_array()) {
            visit_items(value, rule, name);
        } else if (has_fault) {
            report_value(value, rule, name);
        }
    }

    void visit_members(const Json& object, const Json& rule, const std::string& name) {
        for (const Json& key : rule["required"].items()) {
            if (!object[key.string()]) report_absent(object, key.string(), name);
        }

        for (const Json& member : object.members()) {
            const std::string key(member.key());
            const Json& own_rule = rule["properties"][key];
            if (!own_rule) check_unlisted_key(object, member, rule, name);

            const Json& member_rule = own_rule ? own_rule : rule["additionalProperties"];
            const std::string member_name = name.empty() ? key : fmt::format("{}.{}", name, key);
            descend(member, member_rule, key, member_name);
        }
    }

    void visit_items(const Json& array, const Json& rule, const std::string& name) {
        const std::span<const Json> items = array.items();
        for (std::size_t i = 0; i < items.size(); ++i)
            descend(items[i], rule["items"], std::to_string(i), fmt::format("{}[{}]", name, i));
    }

    void descend(const Json& value, const Json& rule, std::string step, const std::string& name) {
        path_.push_back(std::move(step));
        visit(value, rule, name);
        path_.pop_back();
    }

    void report_value(const Json& value, const Json& rule, const std::string& name) {
        const std::string subject = name.empty() ? "the document" : name;
        const std::string found = document_.describe(value);
        const std::string expected = schema_rule::expectation(rule);
        explain(Code::invalid_value, document_.at(value),
                fmt::format("{} is {}, but it must be {}", subject, found, expected),
                {help_for(value, rule)});
    }

    std::string help_for(const Json& value, const Json& rule) {
        std::string plain_help = "change it to " + schema_rule::expectation(rule);
        const std::vector<std::string> choices = schema_rule::choices(rule);
        if (value.is_string() && !choices.empty()) {
            return out_.suggest(value.string(), choices, plain_help);
        }
        if (!schema_rule::allows_type_of(rule, value) && is_quoted_scalar(value)) {
            return "remove the quotes";
        }
        if (may_have_decimal_commas(value)) {
            return "if a number has a decimal comma, write a point instead, as in 0.5";
        }
        if (const Json& advice = rule["x-help"]) return std::string(advice.string());
        return plain_help;
    }

    void report_absent(const Json& object, std::string_view key, const std::string& name) {
        const std::string message = fmt::format("{} has no \"{}\"", name, key);
        if (const auto misspelt = out_.closest(key, object.keys())) {
            const Location where = document_.at_key(object[*misspelt]);
            explain(Code::invalid_value, where, message, respelt(where, key));
        } else {
            explain(Code::invalid_value, document_.at_key(object), message, {"add it"});
        }
    }

    void check_unlisted_key(const Json& object, const Json& member, const Json& rule,
                            const std::string& name) {
        const std::string_view key = member.key();
        const std::vector<std::string> known = rule["properties"].keys();
        const std::optional<std::string> similar = out_.closest(key, known);
        const bool similar_is_absent = similar && !object[*similar];

        // `report_absent` has pointed at this key already.
        if (similar_is_absent && schema_rule::requires_key(rule, *similar)) return;

        const std::string place = name.empty() ? "at the top level" : "in " + name;
        const Location where = document_.at_key(member);
        const bool is_open = rule["additionalProperties"].flag(true);
        if (!is_open) {
            Advice advice{"the keys here are " + quote_list(known, known.size())};
            if (similar) advice = respelt(where, *similar);
            if (!similar_is_absent) advice.fix.reset();
            explain(Code::unknown_key, where, fmt::format("unknown key {} {}", quote(key), place),
                    advice);
        } else if (similar_is_absent && is_slip_for(key, *similar)) {
            out_.add(Code::key_near_miss, where,
                     fmt::format("the key {} {} has no effect on the cook", quote(key), place),
                     respelt(where, *similar));
        }
    }

    static Advice respelt(const Location& of_key, std::string_view meant) {
        return {did_you_mean(meant), respell_key(of_key, "", meant)};
    }

    void explain(Code code, Location where, std::string message, Advice advice) {
        explained_ = true;
        out_.add(code, std::move(where), std::move(message), std::move(advice));
    }

    const JsonDocument& document_;
    const Json& schema_;
    Diagnostics& out_;
    std::set<JsonPath> faults_;
    JsonPath path_; // of the value being visited
    bool explained_ = false;
};

} // namespace

void check_schema(const JsonDocument& document, BuiltInSchema schema, Diagnostics& out) {
    Explainer(document, CompiledSchema::of(schema), out).run();
}

} // namespace levelcook
