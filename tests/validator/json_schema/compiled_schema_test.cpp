#include "tests/support/scratch.hpp"
#include "tests/validator/json_schema/mutations.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/json_schema/compiled_schema.hpp"
#include "validator/json_schema/schema.hpp"

#include <levelpack/levelpack.hpp>

#include <catch2/catch.hpp>

#include <future>

namespace support {
namespace {

using namespace levelcook;

/// What each of the built-in schemas says of the text. Only the scene schemas have patterns.
Texts findings_of_every_schema(const std::string& json) {
    const auto document = parse_json(json);
    Texts lines;
    for (const BuiltInSchema schema : kBuiltInSchemas) {
        Diagnostics out;
        check_schema(*document, schema, out);
        for (const Diagnostic& finding : out.sorted())
            lines.push_back(render_line(finding));
    }
    return lines;
}

TEST_CASE("a schema is built once", "[schema]") {
    for (const BuiltInSchema schema : kBuiltInSchemas) {
        const CompiledSchema& first = CompiledSchema::of(schema);
        const CompiledSchema& second = CompiledSchema::of(schema);
        CHECK(&first == &second);
    }
}

TEST_CASE("threads that check at once get the same findings", "[schema][threads]") {
    const std::string scene = read_file(fixture("spark/Startup.sparkscene"));
    std::vector<std::future<Texts>> results(8);
    for (std::future<Texts>& result : results)
        result = std::async(std::launch::async, findings_of_every_schema, scene);

    const Texts expected = findings_of_every_schema(scene);
    REQUIRE_FALSE(expected.empty());
    for (std::future<Texts>& result : results)
        CHECK(result.get() == expected);
}

} // namespace
} // namespace support
