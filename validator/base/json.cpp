#include "validator/base/json.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/wording.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>

namespace levelcook {

using namespace levelpack;

namespace {

/// The first number that an `int64_t` cannot hold.
constexpr double kIntegerLimit = 0x1p63;
/// Bytes. A longer value would crowd out the message that shows it.
constexpr std::size_t kLongestDescribed = 80;

} // namespace

bool Json::is_whole() const {
    if (kind_ != Kind::real) return kind_ == Kind::integer;
    return number() == std::trunc(number()) && std::abs(number()) < kIntegerLimit;
}

std::vector<std::string> Json::keys() const {
    std::vector<std::string> names;
    for (const Json& member : members())
        names.emplace_back(member.key());
    return names;
}

const Json& Json::operator[](std::string_view name) const {
    static constexpr Json kAbsent;
    for (const Json& member : members())
        if (member.key() == name) return member;
    return kAbsent;
}

double Json::number(double fallback) const {
    switch (kind_) {
    case Kind::integer: return static_cast<double>(static_cast<std::int64_t>(content_.bits));
    case Kind::big_unsigned: return static_cast<double>(content_.bits);
    case Kind::real: return std::bit_cast<double>(content_.bits);
    default: return fallback;
    }
}

std::int64_t Json::integer(std::int64_t fallback) const {
    if (kind_ == Kind::integer) return static_cast<std::int64_t>(content_.bits);
    return is_whole() ? static_cast<std::int64_t>(number()) : fallback;
}

std::optional<Vec3d> Json::vector() const {
    const auto list = items();
    if (list.size() != 3 || !std::ranges::all_of(list, &Json::is_number)) return std::nullopt;
    return Vec3d{list[0].number(), list[1].number(), list[2].number()};
}

std::string_view JsonDocument::source_of(const Json& value) const {
    return std::string_view(owner_of(value).file_.text()).substr(value.offset_, value.source_size_);
}

std::string JsonDocument::describe(const Json& value) const {
    if (!value) return "absent";
    if (value.is_object()) return "an object";
    if (value.is_array()) return "a list of " + count_of(value.items().size(), "item");
    if (value.source_size_ > kLongestDescribed)
        return value.is_string() ? "a long text" : "a long number";
    return std::string(source_of(value));
}

std::string escaped_for_pointer(std::string_view key) {
    std::string escaped;
    for (const char letter : key) {
        switch (letter) {
        case '~': escaped += "~0"; break;
        case '/': escaped += "~1"; break;
        default: escaped += letter;
        }
    }
    return escaped;
}

std::vector<std::string> steps_of_pointer(std::string_view pointer) {
    std::vector<std::string> steps;
    if (!pointer.starts_with('/')) return steps;
    for (std::size_t at = 0; at < pointer.size(); ++at) {
        const std::string_view pair = pointer.substr(at, 2);
        if (pointer[at] == '/') {
            steps.emplace_back();
        } else if (pair == "~0" || pair == "~1") {
            steps.back() += pair == "~0" ? '~' : '/';
            ++at;
        } else {
            steps.back() += pointer[at];
        }
    }
    return steps;
}

// Values know no parents, so this walks down from the root by their offsets.
std::string JsonDocument::pointer_to(const Json& value) const {
    std::string pointer;
    const Json* at = written_root_ ? &written_root_ : &root_;
    while (at->offset_ != value.offset_ && (at->is_object() || at->is_array())) {
        const auto children = at->children();
        const auto after = std::ranges::upper_bound(children, value.offset_, {}, &Json::offset_);
        if (after == children.begin()) break; // it was dropped for a later one with its key

        const auto child = after - 1;
        pointer += '/';
        pointer += at->is_array() ? std::to_string(child - children.begin())
                                  : escaped_for_pointer(child->key());
        at = &*child;
    }
    return pointer;
}

Location JsonDocument::at(const Json& value) const {
    if (!value) return file_.whole();
    Location where = owner_of(value).file_.at(value.offset_, value.source_size_);
    where.pointer = owner_of(value).pointer_to(value);
    return where;
}

Location JsonDocument::at_key(const Json& member) const {
    if (member.key_offset_ == 0) return at(member);
    constexpr std::size_t kQuotes = 2;
    Location where = owner_of(member).file_.at(member.key_offset_, member.key_size_ + kQuotes);
    where.pointer = owner_of(member).pointer_to(member);
    return where;
}

} // namespace levelcook
