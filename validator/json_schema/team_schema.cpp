#include "validator/json_schema/team_schema.hpp"

#include "validator/base/codes.hpp"
#include "validator/base/spelling.hpp"
#include "validator/base/wording.hpp"
#include "validator/json_schema/coercion.hpp"
#include "validator/json_schema/compiled_schema.hpp"
#include "validator/json_schema/rule_set.hpp"
#include "validator/json_schema/schema_rule.hpp"
#include "validator/json_schema/schema_soundness.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <stdexcept>
#include <utility>

namespace levelcook {
namespace {

bool says_what_it_wants(const Json* rule) {
    return (*rule)["type"] || (*rule)["enum"] || (*rule)["const"];
}

/// Walks an object's keys beside the schema. A `name` is a value's path as a message shows it.
class KeysExplainer {
public:
    KeysExplainer(const CompiledSchema& schema, const JsonDocument& keys,
                  const ReferenceCheck& references, Diagnostics& out)
        : refused_(schema.find_faults(keys.root())), references_(references), out_(out) {
        visit(keys.root(), RuleSet(schema.rules()), "");
    }

    std::vector<KeyFault> faults;

private:
    void add(std::string_view key, std::string problem, std::string help, bool is_refused = true) {
        faults.push_back({path_.empty() ? std::string(key) : path_.front(), std::move(problem),
                          std::move(help), is_refused});
        if (is_refused) ++explained_;
    }

    void visit(const Json& value, const RuleSet& rules, const std::string& name) {
        const std::size_t explained_before = explained_;
        const bool is_refused = refused_.contains(path_);
        const auto has_its_type = [&](const Json* rule) {
            return schema_rule::allows_type_of(*rule, value);
        };
        if (std::ranges::all_of(rules.certain(), has_its_type)) {
            if (value.is_object()) check_keys(value, rules, name, is_refused);
            visit_children(value, rules, name);
        }

        if (is_refused && explained_ == explained_before) {
            report_value(value, rules, name);
        } else if (value.is_string()) {
            check_reference(value, rules, name);
        }
    }

    void visit_children(const Json& value, const RuleSet& rules, const std::string& name) {
        for (const Json& member : value.members()) {
            path_.emplace_back(member.key());
            visit(member, rules.of_member(member.key()),
                  name.empty() ? path_.back() : name + "." + path_.back());
            path_.pop_back();
        }
        for (std::size_t index = 0; index < value.items().size(); ++index) {
            path_.push_back(std::to_string(index));
            visit(value.items()[index], rules.of_item(index), fmt::format("{}[{}]", name, index));
            path_.pop_back();
        }
    }

    void check_keys(const Json& object, const RuleSet& rules, const std::string& name,
                    bool is_refused) {
        const std::string within = name.empty() ? "" : " in " + name;
        const std::vector<std::string> listed = rules.listed_keys();
        const auto closes = [](const Json* rule) {
            return !(*rule)["additionalProperties"].flag(true) && !(*rule)["patternProperties"];
        };
        const bool is_closed = is_refused && std::ranges::any_of(rules.certain(), closes);

        std::set<std::string> missing;
        for (const Json* rule : rules.certain()) {
            for (const Json& key : (*rule)["required"].items())
                if (!object[key.string()]) missing.emplace(key.string());
        }

        for (const Json& member : object.members()) {
            if (std::ranges::find(listed, member.key()) != listed.end()) continue;
            std::optional<std::string> meant = out_.closest(member.key(), listed);
            if (!meant) meant = out_.closest(member.key(), missing);
            if (meant && object[*meant]) meant.reset();

            const bool stands_for_missing = meant && missing.erase(*meant) > 0;
            const bool is_a_slip = meant && edit_distance(member.key(), *meant, 1) <= 1;
            if (!is_closed && !stands_for_missing && !is_a_slip) continue;
            add(member.key(), fmt::format("has the unknown key {}{}", quote(member.key()), within),
                meant ? did_you_mean(*meant)
                      : "its keys may be " + quote_list(listed, listed.size(), "or"),
                is_closed || stands_for_missing);
            if (path_.empty()) faults.back().meant_key = meant;
        }
        for (const std::string& key : missing) {
            const RuleSet its_rules = rules.of_member(key);
            const std::string wanted = expectation_of(its_rules);
            add("", fmt::format("has no {}{}", quote(key), within),
                wanted.empty() ? "add it" : "add it, as " + wanted);
        }
    }

    /// Empty when the rules are past telling in a few words.
    static std::string expectation_of(const RuleSet& rules) {
        const bool is_certain = std::ranges::any_of(rules.certain(), says_what_it_wants);
        std::string words;
        for (const Json* rule : is_certain ? rules.certain() : rules.possible()) {
            if (!says_what_it_wants(rule)) continue;
            if (!words.empty()) words += is_certain ? "; and " : "; or ";
            words += schema_rule::expectation(*rule);
        }
        return words;
    }

    void report_value(const Json& value, const RuleSet& rules, const std::string& name) {
        if (name.empty()) {
            add("", "has keys that do not go together",
                "compare them with the schema's rules for the whole object");
            return;
        }

        const std::string found =
            fmt::format("has {} set to {}", name, Data::from(value).describe());
        const std::string wanted = expectation_of(rules);
        if (wanted.empty() || (value.is_object() && rules.may_be("object"))) {
            add("", found + ", which is not allowed", "compare it with the schema");
            return;
        }

        std::vector<std::string> choices;
        for (const Json* rule : rules.certain()) {
            for (std::string& choice : schema_rule::choices(*rule))
                choices.push_back(std::move(choice));
        }
        std::string help = "change it, or the schema";
        if (value.is_string()) help = out_.suggest(value.string(), choices, help);
        add("", found + ", but it must be " + wanted, help);
    }

    /// Among a choice of rules, one that takes text without a format lets any text pass.
    void check_reference(const Json& value, const RuleSet& rules, const std::string& name) {
        std::optional<ReferenceFault> fault;
        for (const Json* rule : rules.possible()) {
            const std::vector<std::string> choices = schema_rule::choices(*rule);
            if (std::ranges::find(choices, value.string()) != choices.end()) {
                fault.reset();
                break;
            }
            if (!choices.empty()) continue;
            if (!schema_rule::names_type(*rule, "string") && !(*rule)["format"]) continue;
            fault = references_((*rule)["format"].string(), value.string());
            if (!fault) break;
        }
        for (const Json* rule : rules.certain())
            if (!fault) fault = references_((*rule)["format"].string(), value.string());

        if (fault)
            add("",
                fmt::format("has {} set to {}, which {}", name, quote(value.string()),
                            fault->problem),
                fault->help);
    }

    std::set<JsonPath> refused_;
    const ReferenceCheck& references_;
    Diagnostics& out_;
    JsonPath path_; ///< Of the value in hand.
    std::size_t explained_ = 0;
};

} // namespace

TeamSchema::TeamSchema(std::unique_ptr<CompiledSchema> compiled) : compiled_(std::move(compiled)) {}
TeamSchema::~TeamSchema() = default;

std::unique_ptr<TeamSchema> TeamSchema::load(TextFile file, Diagnostics& out) {
    const Location whole = file.whole();
    std::unique_ptr<JsonDocument> document = JsonDocument::parse(std::move(file), out);
    if (!document || !check_soundness(*document, out)) return nullptr;

    try {
        return std::make_unique<TeamSchema>(std::make_unique<CompiledSchema>(std::move(document)));
    } catch (const std::runtime_error& fault) {
        out.add(Code::markup_schema, whole,
                fmt::format("this schema cannot be used: {}", fault.what()),
                "write it in JSON Schema, draft 7");
        return nullptr;
    }
}

bool TeamSchema::lists(std::string_view key) const {
    const std::vector<std::string> listed = RuleSet(compiled_->rules()).listed_keys();
    return std::ranges::find(listed, key) != listed.end() ||
           schema_rule::requires_key(compiled_->rules(), key);
}

std::vector<KeyFault> TeamSchema::check(Data keys, bool holds_only_text,
                                        const ReferenceCheck& references, Diagnostics& out) const {
    coerce(keys, RuleSet(compiled_->rules()), holds_only_text);

    Diagnostics ignored;
    const auto document =
        JsonDocument::parse({"", as_json(keys)}, ignored, {.on_duplicate = std::nullopt});
    if (!document) return {{"", "has keys that cannot be read", "nest them less deeply"}};
    return KeysExplainer(*compiled_, *document, references, out).faults;
}

} // namespace levelcook
