#include "validator/json_schema/schema.hpp"

#include "validator/json_schema/verdict.hpp"

#include <algorithm>

namespace levelcook {

using namespace levelpack;

namespace {

std::unique_ptr<JsonDocument> parse_schema(std::string_view schema) {
    Diagnostics faults;
    auto document = JsonDocument::parse({"schema", std::string(schema)}, faults);
    if (!document) throw std::logic_error("a built-in schema is not JSON");
    return document;
}

bool has_type(const Json& value, const Json& type) {
    if (type.is_array())
        return std::ranges::any_of(type.items(), [&](const Json& t) { return has_type(value, t); });
    const std::string_view name = type.string();
    return !type || (name == "object" && value.is_object()) ||
           (name == "array" && value.is_array()) || (name == "string" && value.is_string()) ||
           (name == "number" && value.is_number()) || (name == "integer" && value.is_whole()) ||
           (name == "boolean" && value.kind() == Json::Kind::boolean);
}

std::string expectation(const Json& rule) {
    if (const Json& words = rule["x-expected"]) return std::string(words.string());
    std::vector<std::string> choices;
    for (const Json& choice : rule["enum"].items())
        choices.emplace_back(choice.string());
    if (!choices.empty()) return quote_list(choices, choices.size(), "or");
    const std::string_view type = rule["type"].string();
    if (type == "object") return "an object, in { }";
    if (type == "array") return "a list, in [ ]";
    if (type == "boolean") return "true or false";
    if (type == "string")
        return rule["minLength"] ? "text in double quotes, and not empty" : "text in double quotes";
    std::string noun = type == "integer" ? "a whole number" : "a number";
    if (!rule["minimum"] || !rule["maximum"]) return noun;
    return fmt::format("{} from {} to {}", noun, rounded(rule["minimum"].number()),
                       rounded(rule["maximum"].number()));
}

/// Walks the document beside the schema, and puts valijson's findings into words.
class Explainer {
public:
    Explainer(const JsonDocument& document, const Json& schema, Diagnostics& out)
        : document_(document), schema_(schema),
          faults_(find_schema_faults(document.root(), schema)), out_(out) {}

    void run() {
        visit(document_.root(), schema_, "");
        if (!faults_.empty() && !explained_)
            out_.add(Code::invalid_value, document_.file().whole(),
                     "the file does not match its schema");
    }

private:
    void visit(const Json& value, const Json& written_rule, const std::string& name) {
        const std::string_view reference = written_rule["$ref"].string();
        const Json& rule =
            reference.empty() ? written_rule : schema_["definitions"][file_part(reference)];
        if (!rule.is_object()) return;
        if (!has_type(value, rule["type"]) || !has_size(value, rule) ||
            (!value.is_object() && !value.is_array() && faults_.contains(path_))) {
            if (faults_.contains(path_)) report_value(value, rule, name);
            return;
        }
        for (const Json& key : rule["required"].items())
            if (!value[key.string()]) report_absent(value, key.string(), name);
        for (const Json& member : value.members()) {
            const Json& known = rule["properties"][member.key()];
            if (!known) check_key(value, member, rule, name);
            descend(member, known ? known : rule["additionalProperties"], std::string(member.key()),
                    name.empty() ? std::string(member.key())
                                 : fmt::format("{}.{}", name, member.key()));
        }
        for (std::size_t i = 0; i < value.items().size() && faults_.contains(path_); ++i)
            descend(value.items()[i], rule["items"], std::to_string(i),
                    fmt::format("{}[{}]", name, i));
    }

    void descend(const Json& value, const Json& rule, std::string step, const std::string& name) {
        path_.push_back(std::move(step));
        visit(value, rule, name);
        path_.pop_back();
    }

    static std::string_view file_part(std::string_view reference) {
        return reference.substr(reference.rfind('/') + 1);
    }

    static bool has_size(const Json& value, const Json& rule) {
        const auto size = static_cast<double>(value.items().size());
        return !value.is_array() ||
               (size >= rule["minItems"].number(0) && size <= rule["maxItems"].number(INFINITY));
    }

    void report_value(const Json& value, const Json& rule, const std::string& name) {
        std::string help = "change it to " + expectation(rule);
        std::vector<std::string_view> choices;
        for (const Json& choice : rule["enum"].items())
            choices.push_back(choice.string());
        const std::string_view words = value.string();
        if (value.is_string() && !choices.empty())
            help = out_.suggest(words, choices, help);
        else if (!has_type(value, rule["type"]) &&
                 (text::parse_float(words) || words == "true" || words == "false"))
            help = "remove the quotes";
        else if (value.is_array() && value.items().size() > 3 &&
                 std::ranges::all_of(value.items(), &Json::is_number))
            help = "if a number has a decimal comma, write a point instead, as in 0.5";
        else if (const Json& advice = rule["x-help"])
            help = advice.string();
        explained_ = true;
        out_.add(Code::invalid_value, document_.at(value),
                 fmt::format("{} is {}, but it must be {}", name.empty() ? "the document" : name,
                             document_.describe(value), expectation(rule)),
                 help);
    }

    void report_absent(const Json& object, std::string_view key, const std::string& name) {
        const auto similar = out_.closest(key, object.keys());
        explained_ = true;
        out_.add(Code::invalid_value, document_.at_key(similar ? object[*similar] : object),
                 fmt::format("{} has no \"{}\"", name, key),
                 similar ? did_you_mean(key) : "add it");
    }

    void check_key(const Json& object, const Json& member, const Json& rule,
                   const std::string& name) {
        const std::vector<std::string> known = rule["properties"].keys();
        const auto similar = known.empty() ? std::nullopt : out_.closest(member.key(), known);
        const bool reported_as_absent =
            similar && !object[*similar] &&
            std::ranges::any_of(rule["required"].items(),
                                [&](const Json& key) { return key.string() == *similar; });
        if (reported_as_absent) return;
        const std::string place = name.empty() ? "at the top level" : "in " + name;
        if (!rule["additionalProperties"].flag(true)) {
            explained_ = true;
            out_.add(Code::unknown_key, document_.at_key(member),
                     fmt::format("unknown key {} {}", quote(member.key()), place),
                     similar ? did_you_mean(*similar)
                             : "the keys here are " + quote_list(known, known.size()));
        } else if (similar && !object[*similar] &&
                   edit_distance(member.key(), *similar, 2) <= (similar->size() < 8 ? 1U : 2U)) {
            out_.add(
                Code::key_near_miss, document_.at_key(member),
                fmt::format("the key {} {} has no effect on the cook", quote(member.key()), place),
                did_you_mean(*similar));
        }
    }

    const JsonDocument& document_;
    const Json& schema_;
    std::set<JsonPath> faults_;
    Diagnostics& out_;
    JsonPath path_;
    bool explained_ = false;
};

} // namespace

void check_schema(const JsonDocument& document, BuiltInSchema schema, Diagnostics& out) {
    const auto rules = parse_schema(text_of(schema));
    Explainer(document, rules->root(), out).run();
}

bool matches_schema(const Json& value, std::string_view schema) {
    return find_schema_faults(value, parse_schema(schema)->root()).empty();
}

} // namespace levelcook
