// Object lines: Shape x y z [sizes].

#include "validator/scene_text/line_reader.hpp"
#include "validator/scene_text/scene_document.hpp"

namespace levelcook {

using namespace levelpack;

namespace {

Vec3 read_scale(LineReader& line, std::string_view shape) {
    const bool given = line.has_more();
    const auto size = [&](std::string_view what, float usual) {
        const float value = given ? line.number(what) : usual;
        if (!(value > 0) || value > 1e30F)
            line.fail(fmt::format("{} must be positive", what), "write a size above 0");
        return value;
    };
    if (shape == "Cube" || shape == "Pyramid") return splat(size("the size", 1));
    if (shape == "Plane") return {size("the width", 10), 1, size("the depth", 10)};
    if (shape == "Wall") return {size("the width", 1), size("the height", 2), 1};
    if (shape == "Ramp") {
        const float length = size("the length", 2);
        return {1, size("the height", 1), length};
    }
    const float radius = size("the radius", 0.5F);
    for (const auto& [what, least] :
         {std::pair("the number of slices", 3), std::pair("the number of stacks", 2)})
        if (const int count = given ? line.integer(what) : 16; count < least || count > 256)
            line.fail(fmt::format("{} must be from {} to 256", what, least), "16 is usual");
    return splat(2 * radius);
}

} // namespace

SceneDocument parse_object_lines(const TextFile& file, Diagnostics& out) {
    constexpr std::array<std::string_view, 6> kShapes{"Cube",    "Plane", "Sphere",
                                                      "Pyramid", "Ramp",  "Wall"};
    SceneDocument document;
    std::size_t number = 0;
    for (std::string_view rest = file.text();
         !rest.empty() && document.origins.size() <= kMaxTextSceneNodes;) {
        const std::string_view written = take_line(rest);
        ++number;
        LineReader line(file, written.substr(0, written.find('#')), out);
        if (!line.has_more()) continue;
        const std::string_view shape = line.word("a shape");
        document.origins.push_back({line.offset()});
        if (std::ranges::find(kShapes, shape) == kShapes.end())
            line.fail(quote(shape) + " is not a shape",
                      out.suggest(shape, kShapes,
                                  "the shapes are Cube, Plane, Sphere, Pyramid, Ramp and Wall"));
        SceneNode& node = document.scene.nodes.emplace_back();
        node.name = fmt::format("{}_{}", shape, number);
        node.type = fold_case(shape);
        node.position = line.vector("the position");
        node.scale = read_scale(line, shape);
        line.expect_end();
    }
    return document;
}

} // namespace levelcook
