#include "cooker/bake/pack_draft.hpp"

#include "runtime-loader/format/records.hpp"
#include "validator/base/data.hpp"

#include <levelpack/value.hpp>

#include <algorithm>
#include <vector>

namespace levelcook {

using namespace levelpack;

format::Text PackDraft::add_text(std::string_view content) {
    if (content.empty()) return {};
    const format::Text at_the_end{size_of(strings), size_of(content)};
    const auto [entry, is_new] = texts_.try_emplace(content, at_the_end);
    if (is_new) strings.insert(strings.end(), content.begin(), content.end());
    return entry->second;
}

std::uint32_t PackDraft::add_value(const Data& data) {
    if (data.kind == Value::Kind::object && data.children.empty()) return format::kNone;
    const std::uint32_t root = size_of(values);
    values.emplace_back();
    fill_value(root, data);
    return root;
}

format::ValueRecord PackDraft::string_record(std::string_view content) {
    const format::Text stored = add_text(content);
    return {static_cast<std::uint32_t>(Value::Kind::string), stored.size, stored.offset};
}

void PackDraft::fill_value(std::size_t slot, const Data& data) {
    if (data.kind == Value::Kind::string) {
        values[slot] = string_record(data.text);
        return;
    }
    values[slot] = {static_cast<std::uint32_t>(data.kind), size_of(data.children), data.bits};
    if (data.children.empty()) return;

    const bool has_keys = data.kind == Value::Kind::object;
    std::vector<const Data*> children;
    children.reserve(data.children.size());
    for (const Data& child : data.children)
        children.push_back(&child);
    if (has_keys) std::ranges::sort(children, {}, &Data::key);

    std::size_t next = values.size();
    values[slot].payload = next;
    values.resize(next + children.size() * (has_keys ? 2 : 1));
    for (const Data* child : children) {
        if (has_keys) values[next++] = string_record(child->key);
        fill_value(next++, *child);
    }
}

} // namespace levelcook
