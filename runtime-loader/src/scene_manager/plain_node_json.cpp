// The runtime has no JSON parser, and needs none to find the keys.

#include "runtime-loader/src/scene_manager/plain_node_json.hpp"

#include "runtime-loader/format/scene_metadata.hpp"
#include "runtime-loader/format/text.hpp"

#include <levelpack/scene.hpp>

#include <algorithm>
#include <array>
#include <cstddef>

namespace levelpack::detail {
namespace {

// How many brackets are open around a key.
constexpr int kRootDepth = 1;
constexpr int kMetadataDepth = 2;
constexpr int kNodeDepth = 3;

constexpr auto kNodeKeys =
    std::to_array<std::string_view>({"name", "type", "position", "rotation", "scale", "parentIndex",
                                     "modelPath", "materialPath", "properties"});

bool is_carried_key(std::string_view key, int depth) {
    if (depth == kRootDepth) return key == "metadata" || key == "nodes";
    if (depth == kNodeDepth) return std::ranges::find(kNodeKeys, key) != kNodeKeys.end();
    if (depth != kMetadataDepth) return true; // a node's property

    bool is_field = false;
    const SceneMetadata fields;
    format::for_each_field(fields, [&](std::string_view name, const auto& /*field*/) {
        if (name == key) is_field = true;
    });
    return is_field;
}

/// Of the text in quotes that starts at `opening`.
std::size_t closing_quote(std::string_view json, std::size_t opening) {
    std::size_t at = opening + 1;
    while (at < json.size() && json[at] != '"')
        at += json[at] == '\\' ? 2U : 1U;
    return std::min(at, json.size());
}

} // namespace

std::optional<std::string> beyond_node_json(std::string_view content) {
    constexpr std::string_view kOtherFormat = "something other than node JSON";
    constexpr std::string_view kBetweenTexts = " \t\r\n,:0123456789+-.eE";
    const std::string_view json = text::trim(content);
    if (!json.starts_with('{')) return std::string(kOtherFormat);

    int depth = 0;
    bool has_nodes = false;
    for (std::size_t at = 0; at < json.size(); ++at) {
        const char letter = json[at];
        if (letter == '"') {
            const std::size_t end = closing_quote(json, at);
            const std::string_view words = json.substr(at + 1, end - at - 1);
            const bool is_key =
                end < json.size() && text::trim(json.substr(end + 1)).starts_with(':');
            if (is_key && !is_carried_key(words, depth))
                return "the key '" + text::printable(words) + "'";
            if (is_key && depth == kRootDepth && words == "nodes") has_nodes = true;
            at = end;
        } else if (letter == '{' || letter == '[') {
            ++depth;
        } else if (letter == '}' || letter == ']') {
            --depth;
        } else if (kBetweenTexts.find(letter) == std::string_view::npos) {
            return std::string(kOtherFormat);
        }
    }
    if (!has_nodes || depth != 0) return std::string(kOtherFormat);
    return std::nullopt;
}

} // namespace levelpack::detail
