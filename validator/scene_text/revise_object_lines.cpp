#include "runtime-loader/format/text.hpp"
#include "validator/base/scanning.hpp"
#include "validator/scene_text/revision.hpp"

#include <initializer_list>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

/// What stands after the position, but for a sphere's divisions.
std::vector<float> object_sizes_of(const SceneNode& node) {
    const Vec3 scale = node.scale;
    if (node.type == "plane") return {scale.x, scale.z};
    if (node.type == "wall") return {scale.x, scale.y};
    if (node.type == "ramp") return {scale.z, scale.y};
    if (node.type == "sphere") return {scale.x / 2};
    return {scale.x};
}

void revise_object_line(std::string_view line, const SceneNode& before, const SceneNode& after,
                        Splices& splices) {
    std::string_view rest = line.substr(0, line.find('#'));
    std::string_view word = take_word(rest); // the shape
    for (std::size_t axis = 0; axis < 3; ++axis) {
        word = take_word(rest);
        if (after.position[axis] != before.position[axis])
            splices.replace(word, text::shortest(after.position[axis]));
    }
    if (after.scale == before.scale) return;

    const bool has_sizes = !text::trim(rest).empty();
    for (const float size : object_sizes_of(after)) {
        if (has_sizes) {
            splices.replace(take_word(rest), text::shortest(size));
        } else {
            splices.insert_after(word, " " + text::shortest(size));
        }
    }
    if (!has_sizes && after.type == "sphere") splices.insert_after(word, " 16 16"); // as by default
}

} // namespace

// A node is named after the number of its line. So the line of one that is gone stays, empty, and
// a new one, which has a name of its own, cannot be held.
std::string revise_object_lines(const Revision& revision) {
    Splices splices(revision.file.text());
    for (std::size_t i = 0; i < revision.successors.size(); ++i) {
        const std::string_view line = revision.line_at(revision.before.origins[i].node);
        if (const std::optional<std::size_t> successor = revision.successors[i]) {
            revise_object_line(line, revision.before.scene.nodes[i],
                               revision.after.nodes[*successor], splices);
        } else {
            splices.replace(line.substr(0, line.find('#')), "");
        }
    }
    return std::move(splices).applied();
}

} // namespace levelcook
