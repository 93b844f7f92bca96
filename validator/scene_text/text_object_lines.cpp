// Object lines: Shape x y z [sizes].

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/scanning.hpp"
#include "validator/base/text_file.hpp"
#include "validator/base/unicode.hpp"
#include "validator/base/wording.hpp"
#include "validator/scene_text/line_reader.hpp"
#include "validator/scene_text/scene_document.hpp"
#include "validator/scene_text/text_dialects.hpp"

#include <levelpack/math.hpp>
#include <levelpack/scene.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>

namespace levelcook {

using namespace levelpack;

namespace {

constexpr std::array<std::string_view, 6> kObjectShapes{"Cube",    "Plane", "Sphere",
                                                        "Pyramid", "Ramp",  "Wall"};

// In metres. Far enough under the largest float that a radius can be doubled.
constexpr float kLargestObjectSize = 1e30F;

// The engine's bounds on how finely a sphere is divided.
constexpr int kFewestSlices = 3;
constexpr int kFewestStacks = 2;
constexpr int kMostDivisions = 256;

float read_size(LineReader& line, std::string_view what) {
    const float size = line.number(what);
    if (size <= 0 || size > kLargestObjectSize) {
        line.fail(fmt::format("{} must be positive", what), "write a size above 0");
    }
    return size;
}

/// The count is checked as the engine checks it, but a cooked sphere does not follow it.
void skip_divisions(LineReader& line, std::string_view what, int fewest) {
    const int count = line.integer(what);
    if (count < fewest || count > kMostDivisions) {
        line.fail(fmt::format("{} must be from {} to {}", what, fewest, kMostDivisions),
                  "16 is usual");
    }
}

/// In metres: the engine's sizes for a line that gives none.
Vec3 default_scale_of(std::string_view shape) {
    if (shape == "Plane") return {10, 1, 10};
    if (shape == "Wall") return {1, 2, 1};
    if (shape == "Ramp") return {1, 1, 2};
    return {1, 1, 1};
}

Vec3 read_scale(LineReader& line, std::string_view shape) {
    if (shape == "Plane") {
        const float width = read_size(line, "the width");
        const float depth = read_size(line, "the depth");
        return {width, 1, depth};
    }
    if (shape == "Wall") {
        const float width = read_size(line, "the width");
        const float height = read_size(line, "the height");
        return {width, height, 1};
    }
    if (shape == "Ramp") {
        const float run = read_size(line, "the length");
        const float height = read_size(line, "the height");
        return {1, height, run};
    }
    if (shape == "Sphere") {
        const float radius = read_size(line, "the radius");
        skip_divisions(line, "the number of slices", kFewestSlices);
        skip_divisions(line, "the number of stacks", kFewestStacks);
        return splat(2 * radius);
    }
    return splat(read_size(line, "the size"));
}

void read_object_line(LineReader& line, std::size_t line_number, SceneDocument& document,
                      Diagnostics& out) {
    const std::string_view shape = line.word("a shape");
    document.origins.push_back({.node = line.offset()});
    if (std::ranges::find(kObjectShapes, shape) == kObjectShapes.end()) {
        line.fail(quote(shape) + " is not a shape",
                  out.suggest(shape, kObjectShapes,
                              "the shapes are Cube, Plane, Sphere, Pyramid, Ramp and Wall"));
    }

    SceneNode& node = document.scene.nodes.emplace_back();
    node.name = fmt::format("{}_{}", shape, line_number);
    node.type = fold_case(shape);
    node.position = line.vector("the position");
    node.scale = line.has_more() ? read_scale(line, shape) : default_scale_of(shape);
    line.expect_end();
}

} // namespace

SceneDocument parse_object_lines(const TextFile& file, Diagnostics& out) {
    SceneDocument document;
    std::string_view rest = file.text();
    std::size_t line_number = 0;
    while (!rest.empty() && !has_too_many_nodes(document)) {
        const std::string_view written = take_line(rest);
        ++line_number;

        const std::string_view before_comment = written.substr(0, written.find('#'));
        LineReader line(file, before_comment, out);
        if (line.has_more()) read_object_line(line, line_number, document, out);
    }
    return document;
}

} // namespace levelcook
