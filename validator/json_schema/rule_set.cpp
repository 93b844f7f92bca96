#include "validator/json_schema/rule_set.hpp"

#include "validator/json_schema/schema_rule.hpp"

#include <algorithm>

namespace levelcook {

void RuleSet::add(const Json& rule, std::vector<const Json*>& list) {
    if (!rule.is_object()) return;
    if (rule["$ref"].is_string()) {
        add(schema_rule::resolve(rule, *schema_), list);
        return;
    }
    if (std::ranges::find(list, &rule) != list.end()) return;

    list.push_back(&rule);
    for (const Json& part : rule["allOf"].items())
        add(part, list);
    for (const std::string_view keyword : {"anyOf", "oneOf"}) {
        for (const Json& choice : rule[keyword].items())
            add(choice, possible_);
    }
    add(rule["then"], possible_);
    add(rule["else"], possible_);
}

template <class Step> RuleSet RuleSet::step_into(Step step) const {
    RuleSet inner;
    inner.schema_ = schema_;
    for (const Json* rule : certain_)
        inner.add(*step(*rule), inner.certain_);
    for (const Json* rule : possible_)
        inner.add(*step(*rule), inner.possible_);
    return inner;
}

RuleSet RuleSet::of_member(std::string_view key) const {
    return step_into([&](const Json& rule) {
        const Json& listed = rule["properties"][key];
        return listed || rule["patternProperties"] ? &listed : &rule["additionalProperties"];
    });
}

RuleSet RuleSet::of_item(std::size_t index) const {
    return step_into([&](const Json& rule) {
        const Json& items = rule["items"];
        if (!items.is_array()) return &items;
        return index < items.items().size() ? &items.items()[index] : &rule["additionalItems"];
    });
}

bool RuleSet::may_be(std::string_view type) const {
    const auto names_it = [&](const Json* rule) { return schema_rule::names_type(*rule, type); };
    return std::ranges::any_of(certain_, names_it) || std::ranges::any_of(possible_, names_it);
}

std::vector<std::string> RuleSet::listed_keys() const {
    std::vector<std::string> keys;
    for (const std::vector<const Json*>* list : {&certain_, &possible_}) {
        for (const Json* rule : *list) {
            for (const Json& member : (*rule)["properties"].members())
                if (std::ranges::find(keys, member.key()) == keys.end())
                    keys.emplace_back(member.key());
        }
    }
    return keys;
}

} // namespace levelcook
