#include "validator/json_schema/compiled_schema.hpp"

#include "validator/base/diagnostics.hpp"

#include <valijson/adapters/rapidjson_adapter.hpp>
#include <valijson/schema.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

#include <array>
#include <cassert>
#include <mutex>
#include <regex>
#include <stdexcept>
#include <utility>

namespace levelcook {
namespace {

using valijson::adapters::RapidJsonAdapter;
using RapidJsonMemory = rapidjson::Document::AllocatorType;

rapidjson::Value::StringRefType borrow_text(std::string_view text) {
    const char* start = text.empty() ? "" : text.data(); // RapidJSON takes no null pointer
    return {start, static_cast<rapidjson::SizeType>(text.size())};
}

/// valijson reads RapidJSON's values and not ours. The copy borrows its texts from `from`.
void copy_to_rapidjson(const Json& from, rapidjson::Value& to, RapidJsonMemory& memory) {
    if (from.is_whole()) {
        to.SetInt64(from.integer()); // draft 7 counts 1.0 as an integer, and valijson does not
    } else if (from.is_number()) {
        to.SetDouble(from.number());
    } else if (from.is_string()) {
        to.SetString(borrow_text(from.string()));
    } else if (from.kind() == Json::Kind::boolean) {
        to.SetBool(from.flag());
    } else if (from.is_array()) {
        to.SetArray();
        for (const Json& item : from.items()) {
            rapidjson::Value copy;
            copy_to_rapidjson(item, copy, memory);
            to.PushBack(copy, memory);
        }
    } else if (from.is_object()) {
        to.SetObject();
        for (const Json& member : from.members()) {
            rapidjson::Value copy;
            copy_to_rapidjson(member, copy, memory);
            to.AddMember(borrow_text(member.key()), copy, memory);
        }
    }
}

// A validator caches the patterns that it has compiled, and takes no lock to do so. One for each
// thread would not help, since libstdc++'s regex fills a table that all threads share.
std::mutex one_regex_at_a_time;

/// Without `results`, valijson stops at the first fault.
bool run_valijson(const valijson::Schema& constraints, const Json& value,
                  valijson::ValidationResults* results) {
    static valijson::Validator validator;
    const std::scoped_lock lock(one_regex_at_a_time);

    rapidjson::Document subject;
    copy_to_rapidjson(value, subject, subject.GetAllocator());
    return validator.validate(constraints, RapidJsonAdapter(subject), results);
}

/// valijson's context is "<root>", then each step in square brackets.
JsonPath path_from_context(const std::vector<std::string>& context) {
    JsonPath path;
    for (std::size_t i = 1; i < context.size(); ++i) {
        const std::string& step = context[i];
        assert(step.starts_with('[') && step.ends_with(']'));
        path.push_back(step.substr(1, step.size() - 2));
    }
    return path;
}

} // namespace

const CompiledSchema& CompiledSchema::of(BuiltInSchema schema) {
    static std::mutex mutex;
    static std::array<std::unique_ptr<const CompiledSchema>, kBuiltInSchemas.size()> built;

    const std::scoped_lock lock(mutex);
    std::unique_ptr<const CompiledSchema>& slot = built.at(static_cast<std::size_t>(schema));
    if (!slot) {
        Diagnostics faults;
        auto document =
            JsonDocument::parse({std::string(name_of(schema)), text_of(schema)}, faults);
        if (!document) throw std::logic_error("a built-in schema is not JSON");
        slot = std::make_unique<const CompiledSchema>(std::move(document));
    }
    return *slot;
}

CompiledSchema::CompiledSchema(std::unique_ptr<JsonDocument> document)
    : document_(std::move(document)), constraints_(std::make_unique<valijson::Schema>()) {
    // valijson keeps its own copy of whatever it needs from `source`.
    rapidjson::Document source;
    copy_to_rapidjson(rules(), source, source.GetAllocator());
    valijson::SchemaParser parser(valijson::SchemaParser::kDraft7);
    parser.populateSchema(RapidJsonAdapter(source), *constraints_);
}

CompiledSchema::~CompiledSchema() = default;

bool is_regular_expression(std::string_view pattern) {
    const std::scoped_lock lock(one_regex_at_a_time);
    try {
        [[maybe_unused]] const std::regex compiled{std::string(pattern)};
        return true;
    } catch (const std::regex_error&) {
        return false;
    }
}

bool CompiledSchema::accepts(const Json& value) const {
    return run_valijson(*constraints_, value, nullptr);
}

std::set<JsonPath> CompiledSchema::find_faults(const Json& value) const {
    valijson::ValidationResults results;
    if (run_valijson(*constraints_, value, &results)) return {};

    std::set<JsonPath> faults;
    faults.emplace(); // the root, since valijson refuses some values without naming them
    for (const valijson::ValidationResults::Error& error : results)
        faults.insert(path_from_context(error.context));
    return faults;
}

} // namespace levelcook
