#include "tests/validator/json_schema/mutations.hpp"

#include "runtime-loader/format/text.hpp"
#include "tests/support/numbers.hpp"
#include "validator/base/diagnostics.hpp"

#include <cassert>
#include <optional>
#include <span>
#include <utility>

namespace support {

using namespace levelcook;

namespace {

struct NewMember {
    std::string key;
    std::string value;
};

/// One change to one value.
struct JsonEdit {
    const Json* target = nullptr;
    int copies = 1; ///< 0 removes it, and 2 repeats it.
    std::optional<std::string> key{};
    std::optional<std::string> replacement{};
    std::optional<NewMember> added{}; ///< To an object, where it wins over one with its key.
};

std::span<const Json> children_of(const Json& value) {
    return value.is_array() ? value.items() : value.members();
}

std::string edited_text(const JsonDocument& document, const Json& value, const JsonEdit& edit) {
    const bool is_target = &value == edit.target;
    if (is_target && edit.replacement) return *edit.replacement;
    if (!value.is_array() && !value.is_object()) return std::string(document.source_of(value));

    std::string inside;
    const auto append = [&](std::string_view key, std::string_view content) {
        if (!inside.empty()) inside += ", ";
        if (value.is_object()) inside += json_string(key) + ": ";
        inside += content;
    };
    const JsonEdit no_edit;
    for (const Json& child : children_of(value)) {
        const JsonEdit& own = &child == edit.target ? edit : no_edit;
        const std::string key = own.key.value_or(std::string(child.key()));
        for (int copy = 0; copy < own.copies; ++copy)
            append(key, edited_text(document, child, edit));
    }
    if (is_target && edit.added) append(edit.added->key, edit.added->value);

    return value.is_object() ? "{" + inside + "}" : "[" + inside + "]";
}

void collect_values(const Json& value, std::vector<const Json*>& values) {
    values.push_back(&value);
    for (const Json& child : children_of(value))
        collect_values(child, values);
}

std::vector<const Json*> values_in(const JsonDocument& document) {
    std::vector<const Json*> values;
    collect_values(document.root(), values);
    return values;
}

std::vector<JsonEdit> shape_edits(const Json& value) {
    std::vector<JsonEdit> edits;
    edits.push_back({.target = &value, .copies = 0});
    if (value.key().empty()) {
        edits.push_back({.target = &value, .copies = 2});
    } else {
        edits.push_back({.target = &value, .key = std::string(value.key()) + "s"});
    }
    if (value.is_object()) edits.push_back({.target = &value, .added = {{"extra", R"("1")"}}});
    return edits;
}

std::vector<JsonEdit> value_edits(const Json& value) {
    std::vector<JsonEdit> edits;
    for (const std::string& replacement : assorted_values())
        edits.push_back({.target = &value, .replacement = replacement});
    if (!value.is_object()) return edits;

    for (const char* key : {"$schema", "version", "sceneVersion", "entities", "objects", "nodes",
                            "metadata", "properties", "type", "fields", "name", "mesh", ""}) {
        for (const char* content : {"1", R"("1")", "[]", "{}", "null"})
            edits.push_back({.target = &value, .added = {{key, content}}});
    }
    return edits;
}

Texts mutants_by(const JsonDocument& document, std::vector<JsonEdit> (*edits_of)(const Json&)) {
    Texts mutants;
    for (const Json* value : values_in(document)) {
        for (const JsonEdit& edit : edits_of(*value))
            mutants.push_back(edited_text(document, document.root(), edit));
    }
    return mutants;
}

template <class T> const T& pick_one(const std::vector<T>& choices, Random& random) {
    const int index = random.below(static_cast<int>(choices.size()));
    return choices[static_cast<std::size_t>(index)];
}

JsonEdit random_edit(const Json& value, Random& random) {
    const int kind = random.below(3);
    if (kind == 0) return pick_one(shape_edits(value), random);
    if (kind == 1) return pick_one(value_edits(value), random);

    const std::string& number = pick_one(number_spellings(), random);
    const bool can_stand_bare = value.is_number() && parse_json(number) != nullptr;
    return {.target = &value, .replacement = can_stand_bare ? number : json_string(number)};
}

Texts spell_numbers() {
    Texts magnitudes{
        // The limits of an int, of an id, and of a node's index.
        "999999999", "1999999999", "2000000000", "2147483646", "2147483647", "2147483648",
        "2147483649", "02147483647", "2147483650", "2147484000", "2150000000", "3000000000",
        "1048574", "1048575", "1048576", "2097151", "4293918719", "4294967294", "4294967295",
        "4294967296", "9223372036854775808", "18446744073709551616",
        // Those of a float. The third is 2^128 - 2^103, the first to round to infinity.
        "3.4028235e38", "3.4028236e38", "340282356779733661637539395458142568448",
        "340282356779733661637539395458142568447", "3.402823567797337e38", "1e-45", "1e-46",
        "0x1p127", "0x1p128", "0x1p-149",
        // Others that a designer might type.
        "1,5", "1f", "1 000", "1_000", "1.2.3", "0b1", "0x-1", "infinity", "١"};
    for (const char* mantissa : {"0", "1", "2", "007", "0.0", "1.0", "1.5", "1.", ".5", ".0", ".",
                                 "", "0x0", "0XaF.8", "0x.8", "0x", "inf", "nan"}) {
        for (const char* exponent :
             {"", "e0", "E+2", "e-2", "e", "e39", "e-50", "e-400", "p3", "P-200", "p200"})
            magnitudes.push_back(std::string(mantissa) + exponent);
    }

    Texts spellings{"--1", "++1", "+-1", "-+1", "- 1"};
    for (const std::string& magnitude : magnitudes) {
        for (const char* sign : {"", "-", "+"})
            spellings.push_back(sign + magnitude);
    }
    for (const std::string blank : {" ", "  ", "\t", "\r", "\n", "\v", "\f", "\u00A0"}) {
        for (const char* number : {"", "0", "-1", "0x0"}) {
            spellings.push_back(blank + number);
            spellings.push_back(number + blank);
        }
    }
    return spellings;
}

} // namespace

std::unique_ptr<JsonDocument> parse_json(std::string text) {
    Diagnostics ignored;
    return JsonDocument::parse({"scene.json", std::move(text)}, ignored, {.on_duplicate = {}});
}

std::string json_string(std::string_view content) {
    std::string quoted;
    levelpack::text::append_json_string(quoted, content);
    return quoted;
}

std::string json_text(const JsonDocument& document, const Json& value) {
    return edited_text(document, value, {});
}

std::string with_value(const JsonDocument& document, const Json& target,
                       std::string_view replacement) {
    const JsonEdit edit{.target = &target, .replacement = std::string(replacement)};
    return edited_text(document, document.root(), edit);
}

const Texts& assorted_values() {
    static const Texts values = [] {
        Texts all{"null", "true", "false", "0", "1", "2", "-1", "-2", "1.0", "0.5", "1e39"};
        for (const char* container :
             {"[]", "[1]", "[1, 2]", "[1, 2, 3]", "[1, 2, 3, 4]", R"(["1", "2", "3"])", "[[]]",
              "[{}]", "[null]", "{}", R"({"a": 1})", R"({"a": "b"})"})
            all.emplace_back(container);
        for (const char* content : {"",
                                    " ",
                                    "word",
                                    "default",
                                    "default\n",
                                    "true",
                                    "false",
                                    "yes",
                                    "no",
                                    "True",
                                    "0",
                                    "1",
                                    "-1",
                                    "0.5",
                                    "1,2",
                                    "1,2,3",
                                    "1 2 3",
                                    "1,2,3,",
                                    "1,2,3,4",
                                    "1,2,3,4,5",
                                    "Transform",
                                    "Camera",
                                    "SpawnPointComponent",
                                    "NameComponent",
                                    "TagComponent",
                                    "DirectionalLight"})
            all.push_back(json_string(content));
        all.emplace_back(R"("0\u0000")");
        return all;
    }();
    return values;
}

const Texts& number_spellings() {
    static const Texts spellings = spell_numbers();
    return spellings;
}

Texts shape_mutants(const JsonDocument& document) { return mutants_by(document, shape_edits); }

Texts value_mutants(const JsonDocument& document) { return mutants_by(document, value_edits); }

std::string random_mutant(std::string original, Random& random) {
    std::string mutant = std::move(original);
    const int changes = 1 + random.below(3);
    for (int change = 0; change < changes; ++change) {
        const auto document = parse_json(mutant);
        assert(document != nullptr);
        const Json* target = pick_one(values_in(*document), random);
        mutant = edited_text(*document, document->root(), random_edit(*target, random));
    }
    return mutant;
}

} // namespace support
