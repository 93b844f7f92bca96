#include "validator/json_schema/verdict.hpp"

#include <valijson/adapters/rapidjson_adapter.hpp>
#include <valijson/schema.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

namespace levelcook {

using namespace levelpack;

namespace {

rapidjson::Value::StringRefType view_of(std::string_view text) {
    return {text.empty() ? "" : text.data(), static_cast<rapidjson::SizeType>(text.size())};
}

void copy(const Json& from, rapidjson::Value& to, rapidjson::Document::AllocatorType& memory) {
    if (from.is_whole())
        to.SetInt64(from.integer()); // draft 7 counts 1.0 as an integer, and valijson does not
    else if (from.is_number())
        to.SetDouble(from.number());
    else if (from.is_string())
        to.SetString(view_of(from.string()));
    else if (from.kind() == Json::Kind::boolean)
        to.SetBool(from.flag());
    else if (from.is_array())
        to.SetArray();
    else if (from.is_object())
        to.SetObject();
    for (const Json& child : from.is_array() ? from.items() : from.members()) {
        rapidjson::Value value;
        copy(child, value, memory);
        if (from.is_array())
            to.PushBack(value, memory);
        else
            to.AddMember(view_of(child.key()), value, memory);
    }
}

} // namespace

std::set<JsonPath> find_schema_faults(const Json& value, const Json& schema) {
    using valijson::adapters::RapidJsonAdapter;
    rapidjson::Document rules, subject;
    copy(schema, rules, rules.GetAllocator());
    copy(value, subject, subject.GetAllocator());
    valijson::Schema parsed;
    valijson::SchemaParser(valijson::SchemaParser::kDraft7)
        .populateSchema(RapidJsonAdapter(rules), parsed);

    valijson::ValidationResults results;
    std::set<JsonPath> faults;
    if (valijson::Validator().validate(parsed, RapidJsonAdapter(subject), &results)) return faults;
    faults.emplace();
    for (const valijson::ValidationResults::Error& error : results) {
        JsonPath path; // valijson's is "<root>", then each step in square brackets
        for (std::size_t i = 1; i < error.context.size(); ++i)
            path.push_back(error.context[i].substr(1, error.context[i].size() - 2));
        faults.insert(std::move(path));
    }
    return faults;
}

} // namespace levelcook
