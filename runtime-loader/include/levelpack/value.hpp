#pragma once

#include <levelpack/math.hpp>
#include <levelpack/table.hpp>

#include <cstdint>
#include <string_view>

namespace levelpack {

struct Member;

/// A view of one JSON value in a pack, valid while the pack lives.
/// Looking up what is not there gives an absent value, so look-ups chain:
/// `data["a"]["b"].as_number(1)`.
class Value {
public:
    enum class Kind : std::uint8_t {
        absent,
        null,
        boolean,
        integer,
        big_unsigned,
        real,
        string,
        array,
        object
    };

    Value() = default;
    [[nodiscard]] static Value empty_object() noexcept;

    [[nodiscard]] Kind kind() const noexcept { return kind_; }
    /// False only when absent. For JSON's `false`, see `as_bool`.
    explicit operator bool() const noexcept { return kind_ != Kind::absent; }

    // Each gives `fallback` when the value is of another kind.
    [[nodiscard]] bool as_bool(bool fallback = false) const noexcept;
    /// Also takes a real with no fraction, such as 1.0.
    [[nodiscard]] std::int64_t as_integer(std::int64_t fallback = 0) const noexcept;
    /// For identifiers of up to 64 bits; `big_unsigned` is the kind of those from 2^63 on.
    [[nodiscard]] std::uint64_t as_unsigned(std::uint64_t fallback = 0) const noexcept;
    [[nodiscard]] double as_number(double fallback = 0) const noexcept;
    [[nodiscard]] std::string_view as_string(std::string_view fallback = {}) const noexcept;
    [[nodiscard]] Vec3 as_vec3(Vec3 fallback = {}) const noexcept;

    /// An array's items; empty for any other kind.
    [[nodiscard]] Table<Value> items() const noexcept;
    /// An object's members, sorted by the bytes of their keys; empty for any other kind.
    [[nodiscard]] Table<Member> members() const noexcept;
    /// A binary search of an object.
    Value operator[](std::string_view key) const noexcept;

private:
    friend struct detail::Access;

    const detail::PackData* pack_ = nullptr;
    std::uint64_t payload_ = 0;
    std::uint32_t size_ = 0;
    Kind kind_ = Kind::absent;
};

struct Member {
    std::string_view key;
    Value value;
};

} // namespace levelpack
