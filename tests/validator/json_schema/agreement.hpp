#pragma once

// Holds a schema to the same verdicts as the code that reads its format.

#include "tests/validator/json_schema/mutations.hpp"
#include "validator/base/json.hpp"
#include "validator/json_schema/built_in.hpp"

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace support {

using JsonTest = std::function<bool(const levelcook::JsonDocument&)>;

enum class Verdict : std::uint8_t { accepted, refused };

/// A rule that JSON Schema cannot state. It is recognised without the code under test, and the
/// verdicts must differ exactly where a gap applies.
struct Gap {
    std::string name;
    /// Asked only of a document to which the schema gave `schema_verdict`.
    JsonTest applies;
    Verdict schema_verdict = Verdict::accepted;
};

class Agreement {
public:
    Agreement(levelcook::BuiltInSchema schema, JsonTest code_accepts, std::vector<Gap> gaps);

    /// Fails the test when the verdicts are not as the gaps predict. Returns the code's.
    Verdict compare(const std::string& json);
    void compare_all(const Texts& documents);
    /// The seed must be accepted, so that each mutant's verdict is that of its one change.
    void compare_mutants_of(const std::string& seed);
    void compare_random_mutants_of(const Texts& seeds, int count);

    /// That both accepted at least `least` documents, and both refused as many.
    void require_plenty(int least) const;
    /// That each gap was at some time the only reason for a difference, so that none is idle.
    void require_every_gap_met() const;

private:
    levelcook::BuiltInSchema schema_;
    JsonTest code_accepts_;
    std::vector<Gap> gaps_;
    std::map<Verdict, int> times_agreed_;
    std::map<std::string, int> times_only_gap_;
};

/// Every JSON file among the fixtures, and among the engine's samples when they lie beside the
/// checkout, in ../shared/samples/spark.
Texts json_samples();

// For gaps, by the C library.

/// Whether a number has a digit other than 0 before its exponent.
bool has_nonzero_digits(const std::string& number);
bool is_hexadecimal(const std::string& number);
float nearest_float(const std::string& number);
double nearest_double(const std::string& number);

/// Whether a key leads back to itself. A parent that is not a key ends a chain.
bool has_parent_cycle(const std::map<std::int64_t, std::int64_t>& parent_of);

} // namespace support
