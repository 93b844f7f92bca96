#include "cooker/reports/diff_values.hpp"

#include "cooker/reports/diff_changes.hpp"
#include "validator/base/json_writer.hpp"

#include <levelpack/value.hpp>

#include <fmt/format.h>

#include <cstddef>
#include <set>
#include <string>
#include <string_view>

namespace levelcook::diff {

using namespace levelpack;

namespace {

/// Bytes of JSON. A message holds two values, and should still fit a line or two.
constexpr std::size_t kLongestShownValue = 60;

std::string json_of(const Value& value) {
    std::string text = JsonWriter(0).value(value).text();
    text.pop_back();
    return text;
}

std::string value_in_message(const Value& value) {
    std::string json = json_of(value);
    if (json.size() <= kLongestShownValue) return json;
    return value.kind() == Value::Kind::string ? "a long text" : "a long value";
}

std::set<std::string_view> keys_of_either(const Value& before, const Value& after) {
    std::set<std::string_view> keys;
    for (const Member& member : before.members())
        keys.insert(member.key);
    for (const Member& member : after.members())
        keys.insert(member.key);
    return keys;
}

void compare_whole(Subject owner, std::string_view path, const Value& before, const Value& after,
                   Changes& changes) {
    // The metadata has no name of its own, so its changes go by their paths.
    const bool is_named = !owner.name.empty();
    const Subject subject{owner.kind, is_named ? owner.name : path};
    const std::string what = fmt::format("{} {}", is_named ? owner.name : owner.kind, path);

    if (!after) {
        changes.removed(subject, what + " removed");
    } else if (!before) {
        changes.added(subject, what + " added");
    } else if (json_of(before) != json_of(after)) {
        changes.changed(subject, fmt::format("{} changed, from {} to {}", what,
                                             value_in_message(before), value_in_message(after)));
    }
}

void compare_at(Subject owner, std::string_view path, const Value& before, const Value& after,
                Changes& changes) {
    const bool both_are_objects =
        before.kind() == Value::Kind::object && after.kind() == Value::Kind::object;
    if (!both_are_objects) {
        compare_whole(owner, path, before, after, changes);
        return;
    }

    for (const std::string_view key : keys_of_either(before, after)) {
        const std::string deeper =
            path.empty() ? std::string(key) : fmt::format("{}.{}", path, key);
        compare_at(owner, deeper, before[key], after[key], changes);
    }
}

} // namespace

void compare_values(Subject owner, const Value& before, const Value& after, Changes& changes) {
    compare_at(owner, "", before, after, changes);
}

} // namespace levelcook::diff
