#pragma once

// JSON that remembers where each value stood. RapidJSON parses it; its own DOM keeps no positions.

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/text_file.hpp"

#include <levelpack/value.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace levelcook {

/// A value of a `JsonDocument`, valid while that lives. Looking up what is not there gives an
/// absent value, and reading a value of another kind gives the fallback.
class Json {
public:
    using Kind = levelpack::Value::Kind;

    [[nodiscard]] Kind kind() const { return kind_; }
    explicit operator bool() const { return kind_ != Kind::absent; }
    [[nodiscard]] bool is_object() const { return kind_ == Kind::object; }
    [[nodiscard]] bool is_array() const { return kind_ == Kind::array; }
    [[nodiscard]] bool is_string() const { return kind_ == Kind::string; }
    [[nodiscard]] bool is_number() const { return kind_ >= Kind::integer && kind_ <= Kind::real; }
    /// Also true of 1.0.
    [[nodiscard]] bool is_whole() const;

    /// Its key in its parent object.
    [[nodiscard]] std::string_view key() const { return {key_, key_size_}; }
    /// In the order written. Of a repeated key, only the last is here.
    [[nodiscard]] std::span<const Json> members() const {
        return is_object() ? children() : std::span<const Json>();
    }
    [[nodiscard]] std::span<const Json> items() const {
        return is_array() ? children() : std::span<const Json>();
    }
    [[nodiscard]] std::vector<std::string> keys() const;
    /// A linear search.
    const Json& operator[](std::string_view name) const;

    [[nodiscard]] std::string_view string(std::string_view fallback = {}) const {
        return is_string() ? std::string_view(content_.text, size_) : fallback;
    }
    [[nodiscard]] bool flag(bool fallback = false) const {
        return kind_ == Kind::boolean ? content_.bits != 0 : fallback;
    }
    [[nodiscard]] double number(double fallback = 0) const;
    [[nodiscard]] std::int64_t integer(std::int64_t fallback = 0) const;
    [[nodiscard]] std::optional<levelpack::Vec3d> vector() const;
    /// Whether it came from another document, by `JsonDocument::inherit`.
    [[nodiscard]] bool is_inherited() const { return is_inherited_; }
    /// A boolean's or a number's bits, as a pack stores them.
    [[nodiscard]] std::uint64_t bits() const { return content_.bits; }

private:
    friend class JsonDocument;
    friend class JsonBuilder;

    [[nodiscard]] std::span<const Json> children() const { return {content_.children, size_}; }

    const char* key_ = "";
    union {
        std::uint64_t bits;
        const char* text;
        const Json* children;
    } content_{};
    std::uint32_t key_size_ = 0;
    std::uint32_t key_offset_ = 0;  ///< Of the key's opening quote; 0 when it has no key.
    std::uint32_t offset_ = 0;      ///< Of its first byte in the file.
    std::uint32_t source_size_ = 1; ///< Bytes that a caret covers: a container's is its bracket.
    std::uint32_t size_ = 0;        ///< Bytes of a string, or children of a container.
    Kind kind_ = Kind::absent;
    bool is_inherited_ = false;
};

/// A key as a step of a JSON pointer (RFC 6901), and the way back. A pointer starts with a slash.
std::string escaped_for_pointer(std::string_view key);
std::vector<std::string> steps_of_pointer(std::string_view pointer);

struct JsonRules {
    Code on_syntax = Code::json_syntax;
    Code on_limit = Code::limit_exceeded;
    std::optional<Code> on_duplicate = Code::duplicate_key;
    std::size_t most_values = SIZE_MAX;
    std::string_view message_prefix{};
};

class JsonDocument {
public:
    /// Null after a report. Nesting is limited to 256 levels.
    static std::unique_ptr<JsonDocument> parse(TextFile file, Diagnostics& out,
                                               const JsonRules& rules = {});

    [[nodiscard]] const Json& root() const { return root_; }
    [[nodiscard]] const TextFile& file() const { return file_; }
    [[nodiscard]] std::size_t value_count() const { return value_count_; }
    [[nodiscard]] static std::size_t offset_of(const Json& value) { return value.offset_; }
    [[nodiscard]] static std::size_t offset_of_key(const Json& member) {
        return member.key_offset_;
    }
    /// A scalar's text, as written.
    [[nodiscard]] std::string_view source_of(const Json& value) const;
    /// The value as a message would show it: `40`, `"wood"`, `a list`.
    [[nodiscard]] std::string describe(const Json& value) const;

    /// For an absent value, the file as a whole.
    [[nodiscard]] Location at(const Json& value) const;
    [[nodiscard]] Location at_key(const Json& member) const;

    /// Gives each entry of those sections, and each key of an entry, that `base` has and this
    /// lacks. A message about such a value points into `base`.
    void inherit(std::shared_ptr<const JsonDocument> base,
                 std::span<const std::string_view> sections);

    explicit JsonDocument(TextFile file) : file_(std::move(file)) {}

private:
    friend class JsonBuilder;
    [[nodiscard]] std::string pointer_to(const Json& value) const;
    [[nodiscard]] const JsonDocument& owner_of(const Json& value) const;
    Json with_children(Json parent, std::vector<Json> children);
    Json inherited_copy(const Json& value);
    Json merged(const Json& own, const Json& base, int levels);

    TextFile file_;
    Json root_;
    Json written_root_; ///< Absent unless `root_` has inherited.
    std::shared_ptr<const JsonDocument> base_;
    std::size_t value_count_ = 0;
    std::vector<std::vector<Json>> blocks_; ///< Of children. None grows, so they never move.
    std::vector<std::unique_ptr<std::string>> unescaped_;
};

} // namespace levelcook
