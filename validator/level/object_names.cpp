#include "validator/level/object_names.hpp"

#include "runtime-loader/format/text.hpp"
#include "validator/base/spelling.hpp"
#include "validator/base/unicode.hpp"
#include "validator/level/roles.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace levelcook {

ObjectNames::ObjectNames(const Assembly& assembly) : assembly_(assembly), tree_(assembly.nodes) {
    for (const int node : tree_.order()) {
        const AssembledNode& object = assembly.node_at(node);
        if (object.is_left_out) continue;

        const Data* id = object.properties.find(kTagProperty);
        for (const std::string& name : {object.name, id != nullptr ? id->text : ""}) {
            if (name.empty()) continue;
            std::vector<std::size_t>& places = places_[composed_form(name)];
            if (places.empty()) names_.push_back(name);
            if (places.empty() || places.back() != tree_.place_of(node))
                places.push_back(tree_.place_of(node));
        }
    }
}

bool ObjectNames::has(std::string_view name) const { return places_.contains(composed_form(name)); }

std::variant<int, ObjectNames::Fault> ObjectNames::find(std::string_view name, int from,
                                                        Diagnostics& out) const {
    const auto named = places_.find(composed_form(name));
    if (named == places_.end()) {
        const auto numbered = places_.lower_bound(composed_form(name) + ".");
        const bool lacks_its_number =
            numbered != places_.end() && levelpack::text::base_name(numbered->first) == name;
        const auto meant = lacks_its_number ? numbered->first : out.closest(name, names_);
        return Fault{"is no object's name or id",
                     meant ? did_you_mean(*meant)
                           : "correct it, or include that object in the export",
                     meant};
    }

    // The whole tree has one at least, so this ends there at the latest.
    const std::vector<std::size_t>& places = named->second;
    for (int ancestor = from;; ancestor = assembly_.node_at(ancestor).parent) {
        const std::size_t start = ancestor >= 0 ? tree_.place_of(ancestor) : 0;
        const auto first = std::ranges::lower_bound(places, start);
        const auto end = std::ranges::lower_bound(places, start + tree_.subtree(ancestor).size());
        if (end - first == 1) return tree_.order()[*first];
        if (end - first > 1) {
            return Fault{
                fmt::format("could mean any of {} objects", end - first),
                "give the one that is meant a name of its own, or put the two under one parent"};
        }
    }
}

} // namespace levelcook
