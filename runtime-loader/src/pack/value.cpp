#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/format/records.hpp"
#include "runtime-loader/src/pack/binary_search.hpp"
#include "runtime-loader/src/pack/pack_data.hpp"

#include <levelpack/math.hpp>
#include <levelpack/table.hpp>
#include <levelpack/value.hpp>

#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string_view>

namespace levelpack {

using detail::Access;
using detail::PackData;

namespace {

// A table steps by one and a member is two records, so its index counts pairs, from an even or an
// odd start.
template <std::size_t Start> Member read_member(const PackData& pack, std::size_t pair) {
    return {Access::value(pack, 2 * pair + Start).as_string(),
            Access::value(pack, 2 * pair + Start + 1)};
}

bool is_sound_value(const PackData& pack, std::size_t index) {
    using Kind = Value::Kind;
    const format::ValueRecord& record = pack.values[index];
    if (record.kind < static_cast<std::uint32_t>(Kind::null)) return false;
    if (record.kind > static_cast<std::uint32_t>(Kind::object)) return false;

    const auto kind = static_cast<Kind>(record.kind);
    if (kind == Kind::string)
        return pack.slice(pack.strings, record.payload, record.size).size() == record.size;
    const bool has_children = (kind == Kind::array || kind == Kind::object) && record.size != 0;
    if (!has_children) return true;

    // Children come after their parent, so no walk can go round in a circle.
    const std::uint64_t count = std::uint64_t{record.size} * (kind == Kind::object ? 2 : 1);
    return record.payload > index && !pack.slice(pack.values, record.payload, count).empty();
}

} // namespace

Value Access::value(const PackData& pack, std::size_t index) noexcept {
    if (index == format::kNone) return Value::empty_object();
    if (index >= pack.values.size() || !is_sound_value(pack, index)) {
        pack.report_damage();
        return {};
    }
    const format::ValueRecord& record = pack.values[index];
    Value result;
    result.pack_ = &pack;
    result.payload_ = record.payload;
    result.size_ = record.size;
    result.kind_ = static_cast<Value::Kind>(record.kind);
    return result;
}

Value Value::empty_object() noexcept {
    Value result;
    result.kind_ = Kind::object;
    return result;
}

bool Value::as_bool(bool fallback) const noexcept {
    return kind_ == Kind::boolean ? payload_ != 0 : fallback;
}

std::int64_t Value::as_integer(std::int64_t fallback) const noexcept {
    if (kind_ == Kind::integer) return static_cast<std::int64_t>(payload_);

    constexpr double kFirstTooLarge = 0x1p63;
    const double real = as_number(NAN);
    const bool is_whole = real == std::trunc(real) && std::abs(real) < kFirstTooLarge;
    return is_whole ? static_cast<std::int64_t>(real) : fallback;
}

std::uint64_t Value::as_unsigned(std::uint64_t fallback) const noexcept {
    if (kind_ == Kind::big_unsigned) return payload_;
    const std::int64_t value = as_integer(-1);
    return value < 0 ? fallback : static_cast<std::uint64_t>(value);
}

double Value::as_number(double fallback) const noexcept {
    switch (kind_) {
    case Kind::integer: return static_cast<double>(static_cast<std::int64_t>(payload_));
    case Kind::big_unsigned: return static_cast<double>(payload_);
    case Kind::real: return std::bit_cast<double>(payload_);
    default: return fallback;
    }
}

std::string_view Value::as_string(std::string_view fallback) const noexcept {
    if (kind_ != Kind::string) return fallback;
    return size_ == 0 ? std::string_view()
                      : std::string_view(pack_->strings.data() + payload_, size_);
}

Vec3 Value::as_vec3(Vec3 fallback) const noexcept {
    const Table<Value> list = items();
    if (list.size() != 3) return fallback;
    const Vec3d result{list[0].as_number(NAN), list[1].as_number(NAN), list[2].as_number(NAN)};
    return is_finite(result) ? result.as<float>() : fallback;
}

Table<Value> Value::items() const noexcept {
    if (kind_ != Kind::array || size_ == 0) return {};
    return Access::table<Value>(*pack_, Access::value, format::in_memory(payload_), size_);
}

Table<Member> Value::members() const noexcept {
    if (kind_ != Kind::object || size_ == 0) return {};
    const auto read = payload_ % 2 == 0 ? read_member<0> : read_member<1>;
    return Access::table(*pack_, read, format::in_memory(payload_) / 2, size_);
}

Value Value::operator[](std::string_view key) const noexcept {
    if (kind_ != Kind::object) return {};
    const std::size_t first = format::in_memory(payload_);
    const auto key_at = [&](std::size_t i) {
        return Access::value(*pack_, first + 2 * i).as_string();
    };
    const std::size_t found =
        detail::first_not(0, size_, [&](std::size_t i) { return key_at(i) < key; });
    if (found == size_ || key_at(found) != key) return {};
    return Access::value(*pack_, first + 2 * found + 1);
}

} // namespace levelpack
