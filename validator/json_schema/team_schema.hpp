#pragma once

// A JSON Schema (draft 7) that a team wrote for the keys of its own objects. valijson is the judge,
// and the words are ours.

#include "validator/base/data.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/json.hpp"
#include "validator/base/text_file.hpp"

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace levelcook {

class CompiledSchema;

struct KeyFault {
    std::string key;     ///< The object's key that it is in; empty for the object as a whole.
    std::string problem; ///< Follows the object's name.
    std::string help;
    bool is_refused = true; ///< False for a likely slip that the schema lets through.
    std::optional<std::string> meant_key{}; ///< Where `key` itself is misspelt.
};

struct ReferenceFault {
    std::string problem; ///< Follows "..., which".
    std::string help;
};

/// Asked of each text whose rule has a `format`.
using ReferenceCheck =
    std::function<std::optional<ReferenceFault>(std::string_view format, std::string_view text)>;

class TeamSchema {
public:
    /// Null after a report.
    static std::unique_ptr<TeamSchema> load(TextFile file, Diagnostics& out);
    explicit TeamSchema(std::unique_ptr<CompiledSchema> compiled);
    ~TeamSchema();

    [[nodiscard]] bool lists(std::string_view key) const;

    /// A value is taken as the type that its rule asks for, where the source has no such type: 1 as
    /// true, a pointer to an object as its name, and with `holds_only_text` "5" as 5.
    [[nodiscard]] std::vector<KeyFault> check(Data keys, bool holds_only_text,
                                              const ReferenceCheck& references,
                                              Diagnostics& out) const;

private:
    std::unique_ptr<CompiledSchema> compiled_;
};

} // namespace levelcook
