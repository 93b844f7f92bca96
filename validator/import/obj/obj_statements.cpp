#include "validator/import/obj/obj_statements.hpp"

#include "runtime-loader/format/text.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/scanning.hpp"
#include "validator/base/wording.hpp"
#include "validator/import/import_context.hpp"
#include "validator/import/obj/obj_contents.hpp"
#include "validator/import/obj/obj_corners.hpp"
#include "validator/import/obj/obj_source.hpp"
#include "validator/import/obj/obj_vertices.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

namespace levelcook::obj {
namespace {

// Statements that change no polygon: the details of curves and surfaces, and hints to a renderer.
constexpr auto kHarmlessKeywords = std::to_array<std::string_view>(
    {"vp",       "cstype", "deg",    "bmat",   "step",       "parm",      "trim",  "hole",
     "scrv",     "sp",     "end",    "con",    "mg",         "bevel",     "ctech", "c_interp",
     "d_interp", "lod",    "usemap", "maplib", "shadow_obj", "trace_obj", "stech", "csh"});

bool is_harmless(std::string_view keyword) {
    if (keyword.empty() || keyword.starts_with('#')) return true;
    return std::ranges::find(kHarmlessKeywords, keyword) != kHarmlessKeywords.end();
}

bool has_object_statement(std::string_view rest) {
    while (!rest.empty()) {
        std::string_view line = take_line(rest);
        if (take_word(line) == "o") return true;
    }
    return false;
}

class StatementReader {
public:
    explicit StatementReader(const Source& source)
        : source_(source), context_(source.context), corner_reader_(source, contents_.vertices) {
        contents_.groups_are_objects = !has_object_statement(source.text());
        contents_.objects.emplace_back();
    }

    Contents read() && {
        std::string_view rest = source_.text();
        while (!rest.empty())
            read_line(take_line(rest));

        corner_reader_.check_ranges();
        if (contents_.vertices.positions.empty() && saw_unknown_keyword_)
            source_.fail("it is not an OBJ model");

        return std::move(contents_);
    }

private:
    Object& current_object() { return contents_.objects[current_object_]; }

    // Nearly every line is a vertex or a face, so those are tried first.
    void read_line(std::string_view rest) {
        const std::string_view keyword = take_word(rest);
        if (keyword == "v") {
            read_position(source_, keyword, rest, contents_.vertices);
            current_object().declared.add(contents_.vertices.positions.back());
        } else if (keyword == "vt") {
            read_uv(source_, keyword, rest, contents_.vertices);
        } else if (keyword == "vn") {
            read_normal(source_, keyword, rest, contents_.vertices);
        } else if (keyword == "f" || keyword == "fo") {
            read_corners(rest);
            add_face(keyword);
        } else if (keyword == "l" || keyword == "p") {
            read_corners(rest);
            add_loose_corners(/*as_line=*/keyword == "l");
        } else {
            current_faces_ = nullptr; // the object or the shading may change
            read_other_statement(keyword, levelpack::text::trim(rest));
        }
    }

    void read_other_statement(std::string_view keyword, std::string_view argument) {
        if (keyword == "o")
            begin_object(argument);
        else if (keyword == "g")
            enter_group(argument);
        else if (keyword == "usemtl")
            shading_.material = argument;
        else if (keyword == "s")
            enter_smoothing_group(argument);
        else if (keyword == "mtllib")
            add_libraries(argument);
        else if (keyword == "curv" || keyword == "curv2")
            contents_.not_carried["curves"].insert(current_object().name);
        else if (keyword == "surf")
            refuse_unsupported(keyword, "it has a free-form (NURBS) surface");
        else if (keyword == "call")
            refuse_unsupported(keyword, "it includes another file with 'call'");
        else if (!is_harmless(keyword))
            report_unknown(keyword);
    }

    /// Each `o` is an object of its own, even under a name that another has.
    void begin_object(std::string_view name) {
        current_object_ = contents_.objects.size();
        contents_.objects.push_back({.name = name});
        group_ = {};

        const std::size_t named_objects = contents_.objects.size() - 1;
        context_.check_node_count(named_objects);
    }

    /// Unlike an object, a group may be taken up again later.
    void enter_group(std::string_view name) {
        if (!contents_.groups_are_objects) {
            group_ = name;
            return;
        }

        const auto [group, is_new] = object_of_group_.try_emplace(name, contents_.objects.size());
        if (is_new) begin_object(name);
        current_object_ = group->second;
    }

    void enter_smoothing_group(std::string_view name) {
        shading_.smooth = name != "off" && name != "0";
        const auto next_number = static_cast<std::uint32_t>(smoothing_groups_.size());
        smoothing_group_ = smoothing_groups_.try_emplace(name, next_number).first->second;
    }

    void add_libraries(std::string_view names) {
        if (!names.empty() && libraries_.insert(names).second) contents_.libraries.push_back(names);
    }

    void read_corners(std::string_view line) {
        std::string_view rest = line.substr(0, line.find('#'));
        corners_.clear();
        for (std::string_view word = take_word(rest); !word.empty(); word = take_word(rest))
            corners_.push_back(corner_reader_.read(word));
    }

    void add_face(std::string_view keyword) {
        if (corners_.size() < 3) {
            context_.out.add(Code::model_line_ignored, source_.at(keyword),
                             "this face has fewer than three corners, so it is ignored",
                             "export the model again; the file may be cut short");
            add_loose_corners(/*as_line=*/false);
            return;
        }

        if (current_faces_ == nullptr) {
            current_faces_ = &current_object().faces[shading_];
            if (!group_.empty()) current_object().groups.insert(group_);
        }
        Faces& faces = *current_faces_;
        faces.corners.insert(faces.corners.end(), corners_.begin(), corners_.end());
        faces.sizes.push_back(static_cast<std::uint32_t>(corners_.size()));

        faces.smoothing_groups.push_back(smoothing_group_);
        triangles_ += corners_.size() - 2;
        context_.check_triangle_count(triangles_);
    }

    /// Points and lines have no surface, but they still say where their object is.
    void add_loose_corners(bool as_line) {
        for (const Corner& corner : corners_)
            current_object().loose_positions.push_back(corner.position);
        const bool can_be_a_path = as_line && corners_.size() > 1 && !current_object().name.empty();
        if (!can_be_a_path) {
            contents_.not_carried[as_line ? "lines" : "points"].insert(current_object().name);
            return;
        }
        for (std::size_t i = 1; i < corners_.size(); ++i)
            current_object().edges.push_back({corners_[i - 1].position, corners_[i].position});
    }

    [[noreturn]] void refuse_unsupported(std::string_view keyword, std::string_view problem) const {
        context_.refuse(source_.at(keyword), problem, "convert it to a mesh before you export",
                        Code::model_unsupported);
    }

    void report_unknown(std::string_view keyword) {
        saw_unknown_keyword_ = true;
        context_.out.add(Code::model_line_ignored, source_.at(keyword),
                         quote(keyword) + " is not an OBJ statement, so its line is ignored",
                         "export the model again, or start the line with # if it is a comment");
    }

    const Source& source_;
    ImportContext& context_;
    Contents contents_;
    CornerReader corner_reader_;
    std::vector<Corner> corners_; ///< Of the line being read.

    std::map<std::string_view, std::size_t> object_of_group_;
    std::size_t current_object_ = 0;
    Shading shading_;
    Faces* current_faces_ = nullptr; ///< Of that object and shading, once a face has needed them.

    std::set<std::string_view> libraries_;
    std::string_view group_; ///< Within an `o`.
    std::map<std::string_view, std::uint32_t> smoothing_groups_;
    std::uint32_t smoothing_group_ = 0;
    bool saw_unknown_keyword_ = false;
    std::uint64_t triangles_ = 0;
};

} // namespace

Contents read_statements(const Source& source) { return StatementReader(source).read(); }

} // namespace levelcook::obj
