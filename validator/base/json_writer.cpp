#include "validator/base/json_writer.hpp"

#include <utility>

namespace levelcook {

using namespace levelpack;

void JsonWriter::separate() {
    if (std::exchange(after_key_, false) || depth_ == 0) return;
    const bool first = std::exchange(first_, false);
    if (!first) out_ += ',';
    if (depth_ <= spread_levels_)
        out_.append("\n").append(2 * depth_, ' ');
    else if (!first)
        out_ += ' ';
}

JsonWriter::Scope JsonWriter::open(char opener, char closer) {
    separate();
    out_ += opener;
    ++depth_;
    first_ = true;
    return {*this, closer};
}

void JsonWriter::close(char closer) {
    if (!std::exchange(first_, false) && depth_ <= spread_levels_)
        out_.append("\n").append(2 * (depth_ - 1), ' ');
    --depth_;
    out_ += closer;
}

JsonWriter& JsonWriter::raw(std::string_view json) {
    separate();
    out_ += json;
    return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
    value(name);
    out_ += ": ";
    after_key_ = true;
    return *this;
}

JsonWriter& JsonWriter::value(std::string_view content) {
    separate();
    text::append_json_string(out_, content);
    return *this;
}

JsonWriter& JsonWriter::value(float content) {
    return raw(std::isfinite(content) ? text::shortest(content + 0.0F) : "null");
}

JsonWriter& JsonWriter::value(double content) {
    if (!std::isfinite(content)) return raw("null");
    const std::string digits = fmt::format("{}", content);
    return raw(digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits);
}

JsonWriter& JsonWriter::numbers(std::initializer_list<float> list) {
    const std::size_t spread = std::exchange(spread_levels_, std::min(spread_levels_, depth_));
    {
        const auto scope = array();
        for (const float number : list)
            value(number);
    }
    spread_levels_ = spread;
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
    default: return raw("null");
    }
}

} // namespace levelcook
