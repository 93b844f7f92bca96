#pragma once

#include "validator/base/json.hpp"

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace levelcook {

/// The rules that bear on one value, with each `$ref` followed and each `allOf` opened.
class RuleSet {
public:
    /// Of the schema's own subject.
    explicit RuleSet(const Json& schema) : schema_(&schema) { add(schema, certain_); }

    [[nodiscard]] RuleSet of_member(std::string_view key) const;
    [[nodiscard]] RuleSet of_item(std::size_t index) const;

    /// Those that the value must meet.
    [[nodiscard]] const std::vector<const Json*>& certain() const { return certain_; }
    /// Those of `anyOf`, `oneOf`, `then` and `else`, of which it must meet only some.
    [[nodiscard]] const std::vector<const Json*>& possible() const { return possible_; }

    /// Whether any of either kind names that type.
    [[nodiscard]] bool may_be(std::string_view type) const;
    [[nodiscard]] std::vector<std::string> listed_keys() const;

private:
    RuleSet() = default;
    void add(const Json& rule, std::vector<const Json*>& list);
    template <class Step> [[nodiscard]] RuleSet step_into(Step step) const;

    const Json* schema_ = nullptr;
    std::vector<const Json*> certain_;
    std::vector<const Json*> possible_;
};

} // namespace levelcook
