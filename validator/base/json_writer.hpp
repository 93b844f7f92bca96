#pragma once

#include <levelpack/math.hpp>
#include <levelpack/value.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>

namespace levelcook {

/// RapidJSON's writer, for our types, with a line for each member or item of the outer levels.
/// A number that is not finite becomes null, and a byte that is not UTF-8 becomes U+FFFD.
class JsonWriter {
public:
    /// Closes its object or array when it goes.
    class [[nodiscard]] Scope {
    public:
        enum class Kind : std::uint8_t { object, array };

        Scope(JsonWriter& writer, Kind kind);
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope();

    private:
        JsonWriter& writer_;
        Kind kind_;
        int exceptions_at_start_;
    };

    explicit JsonWriter(std::size_t spread_levels = 2);
    ~JsonWriter();

    Scope object() { return {*this, Scope::Kind::object}; }
    Scope array() { return {*this, Scope::Kind::array}; }
    Scope object(std::string_view name) { return key(name).object(); }
    Scope array(std::string_view name) { return key(name).array(); }

    JsonWriter& key(std::string_view name) { return value(name); }
    template <class T> JsonWriter& member(std::string_view name, const T& content) {
        return key(name).value(content);
    }
    JsonWriter& member_unless_empty(std::string_view name, std::string_view content) {
        return content.empty() ? *this : member(name, content);
    }

    JsonWriter& null();
    JsonWriter& value(std::string_view content);
    JsonWriter& value(const char* content) { return value(std::string_view(content)); }
    JsonWriter& value(bool content);
    JsonWriter& value(std::signed_integral auto content) { return whole(std::int64_t{content}); }
    JsonWriter& value(std::unsigned_integral auto content) { return whole(std::uint64_t{content}); }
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
    /// A value that is JSON already, on one line. Never a user's text.
    JsonWriter& raw(std::string_view json);

    /// Once every scope has closed.
    [[nodiscard]] std::string text() const;

private:
    struct State;

    JsonWriter& whole(std::int64_t content);
    JsonWriter& whole(std::uint64_t content);
    JsonWriter& numbers(std::initializer_list<float> list);

    std::unique_ptr<State> state_;
};

} // namespace levelcook
