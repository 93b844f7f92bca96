#include "tests/validator/json_schema/agreement.hpp"

#include "tests/support/numbers.hpp"
#include "tests/support/scratch.hpp"
#include "validator/json_schema/compiled_schema.hpp"

#include <levelpack/levelpack.hpp>

#include <catch2/catch.hpp>

#include <cstdlib>
#include <filesystem>
#include <set>
#include <utility>

namespace support {

using namespace levelcook;

Agreement::Agreement(BuiltInSchema schema, JsonTest code_accepts, std::vector<Gap> gaps)
    : schema_(schema), code_accepts_(std::move(code_accepts)), gaps_(std::move(gaps)) {}

Verdict Agreement::compare(const std::string& json) {
    INFO(json);
    const auto document = parse_json(json);
    REQUIRE(document != nullptr);

    const bool schema_accepts = CompiledSchema::of(schema_).accepts(document->root());
    const bool code_accepts = code_accepts_(*document);
    const Verdict schema_verdict = schema_accepts ? Verdict::accepted : Verdict::refused;

    Texts gaps_met;
    for (const Gap& gap : gaps_) {
        if (gap.schema_verdict != schema_verdict) continue;
        if (gap.applies(*document)) gaps_met.push_back(gap.name);
    }

    CAPTURE(schema_accepts, code_accepts, gaps_met);
    const bool agree = code_accepts == schema_accepts;
    REQUIRE(agree == gaps_met.empty());

    if (agree) ++times_agreed_[schema_verdict];
    if (gaps_met.size() == 1) ++times_only_gap_[gaps_met.front()];
    return code_accepts ? Verdict::accepted : Verdict::refused;
}

void Agreement::compare_all(const Texts& documents) {
    for (const std::string& json : documents)
        compare(json);
}

void Agreement::compare_mutants_of(const std::string& seed) {
    REQUIRE(compare(seed) == Verdict::accepted);
    const auto document = parse_json(seed);
    compare_all(shape_mutants(*document));
    compare_all(value_mutants(*document));
}

void Agreement::compare_random_mutants_of(const Texts& seeds, int count) {
    REQUIRE_FALSE(seeds.empty());
    Random random(1);
    for (int i = 0; i < count; ++i) {
        const std::string& seed = seeds[static_cast<std::size_t>(i) % seeds.size()];
        compare(random_mutant(seed, random));
    }
}

void Agreement::require_plenty(int least) const {
    REQUIRE(times_agreed_.size() == 2);
    CHECK(times_agreed_.at(Verdict::accepted) >= least);
    CHECK(times_agreed_.at(Verdict::refused) >= least);
}

void Agreement::require_every_gap_met() const {
    for (const Gap& gap : gaps_) {
        CAPTURE(gap.name);
        CHECK(times_only_gap_.contains(gap.name));
    }
}

Texts json_samples() {
    std::set<std::filesystem::path> files; // in order, so that a seed gives the same mutants
    for (const auto& folder : {fixture(""), fixture("../../shared/samples/spark")}) {
        if (!std::filesystem::is_directory(folder)) continue;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
            const std::filesystem::path extension = entry.path().extension();
            if (extension == ".json" || extension == ".sparkscene") files.insert(entry.path());
        }
    }

    Texts samples;
    for (const std::filesystem::path& file : files)
        samples.push_back(read_file(file));
    return samples;
}

bool is_hexadecimal(const std::string& number) {
    return number.find_first_of("xX") != std::string::npos;
}

bool has_nonzero_digits(const std::string& number) {
    const std::size_t exponent = number.find_first_of(is_hexadecimal(number) ? "pP" : "eE");
    return number.find_first_of("123456789abcdefABCDEF") < exponent;
}

float nearest_float(const std::string& number) { return std::strtof(number.c_str(), nullptr); }

double nearest_double(const std::string& number) { return std::strtod(number.c_str(), nullptr); }

bool has_parent_cycle(const std::map<std::int64_t, std::int64_t>& parent_of) {
    for (const auto& [child, parent] : parent_of) {
        std::int64_t ancestor = parent;
        for (std::size_t step = 0; step < parent_of.size(); ++step) {
            if (ancestor == child) return true;
            if (!parent_of.contains(ancestor)) break;
            ancestor = parent_of.at(ancestor);
        }
    }
    return false;
}

} // namespace support
