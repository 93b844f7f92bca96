#include "validator/base/json_writer.hpp"

#include "runtime-loader/format/text.hpp"
#include "validator/base/encodings.hpp"

#include <levelpack/value.hpp>

#include <rapidjson/prettywriter.h>

#include <algorithm>
#include <cassert>
#include <cmath>
#include <exception>

namespace levelcook {

using namespace levelpack;

/// RapidJSON's output stream. Its pretty writer breaks every line, so this joins those of the inner
/// levels again. A line break is always layout, since one in a string is escaped.
struct JsonWriter::State {
    using Ch = char;

    explicit State(std::size_t levels) : spread_levels(levels) { writer.SetIndent(' ', 2); }

    void Put(char letter) {
        if (letter == '\n' && depth > spread_levels) {
            if (out.ends_with(',')) out += ' ';
            is_in_joined_indent = true;
            return;
        }
        if (letter == ' ' && is_in_joined_indent) return;
        is_in_joined_indent = false;
        out += letter;
    }
    static void Flush() {}

    std::string out;
    std::size_t spread_levels;
    std::size_t depth = 0;
    bool is_in_joined_indent = false;
    rapidjson::PrettyWriter<State> writer{*this};
};

JsonWriter::JsonWriter(std::size_t spread_levels)
    : state_(std::make_unique<State>(spread_levels)) {}
JsonWriter::~JsonWriter() = default;

JsonWriter::Scope::Scope(JsonWriter& writer, Kind kind)
    : writer_(writer), kind_(kind), exceptions_at_start_(std::uncaught_exceptions()) {
    State& state = *writer_.state_;
    if (kind_ == Kind::object) {
        state.writer.StartObject();
    } else {
        state.writer.StartArray();
    }
    ++state.depth;
}

JsonWriter::Scope::~Scope() {
    // When memory has run out the text is of no use, and writing more would end the program.
    if (std::uncaught_exceptions() > exceptions_at_start_) return;
    State& state = *writer_.state_;
    if (kind_ == Kind::object) {
        state.writer.EndObject();
    } else {
        state.writer.EndArray();
    }
    --state.depth;
}

JsonWriter& JsonWriter::null() {
    state_->writer.Null();
    return *this;
}

JsonWriter& JsonWriter::value(std::string_view content) {
    const std::string valid = as_valid_utf8(content);
    state_->writer.String(valid.c_str(), static_cast<rapidjson::SizeType>(valid.size()));
    return *this;
}

JsonWriter& JsonWriter::value(bool content) {
    state_->writer.Bool(content);
    return *this;
}

JsonWriter& JsonWriter::whole(std::int64_t content) {
    state_->writer.Int64(content);
    return *this;
}

JsonWriter& JsonWriter::whole(std::uint64_t content) {
    state_->writer.Uint64(content);
    return *this;
}

// RapidJSON knows only doubles, and would write 0.1F as 0.10000000149011612.
JsonWriter& JsonWriter::value(float content) {
    if (!std::isfinite(content)) return null();
    return raw(text::shortest(content + 0.0F)); // adding zero turns -0 into 0
}

JsonWriter& JsonWriter::value(double content) {
    if (!std::isfinite(content)) return null();
    state_->writer.Double(content);
    return *this;
}

JsonWriter& JsonWriter::raw(std::string_view json) {
    assert(!json.empty() && json.find('\n') == std::string_view::npos);
    state_->writer.RawValue(json.data(), json.size(),
                            rapidjson::kNullType); // the type is only checked for keys
    return *this;
}

JsonWriter& JsonWriter::numbers(std::initializer_list<float> list) {
    const std::size_t usual = state_->spread_levels;
    state_->spread_levels = std::min(usual, state_->depth); // a vector stays on one line
    {
        const auto scope = array();
        for (const float number : list)
            value(number);
    }
    state_->spread_levels = usual;
    return *this;
}

JsonWriter& JsonWriter::value(const Value& content) {
    switch (content.kind()) {
    case Value::Kind::boolean: return value(content.as_bool());
    case Value::Kind::integer: return value(content.as_integer());
    case Value::Kind::big_unsigned: return value(content.as_unsigned());
    case Value::Kind::real: return value(content.as_number());
    case Value::Kind::string: return value(content.as_string());
    case Value::Kind::array: {
        const auto scope = array();
        for (const Value& item : content.items())
            value(item);
        return *this;
    }
    case Value::Kind::object: {
        const auto scope = object();
        for (const Member& each : content.members())
            member(each.key, each.value);
        return *this;
    }
    default: return null();
    }
}

std::string JsonWriter::text() const {
    assert(state_->writer.IsComplete());
    return state_->out + "\n";
}

} // namespace levelcook
