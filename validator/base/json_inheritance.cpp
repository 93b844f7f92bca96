// One document's sections, laid under another's.

#include "validator/base/json.hpp"

#include <cassert>
#include <map>
#include <utility>

namespace levelcook {

const JsonDocument& JsonDocument::owner_of(const Json& value) const {
    assert(!value.is_inherited_ || base_ != nullptr);
    return value.is_inherited_ ? *base_ : *this;
}

Json JsonDocument::with_children(Json parent, std::vector<Json> children) {
    parent.size_ = static_cast<std::uint32_t>(children.size());
    parent.content_.children = blocks_.emplace_back(std::move(children)).data();
    return parent;
}

Json JsonDocument::inherited_copy(const Json& value) {
    Json copy = value;
    copy.is_inherited_ = true;
    if (!value.is_object() && !value.is_array()) return copy;

    std::vector<Json> children;
    for (const Json& child : value.children())
        children.push_back(inherited_copy(child));
    return with_children(copy, std::move(children));
}

/// Two objects are joined key by key, for that many levels. Of anything else, its own wins.
Json JsonDocument::merged(const Json& own, const Json& base, int levels) {
    if (levels == 0 || !own.is_object() || !base.is_object()) return own;

    std::vector<Json> members(own.members().begin(), own.members().end());
    std::map<std::string_view, std::size_t> places;
    for (const Json& member : members)
        places.emplace(member.key(), places.size());

    for (const Json& member : base.members()) {
        const auto place = places.find(member.key());
        if (place == places.end()) {
            members.push_back(inherited_copy(member));
        } else {
            members[place->second] = merged(members[place->second], member, levels - 1);
        }
    }
    return with_children(own, std::move(members));
}

void JsonDocument::inherit(std::shared_ptr<const JsonDocument> base,
                           std::span<const std::string_view> sections) {
    constexpr int kLevels = 3; // sections, their entries, and those entries' keys
    assert(base_ == nullptr && base->base_ == nullptr);
    base_ = std::move(base);

    std::vector<Json> shared;
    for (const std::string_view name : sections) {
        if (const Json& section = base_->root()[name]; section.is_object())
            shared.push_back(section);
    }
    written_root_ = root_;
    if (!shared.empty())
        root_ = merged(root_, with_children(base_->root(), std::move(shared)), kLevels);
}

} // namespace levelcook
