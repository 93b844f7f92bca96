#include "cooker/bake/pack_draft.hpp"

#include "runtime-loader/format/records.hpp"
#include "runtime-loader/format/value_writer.hpp"
#include "validator/base/data.hpp"

#include <levelpack/value.hpp>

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
    format::write_value(values, root, data,
                        [this](std::string_view content) { return add_text(content); });
    return root;
}

} // namespace levelcook
