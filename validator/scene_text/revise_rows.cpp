#include "validator/base/scanning.hpp"
#include "validator/scene_text/revision.hpp"

#include <fmt/format.h>

#include <cassert>
#include <map>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

std::string row_string(std::string_view content) {
    std::string quoted = "\"";
    for (const char letter : content) {
        if (letter == '"' || letter == '\\') quoted += '\\';
        quoted += letter;
    }
    return quoted + '"';
}

std::string row_of(const SceneNode& node) {
    std::string row =
        fmt::format("{} {} {} {} {} {} {} {} {}", node.type, row_string(node.name),
                    numbers_of(node.position, " "), numbers_of(node.rotation, " "),
                    numbers_of(node.scale, " "), node.parentIndex, row_string(node.modelPath),
                    row_string(node.materialPath), node.properties.size());
    for (const auto& [key, value] : node.properties)
        row += fmt::format(" {} {}", row_string(key), row_string(value));
    return row;
}

/// By the start of each one's line.
std::map<std::string_view, std::string> row_headers_of(const SceneMetadata& metadata) {
    return {{"# name: ", metadata.sceneName},
            {"# author: ", metadata.author},
            {"# version: ", metadata.version},
            {"# description: ", metadata.description},
            {"# gravity: ", numbers_of(gravity_of(metadata), " ")},
            {"# ambient: ", numbers_of(ambient_light_of(metadata), " ")}};
}

/// Changes those that the file has, and gives the lines of the others.
std::string revise_row_headers(const Revision& revision, Splices& splices) {
    const auto old_headers = row_headers_of(revision.before.scene.metadata);
    std::string missing;
    for (const auto& [label, value] : row_headers_of(revision.after.metadata)) {
        if (value == old_headers.at(label)) continue;

        bool is_in_file = false;
        for (std::string_view rest = revision.file.text(); !rest.empty();) {
            const std::string_view line = take_line(rest);
            if (!line.starts_with(label)) continue;
            splices.replace(line.substr(label.size()), value);
            is_in_file = true;
        }
        if (!is_in_file) missing.append(label).append(value).append(revision.line_ending());
    }
    return missing;
}

} // namespace

std::string revise_rows(const Revision& revision) {
    const std::string_view all = revision.file.text();
    assert(all.ends_with('\n'));
    Splices splices(all);

    // The first line may be the one that marks the dialect.
    splices.insert_after(revision.with_ending(revision.line_at(0)),
                         revise_row_headers(revision, splices));

    const std::vector<std::vector<std::size_t>> additions = revision.additions();
    const auto new_rows = [&](const std::vector<std::size_t>& nodes) {
        std::string rows;
        for (const std::size_t node : nodes)
            rows.append(row_of(revision.after.nodes[node])).append(revision.line_ending());
        return rows;
    };

    for (std::size_t i = 0; i < revision.successors.size(); ++i) {
        const std::string_view line = revision.line_at(revision.before.origins[i].node);
        splices.insert_before(line, new_rows(additions[i]));
        const std::optional<std::size_t> successor = revision.successors[i];
        if (!successor) {
            splices.replace(revision.with_ending(line), "");
        } else if (revision.after.nodes[*successor] != revision.before.scene.nodes[i]) {
            splices.replace(line, row_of(revision.after.nodes[*successor]));
        }
    }
    splices.insert_after(all, new_rows(additions.back()));
    return std::move(splices).applied();
}

} // namespace levelcook
