#include "runtime-loader/src/pack/pack_data.hpp"

#include <bit>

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

} // namespace

Value Access::value(const PackData& pack, std::size_t index) noexcept {
    using Kind = Value::Kind;
    if (index == format::kNone) return Value::empty_object();
    const auto found = pack.slice(pack.values, index, 1);
    if (found.empty()) return {};
    const format::ValueRecord& record = found[0];
    const auto kind = static_cast<Kind>(record.kind);
    bool sound = record.kind >= 1 && record.kind <= static_cast<std::uint32_t>(Kind::object);
    if (kind == Kind::string)
        sound =
            sound && pack.slice(pack.strings, record.payload, record.size).size() == record.size;
    if ((kind == Kind::array || kind == Kind::object) && record.size != 0) {
        // Children come after their parent, so no walk can go round in a circle.
        const std::uint64_t count = std::uint64_t{record.size} * (kind == Kind::object ? 2 : 1);
        sound = sound && record.payload > index &&
                !pack.slice(pack.values, record.payload, count).empty();
    }
    if (!sound) {
        pack.report_damage();
        return {};
    }
    Value result;
    result.pack_ = &pack;
    result.payload_ = record.payload;
    result.size_ = record.size;
    result.kind_ = kind;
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
    const double real = as_number(0.5);
    return real == std::trunc(real) && std::abs(real) < 0x1p63 ? static_cast<std::int64_t>(real)
                                                               : fallback;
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
    return Access::table<Value>(*pack_, Access::value, payload_, size_);
}

Table<Member> Value::members() const noexcept {
    if (kind_ != Kind::object || size_ == 0) return {};
    return Access::table(*pack_, payload_ % 2 == 0 ? read_member<0> : read_member<1>, payload_ / 2,
                         size_);
}

Value Value::operator[](std::string_view key) const noexcept {
    if (kind_ != Kind::object) return {};
    for (std::size_t low = 0, high = size_; low < high;) {
        const std::size_t middle = (low + high) / 2, record = payload_ + 2 * middle;
        const int order = Access::value(*pack_, record).as_string().compare(key);
        if (order == 0) return Access::value(*pack_, record + 1);
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return {};
}

} // namespace levelpack
