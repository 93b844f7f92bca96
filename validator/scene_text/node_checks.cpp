#include "validator/scene_text/node_checks.hpp"

#include "runtime-loader/format/hierarchy.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/text_file.hpp"
#include "validator/base/wording.hpp"
#include "validator/scene_text/scene_document.hpp"

#include <levelpack/scene.hpp>

#include <fmt/format.h>

#include <cassert>
#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace levelcook {

using namespace levelpack;

void check_parents(const SceneDocument& document, const TextFile& file, Diagnostics& out) {
    const std::vector<SceneNode>& nodes = document.scene.nodes;
    assert(document.origins.size() == nodes.size());

    const auto parent_of = [&](std::size_t index) { return nodes[index].parentIndex; };
    const auto report = [&](std::size_t index) {
        const SceneNode& node = nodes[index];
        const bool parent_exists = node.parentIndex >= 0 && node.parentIndex < std::ssize(nodes);
        const std::string_view fault =
            parent_exists ? "makes a cycle: it is the node itself or its descendant"
                          : "is out of range";
        const std::size_t last = nodes.size() - 1;
        out.add(Code::scene_invalid, file.at(document.origins[index].node).about(node.name),
                fmt::format("the parentIndex of {} is {}, which {}", quote(node.name),
                            node.parentIndex, fault),
                fmt::format("use -1 for a root, or another node's index from 0 to {}", last));
    };
    format::for_each_bad_parent(nodes.size(), parent_of, report);
}

void check_unique_names(const SceneDocument& document, const TextFile& file, Code code,
                        Diagnostics& out) {
    const std::vector<SceneNode>& nodes = document.scene.nodes;
    assert(document.origins.size() == nodes.size());

    std::unordered_map<std::string_view, std::size_t> first_with_name(nodes.size());
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        const std::string& name = nodes[index].name;
        if (name.empty()) continue;
        const auto [first, is_new] = first_with_name.try_emplace(name, index);
        if (is_new) continue;

        const int first_line = file.at(document.origins[first->second].node).line;
        out.add(code, file.at(document.origins[index].node).about(name),
                fmt::format("the name {} is already used on line {}", quote(name), first_line),
                "rename one of the two");
    }
}

} // namespace levelcook
