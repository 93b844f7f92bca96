#include "cooker/project/json_insertion.hpp"

#include "runtime-loader/format/text.hpp"

#include <cassert>
#include <cstddef>
#include <functional>
#include <map>
#include <string_view>

namespace levelcook {
namespace {

constexpr std::string_view kBlanks = " \t\r\n";
constexpr std::string_view kUsualIndent = "  ";

/// Of the brace that closes the object at `start`. The text is sound JSON.
std::size_t closing_offset(std::string_view text, std::size_t start) {
    int depth = 0;
    bool is_in_string = false;
    for (std::size_t at = start;; ++at) {
        assert(at < text.size());
        if (text[at] == '"') is_in_string = !is_in_string;
        if (is_in_string && text[at] == '\\') ++at;
        if (is_in_string) continue;
        if (text[at] == '{') ++depth;
        if (text[at] == '}' && --depth == 0) return at;
    }
}

/// What stands between two members of the object, after the comma.
std::string gap_in(std::string_view text, const Json& object) {
    const std::size_t start = JsonDocument::offset_of(object) + 1;
    const std::string_view blanks =
        text.substr(start, text.find_first_not_of(kBlanks, start) - start);
    const std::size_t line_end = blanks.rfind('\n');
    if (line_end == std::string_view::npos || object.members().empty()) return " ";
    const bool has_return = line_end > 0 && blanks[line_end - 1] == '\r';
    return std::string(blanks.substr(has_return ? line_end - 1 : line_end));
}

/// The inside of an object that had no members, in a root whose members have that gap.
std::string as_new_inside(const std::vector<std::string>& members, const std::string& outer_gap) {
    const std::size_t line_end = outer_gap.rfind('\n');
    std::string gap = outer_gap;
    if (line_end != std::string::npos)
        gap += line_end + 1 < outer_gap.size() ? outer_gap.substr(line_end + 1) : kUsualIndent;

    std::string inside;
    for (const std::string& member : members)
        inside.append(inside.empty() ? "" : ",").append(gap).append(member);
    return inside + outer_gap;
}

} // namespace

std::string with_entries(const JsonDocument& document, const std::vector<NewEntry>& entries) {
    std::string text = document.file().text();
    const Json& root = document.root();
    const std::string root_gap = gap_in(text, root);

    std::map<std::string, std::vector<std::string>> by_section;
    for (const NewEntry& entry : entries)
        by_section[entry.section].push_back(entry.member);

    // The last first, so that no insertion moves the place of another.
    std::map<std::size_t, std::string, std::greater<>> insertions;
    const auto end_of = [&](const Json& object) -> std::string& {
        const std::size_t brace = closing_offset(text, JsonDocument::offset_of(object));
        return insertions[text.find_last_not_of(kBlanks, brace - 1) + 1];
    };
    const auto append = [&](const Json& object, const std::vector<std::string>& members) {
        std::string& added = end_of(object);
        for (const std::string& member : members) {
            if (!object.members().empty() || !added.empty()) added += ",";
            added += gap_in(text, object) + member;
        }
    };

    for (const auto& [name, members] : by_section) {
        const Json& section = root[name];
        if (!section) {
            append(root, {json_string(name) + ": {" + as_new_inside(members, root_gap) + "}"});
        } else if (section.members().empty()) {
            end_of(section) = as_new_inside(members, root_gap);
        } else {
            append(section, members);
        }
    }

    for (const auto& [offset, added] : insertions)
        text.insert(offset, added);
    return text;
}

std::string with_value_replaced(const JsonDocument& document, const Json& scalar,
                                std::string_view json) {
    std::string text = document.file().text();
    return text.replace(JsonDocument::offset_of(scalar), document.source_of(scalar).size(), json);
}

std::string with_key_renamed(const JsonDocument& document, const Json& member,
                             std::string_view name) {
    std::string text = document.file().text();
    const std::size_t start = JsonDocument::offset_of_key(member);
    const std::size_t closing_quote = text.rfind('"', JsonDocument::offset_of(member) - 1);
    assert(text[start] == '"' && closing_quote > start);
    return text.replace(start, closing_quote + 1 - start, json_string(name));
}

std::string json_string(std::string_view content) {
    std::string json;
    levelpack::text::append_json_string(json, content);
    return json;
}

} // namespace levelcook
