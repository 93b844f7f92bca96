#pragma once

// The only door to valijson, whose headers are slow to compile.

#include "validator/base/json.hpp"
#include "validator/json_schema/built_in.hpp"

#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace valijson {
class Schema;
}

namespace levelcook {

/// The steps from the root to a value: keys, and indices as digits.
using JsonPath = std::vector<std::string>;

/// A schema, ready to judge with. Safe to use from many threads at once.
class CompiledSchema {
public:
    /// Builds it on the first call, and keeps it until the process ends.
    static const CompiledSchema& of(BuiltInSchema schema);

    /// Throws `std::runtime_error` for a schema that valijson cannot use.
    explicit CompiledSchema(std::unique_ptr<JsonDocument> document);
    CompiledSchema(const CompiledSchema&) = delete;
    CompiledSchema& operator=(const CompiledSchema&) = delete;
    ~CompiledSchema();

    /// The schema as it is written.
    [[nodiscard]] const Json& rules() const { return document_->root(); }

    [[nodiscard]] bool accepts(const Json& value) const;
    /// The values that valijson objects to, with those that hold them. Empty when it accepts.
    [[nodiscard]] std::set<JsonPath> find_faults(const Json& value) const;

private:
    std::unique_ptr<JsonDocument> document_;
    std::unique_ptr<valijson::Schema> constraints_;
};

/// Whether valijson can take it as a `pattern`.
bool is_regular_expression(std::string_view pattern);

} // namespace levelcook
