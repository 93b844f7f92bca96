#pragma once

#include "validator/base/wording.hpp"

#include <levelpack/value.hpp>

#include <concepts>
#include <string>

namespace levelcook {

/// Writes JSON with a line for each member or item of the outer levels. A number that is not finite
/// becomes null.
class JsonWriter {
public:
    /// Closes its object or array when it goes.
    class [[nodiscard]] Scope {
    public:
        Scope(JsonWriter& writer, char closer) : writer_(writer), closer_(closer) {}
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope() { writer_.close(closer_); }

    private:
        JsonWriter& writer_;
        char closer_;
    };

    explicit JsonWriter(std::size_t spread_levels = 2) : spread_levels_(spread_levels) {}

    Scope object() { return open('{', '}'); }
    Scope array() { return open('[', ']'); }
    Scope object(std::string_view name) { return key(name).object(); }
    Scope array(std::string_view name) { return key(name).array(); }

    JsonWriter& key(std::string_view name);
    template <class T> JsonWriter& member(std::string_view name, const T& content) {
        return key(name).value(content);
    }
    JsonWriter& member_unless_empty(std::string_view name, std::string_view content) {
        return content.empty() ? *this : member(name, content);
    }

    JsonWriter& value(std::string_view content);
    JsonWriter& value(const char* content) { return value(std::string_view(content)); }
    JsonWriter& value(bool content) { return raw(content ? "true" : "false"); }
    JsonWriter& value(std::integral auto content) { return raw(std::to_string(content)); }
    JsonWriter& value(float content);
    JsonWriter& value(double content);
    JsonWriter& value(levelpack::Vec3 content) {
        return numbers({content.x, content.y, content.z});
    }
    JsonWriter& value(levelpack::Quat content) {
        return numbers({content.x, content.y, content.z, content.w});
    }
    /// From a verified pack.
    JsonWriter& value(const levelpack::Value& content);
    JsonWriter& raw(std::string_view json);

    [[nodiscard]] std::string text() const { return out_ + "\n"; }

private:
    JsonWriter& numbers(std::initializer_list<float> list);
    Scope open(char opener, char closer);
    void close(char closer);
    void separate();

    std::string out_;
    std::size_t spread_levels_, depth_ = 0;
    bool first_ = true, after_key_ = false;
};

} // namespace levelcook
