// Versioned rows: type name position [rotation scale parent [model material count {key value}]].

#include "runtime-loader/format/text.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/scanning.hpp"
#include "validator/base/text_file.hpp"
#include "validator/scene_text/line_reader.hpp"
#include "validator/scene_text/node_checks.hpp"
#include "validator/scene_text/scene_document.hpp"
#include "validator/scene_text/text_dialects.hpp"

#include <levelpack/scene.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

namespace levelcook {

using namespace levelpack;

namespace {

void read_three_numbers(LineReader line, float& first, float& second, float& third) {
    for (float* field : {&first, &second, &third})
        *field = line.number("one of three numbers");
    line.expect_end();
}

/// Takes a line like `# name: Pier`. Any other that starts with # is a comment.
void read_header_line(const TextFile& file, std::string_view line, SceneMetadata& metadata,
                      Diagnostics& out) {
    constexpr std::string_view kSeparator = ": ";
    const std::size_t separator = line.find(kSeparator);
    if (separator == std::string_view::npos) return;
    const std::string_view label = line.substr(0, separator);
    const std::string_view value = line.substr(separator + kSeparator.size());

    if (label == "# name") {
        metadata.sceneName = value;
    } else if (label == "# author") {
        metadata.author = value;
    } else if (label == "# version") {
        metadata.version = value;
    } else if (label == "# description") {
        metadata.description = value;
    } else if (label == "# gravity") {
        read_three_numbers(LineReader(file, value, out), metadata.gravityX, metadata.gravityY,
                           metadata.gravityZ);
    } else if (label == "# ambient") {
        read_three_numbers(LineReader(file, value, out), metadata.ambientLightR,
                           metadata.ambientLightG, metadata.ambientLightB);
    }
}

void read_row_properties(LineReader& row, SceneNode& node) {
    const int count = row.integer("the number of properties");
    if (count < 0) row.fail("the number of properties cannot be negative", "write 0 for none");

    for (int i = 0; i < count && row.ok(); ++i) {
        std::string key = row.string("a property's key");
        std::string value = row.string("a property's value");
        node.properties.try_emplace(std::move(key), std::move(value));
    }
}

void read_row(LineReader row, SceneDocument& document) {
    SceneNode& node = document.scene.nodes.emplace_back();
    SceneDocument::Origin& origin = document.origins.emplace_back();

    node.type = row.word("a type");
    origin = {.node = row.offset(), .model = row.offset(), .material = row.offset()};
    node.name = row.string("a name");
    if (node.name.empty()) row.fail("a node's name cannot be empty", "give it one");
    node.position = row.vector("the position");
    if (!row.has_more()) return;

    node.rotation = row.vector("the rotation");
    node.scale = row.vector("the scale");
    const int parent = row.integer("the parent's index");
    if (row.ok()) node.parentIndex = parent;
    if (!row.has_more()) return;

    node.modelPath = row.string("the model's path");
    origin.model = row.offset();
    node.materialPath = row.string("the material's path");
    origin.material = row.offset();
    read_row_properties(row, node);
    row.expect_end();
}

} // namespace

SceneDocument parse_rows(const TextFile& file, Diagnostics& out) {
    SceneDocument document;
    std::string_view rest = file.text();
    while (!rest.empty() && !has_too_many_nodes(document)) {
        const std::string_view line = take_line(rest);
        if (line.empty()) continue;
        const bool is_comment_or_brace = line[0] == '/' || line[0] == '{' || line[0] == '}';
        if (is_comment_or_brace) continue;

        if (line.starts_with('#')) {
            read_header_line(file, line, document.scene.metadata, out);
        } else if (text::trim(line).empty()) {
            out.add(Code::scene_invalid, file.at(line),
                    "this line holds only blanks, which the engine refuses", "make it empty");
        } else {
            read_row(LineReader(file, line, out), document);
        }
    }

    // In a scene that was cut short, a parent may be among the nodes that were not read.
    if (!has_too_many_nodes(document)) check_parents(document, file, out);
    return document;
}

} // namespace levelcook
