// Versioned rows: type name position [rotation scale parent [model material count {key value}]].

#include "validator/scene_text/line_reader.hpp"
#include "validator/scene_text/scene_document.hpp"

namespace levelcook {

using namespace levelpack;

namespace {

void read_header(const TextFile& file, std::string_view line, SceneMetadata& m, Diagnostics& out) {
    const auto after = [&](std::string_view start) {
        return line.starts_with(start) ? std::optional(line.substr(start.size())) : std::nullopt;
    };
    for (const auto& [start, field] :
         {std::pair("# name: ", &m.sceneName), std::pair("# author: ", &m.author),
          std::pair("# version: ", &m.version), std::pair("# description: ", &m.description)})
        if (const auto value = after(start)) *field = *value;
    for (const auto& [start, fields] :
         {std::pair("# gravity: ", std::array{&m.gravityX, &m.gravityY, &m.gravityZ}),
          std::pair("# ambient: ",
                    std::array{&m.ambientLightR, &m.ambientLightG, &m.ambientLightB})}) {
        const auto value = after(start);
        if (!value) continue;
        LineReader reader(file, *value, out);
        for (float* field : fields)
            *field = reader.number("one of three numbers");
        reader.expect_end();
    }
}

void read_row(LineReader row, SceneDocument& document) {
    SceneNode& node = document.scene.nodes.emplace_back();
    node.type = row.word("a type");
    SceneDocument::Origin& origin = document.origins.emplace_back(
        SceneDocument::Origin{row.offset(), row.offset(), row.offset()});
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
    const int count = row.integer("the number of properties");
    if (count < 0) row.fail("the number of properties cannot be negative", "write 0 for none");
    for (int i = 0; i < count && row.ok(); ++i) {
        std::string key = row.string("a property's key");
        node.properties.try_emplace(std::move(key), row.string("a property's value"));
    }
    row.expect_end();
}

} // namespace

SceneDocument parse_rows(const TextFile& file, Diagnostics& out) {
    SceneDocument document;
    for (std::string_view rest = file.text();
         !rest.empty() && document.origins.size() <= kMaxTextSceneNodes;) {
        const std::string_view line = take_line(rest);
        if (line.starts_with('#'))
            read_header(file, line, document.scene.metadata, out);
        else if (!line.empty() && text::trim(line).empty())
            out.add(Code::scene_invalid, file.at(line),
                    "this line holds only blanks, which the engine refuses", "make it empty");
        else if (!line.empty() && line.find_first_of("/{}") != 0)
            read_row({file, line, out}, document);
    }
    if (document.origins.size() <= kMaxTextSceneNodes) check_parents(document, file, out);
    return document;
}

} // namespace levelcook
