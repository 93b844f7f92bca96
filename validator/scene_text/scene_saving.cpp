#include "validator/scene_text/scene_saving.hpp"

#include "runtime-loader/format/text.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/json.hpp"
#include "validator/base/wording.hpp"
#include "validator/scene_text/detect_format.hpp"
#include "validator/scene_text/node_json.hpp"
#include "validator/scene_text/revision.hpp"
#include "validator/scene_text/scene_document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

Error loss_of(std::string_view what) {
    return {ErrorCode::invalid,
            fmt::format("{}; save under a new .json name", text::printable(what))};
}

std::string first_error_in(const Diagnostics& findings) {
    for (const Diagnostic& finding : findings.sorted()) {
        if (finding.severity == Severity::error) return finding.message;
    }
    return {};
}

/// For a file that the scene did not come from: each node takes the next one of its name.
std::vector<int> indices_by_name(const Scene& before, const Scene& after) {
    std::map<std::string_view, std::vector<int>> namesakes;
    for (std::size_t i = 0; i < before.nodes.size(); ++i)
        namesakes[before.nodes[i].name].push_back(static_cast<int>(i));

    std::vector<int> indices;
    int last = -1;
    for (const SceneNode& node : after.nodes) {
        const std::vector<int>& candidates = namesakes[node.name];
        const auto next = std::ranges::upper_bound(candidates, last);
        if (next != candidates.end()) last = *next;
        indices.push_back(next != candidates.end() ? last : -1);
    }
    return indices;
}

void pair_nodes(std::span<const int> indices, Revision& revision) {
    revision.successors.resize(revision.before.scene.nodes.size());
    for (std::size_t i = 0; i < indices.size(); ++i) {
        const auto old_index = static_cast<std::size_t>(indices[i]);
        if (indices[i] >= 0 && old_index < revision.successors.size())
            revision.successors[old_index] = i;
    }
}

std::string_view differing_part(const SceneNode& a, const SceneNode& b) {
    if (a.name != b.name) return "name";
    if (a.type != b.type) return "type";
    if (a.parentIndex != b.parentIndex) return "parent";
    if (a.position != b.position) return "position";
    if (a.rotation != b.rotation) return "rotation";
    if (a.scale != b.scale) return "scale";
    if (a.modelPath != b.modelPath) return "model";
    if (a.materialPath != b.materialPath) return "material";
    return "properties";
}

/// What of `wanted` the text does not give back.
std::optional<std::string> find_loss(const TextFile& written, const Scene& wanted) {
    Diagnostics findings;
    const std::optional<SceneDocument> read = parse_scene(written, findings);
    if (!read || findings.has_errors())
        return "in its dialect the scene would not load again: " + first_error_in(findings);

    const std::vector<SceneNode>& nodes = read->scene.nodes;
    for (std::size_t i = 0; i < wanted.nodes.size(); ++i) {
        const SceneNode& node = wanted.nodes[i];
        if (i >= nodes.size()) return "its dialect would lose the node " + quote(node.name);
        if (nodes[i] == node) continue;
        return fmt::format("its dialect would lose the {} of {}", differing_part(nodes[i], node),
                           quote(node.name));
    }
    if (nodes.size() != wanted.nodes.size())
        return "its dialect cannot hold a line break in a text";
    if (read->scene.metadata != wanted.metadata) return "its dialect would lose the metadata";
    return std::nullopt;
}

/// A new file starts as the header of rows alone, which would not load.
std::optional<SceneDocument> parse_basis(const TextFile& file, Diagnostics& findings) {
    if (text::trim(file.text()) == kRowsHeader) return SceneDocument();
    return parse_scene(file, findings);
}

Result<std::string> revise(const Revision& revision, const JsonDocument& fresh) {
    switch (detect_syntax(revision.file)) {
    case SceneSyntax::rows: return revise_rows(revision);
    case SceneSyntax::ini: return revise_ini(revision);
    case SceneSyntax::object_lines: return revise_object_lines(revision);
    case SceneSyntax::json: break;
    }
    Diagnostics reported_already;
    const auto old = JsonDocument::parse(revision.file, reported_already);
    if (!old || !is_node_json(old->root()))
        return loss_of("it is a reflected scene, whose components would be lost");
    return revise_node_json(revision, *old, fresh);
}

} // namespace

Result<std::string> revised_scene(const TextFile& file, std::string_view node_json,
                                  std::span<const int> indices) {
    const bool ends_its_line = file.text().ends_with('\n');
    const TextFile basis(file.path(), ends_its_line ? file.text() : file.text() + '\n');

    Diagnostics findings;
    const std::optional<SceneDocument> before = parse_basis(basis, findings);
    if (!before || findings.has_errors()) {
        return loss_of(fmt::format("it is no scene that loads ({}), and would be lost",
                                   first_error_in(findings)));
    }

    const auto fresh = JsonDocument::parse({"", std::string(node_json)}, findings);
    const auto after = fresh ? parse_node_json(*fresh, findings) : std::nullopt;
    if (!after) return Error(ErrorCode::invalid, first_error_in(findings));

    Revision revision{.file = basis, .before = *before, .after = after->scene};
    if (indices.empty()) {
        pair_nodes(indices_by_name(before->scene, after->scene), revision);
    } else {
        pair_nodes(indices, revision);
    }

    Result<std::string> revised = revise(revision, *fresh);
    if (!revised) return revised;
    if (const auto loss = find_loss({file.path(), *revised}, after->scene)) return loss_of(*loss);
    return revised;
}

} // namespace levelcook
