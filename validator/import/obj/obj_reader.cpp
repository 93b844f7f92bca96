// Wavefront OBJ, from appendix B1 of the Advanced Visualizer manual, with the habits of today's
// exporters.

#include "validator/base/weld.hpp"
#include "validator/import/obj/mtl.hpp"
#include "validator/import/triangulate.hpp"

#include <set>

namespace levelcook {

using namespace levelpack;

namespace {

constexpr std::uint32_t kNoIndex = 0xFFFFFFFF;
using Corner = Welder::Key; // position, UV and normal

struct Faces {
    std::vector<Corner> corners;
    std::vector<std::uint32_t> sizes;
};

struct Object {
    std::string_view name{};
    std::map<std::pair<std::string_view, bool>, Faces> by_material_and_smoothing{};
    std::vector<std::uint32_t> loose{}; // the vertices of its points and lines
    Bounds declared{};                  // the vertices written under it
};

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

// A backslash at the end of a line joins it to the next. Blanks take its place, so offsets stay as
// they are.
std::string join_continued_lines(std::string text) {
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view line = text::trim(take_line(rest));
        if (!line.ends_with('\\') || line.starts_with('#'))
            continue; // a comment ends with its line
        std::fill(text.begin() + (&line.back() - text.data()), text.end() - std::ssize(rest), ' ');
    }
    return text;
}

class ObjReader {
public:
    ObjReader(ImportContext& context, const TextFile& file)
        : context_(context), file_(file), text_(file.text()) {
        if (text_.find('\\') != std::string_view::npos)
            text_ = joined_ = join_continued_lines(file.text());
    }

    void read() {
        if (text_.find('\0') != std::string_view::npos)
            fail(text_.substr(0, 0), "it is not text, so it is not an OBJ model");
        for (std::string_view rest = text_; !rest.empty() && !has_objects_;) {
            std::string_view line = take_line(rest);
            has_objects_ = take_word(line) == "o";
        }
        for (std::string_view rest = text_; !rest.empty();)
            statement(take_line(rest));
        const std::array counts{positions_.size(), uvs_.size(), normals_.size()};
        for (std::size_t kind = 0; kind < 3; ++kind)
            if (highest_[kind].first > counts[kind])
                fail(highest_[kind].second, fmt::format("this refers to {} {}, and the file has {}",
                                                        std::array{"vertex", "UV", "normal"}[kind],
                                                        highest_[kind].first, counts[kind]));
        if (positions_.empty() && saw_unknown_) fail(text_.substr(0, 0), "it is not an OBJ model");
        for (std::size_t i = context_.model.materials.size(); i > 0; --i)
            materials_[context_.model.materials[i - 1].name] = static_cast<int>(i - 1);
        for (const Object& object : objects_)
            add_node(object);
        context_.note_not_carried({left_behind_.begin(), left_behind_.end()});
    }

private:
    [[nodiscard]] Location at(std::string_view part) const {
        return file_.at(static_cast<std::size_t>(part.data() - text_.data()), part.size());
    }

    [[noreturn]] void fail(std::string_view part, std::string_view problem,
                           std::string help = "export it again",
                           Code code = Code::model_unreadable) const {
        throw ModelRefusal(
            {code, at(part),
             fmt::format("{} cannot be read: {}", quote(file_name_of(file_.path())), problem),
             std::move(help)});
    }

    void statement(std::string_view rest) {
        const std::string_view keyword = take_word(rest);
        if (keyword == "v" || keyword == "vt" || keyword == "vn") return vertex(keyword, rest);
        if (keyword == "f" || keyword == "fo" || keyword == "l" || keyword == "p")
            return element(keyword, rest);
        rest = text::trim(rest);
        faces_ = nullptr;
        if (keyword == "o" || (keyword == "g" && !has_objects_)) {
            begin_object(rest);
        } else if (keyword == "usemtl") {
            material_ = rest;
        } else if (keyword == "s") {
            smooth_ = rest != "off" && rest != "0";
        } else if (keyword == "mtllib") {
            if (!rest.empty() && libraries_.insert(rest).second &&
                !read_material_libraries(context_, rest, at(rest)))
                library_absent_ = true;
        } else if (is_among(keyword, {"surf", "call"})) {
            fail(keyword,
                 keyword == "surf" ? "it has a free-form (NURBS) surface"
                                   : "it includes another file with 'call'",
                 "convert it to a mesh before you export", Code::model_unsupported);
        } else if (is_among(keyword, {"curv", "curv2"})) {
            left_behind_.insert("curves");
        } else if (!keyword.empty() && keyword[0] != '#' &&
                   !is_among(keyword, {"g",          "vp",        "cstype", "deg",    "bmat",
                                       "step",       "parm",      "trim",   "hole",   "scrv",
                                       "sp",         "end",       "con",    "mg",     "bevel",
                                       "c_interp",   "d_interp",  "lod",    "usemap", "maplib",
                                       "shadow_obj", "trace_obj", "ctech",  "stech",  "csh"})) {
            saw_unknown_ = true;
            context_.out.add(Code::model_line_ignored, at(keyword),
                             quote(keyword) + " is not an OBJ statement, so its line is ignored",
                             "export the model again, or start the line with # if it is a comment");
        }
    }

    // A group may be taken up again later. Each `o` is an object of its own, so that two may place
    // one prop.
    void begin_object(std::string_view name) {
        current_ = has_objects_ ? objects_.size()
                                : groups_.try_emplace(name, objects_.size()).first->second;
        if (current_ == objects_.size()) objects_.push_back({name});
        context_.check_node_count(objects_.size() - 1);
    }

    void vertex(std::string_view keyword, std::string_view rest) {
        std::array<float, 8> v{};
        std::size_t count = 0;
        for (auto word = take_word(rest); !word.empty() && word[0] != '#' && count < v.size();
             word = take_word(rest)) {
            auto number = text::parse_float(word);
            // A comment may touch the last number, but "1.#INF" is how old Windows programs print
            // infinity.
            if (const std::size_t mark = number ? 0 : word.find('#');
                mark > 0 && word.find(".#") == std::string_view::npos) {
                number = text::parse_float(word.substr(0, mark));
                rest = {};
            }
            const std::string lower = number ? "" : fold_case(word);
            const bool not_finite =
                lower.find("nan") != std::string::npos || lower.find("in") != std::string::npos;
            if (!number && !(not_finite && keyword != "v")) // a bad normal or UV moves nothing
                fail(word,
                     quote(word) + (not_finite ? " is not a finite number" : " is not a number"),
                     number_help(word), not_finite ? Code::not_finite : Code::model_unreadable);
            v[count++] = number.value_or(0);
        }
        if (count < (keyword == "vt" ? 1 : 3)) fail(keyword, "this line has too few numbers");
        if (keyword == "vt") return uvs_.push_back({v[0], 1 - v[1]});
        if (keyword == "vn") return normals_.push_back({v[0], v[1], v[2]});
        if (count >= 6) { // a colour; a lone fourth number is a weight, which only curves use
            colors_.resize(positions_.size(), to_color(1, 1, 1, 1));
            const auto linear = [](float c) {
                return c <= 0.04045F ? c / 12.92F : std::pow((c + 0.055F) / 1.055F, 2.4F);
            };
            const float unit = std::max({v[3], v[4], v[5]}) > 1.001F ? 255 : 1;
            colors_.push_back(
                to_color(linear(v[3] / unit), linear(v[4] / unit), linear(v[5] / unit), 1));
        }
        positions_.push_back({v[0], v[1], v[2]});
        objects_[current_].declared.add(positions_.back());
    }

    Corner corner(std::string_view word) {
        Corner result{kNoIndex, kNoIndex, kNoIndex};
        const std::array counts{positions_.size(), uvs_.size(), normals_.size()};
        std::string_view rest = word;
        for (std::size_t kind = 0; kind < 3 && !rest.empty(); ++kind) {
            const std::string_view digits = rest.substr(0, rest.find('/'));
            rest.remove_prefix(std::min(digits.size() + 1, rest.size()));
            if (kind > 0 && (digits.empty() || digits == "0")) continue;
            const std::int64_t written =
                text::parse_int(digits.substr(digits.starts_with('+') ? 1 : 0)).value_or(0);
            const std::int64_t number =
                written < 0 ? static_cast<std::int64_t>(counts[kind]) + written + 1 : written;
            if (number <= 0) fail(word, quote(word) + " is not the number of a vertex");
            result[kind] = static_cast<std::uint32_t>(number - 1);
            if (result[kind] >= highest_[kind].first)
                highest_[kind] = {static_cast<std::size_t>(number), word};
        }
        return result;
    }

    void element(std::string_view keyword, std::string_view rest) {
        Object& object = objects_[current_];
        rest = rest.substr(0, rest.find('#'));
        polygon_.clear();
        for (auto word = take_word(rest); !word.empty(); word = take_word(rest))
            polygon_.push_back(corner(word));
        if (keyword[0] == 'f' && polygon_.size() < 3)
            context_.out.add(Code::model_line_ignored, at(keyword),
                             "this face has fewer than three corners, so it is ignored",
                             "export the model again; the file may be cut short");
        if (keyword[0] != 'f' || polygon_.size() < 3) {
            for (const Corner& each : polygon_)
                object.loose.push_back(each[0]);
            left_behind_.insert("points or lines");
            return;
        }
        if (faces_ == nullptr) faces_ = &object.by_material_and_smoothing[{material_, smooth_}];
        faces_->corners.insert(faces_->corners.end(), polygon_.begin(), polygon_.end());
        faces_->sizes.push_back(static_cast<std::uint32_t>(polygon_.size()));
        context_.check_triangle_count(triangles_ += polygon_.size() - 2);
    }

    int material_index(std::string_view name) {
        const auto [entry, is_new] = materials_.try_emplace(std::string(name), -1);
        if (is_new && !libraries_.empty() && !library_absent_ &&
            !is_among(name, {"", "(null)", "None", "default"}))
            context_.out.add(
                Code::material_missing, at(name),
                fmt::format("the material {} is not in the material file", quote(name)),
                "export the model again, with its materials");
        return entry->second;
    }

    [[nodiscard]] Primitive make_primitive(const Faces& faces) const {
        Primitive primitive;
        Welder welder(faces.corners.size());
        std::vector<Vec3> outline;
        std::vector<std::uint32_t> triangles;
        const Corner* first = faces.corners.data();
        for (const std::uint32_t size : faces.sizes) {
            outline.clear();
            triangles.clear();
            for (std::uint32_t i = 0; i < size; ++i)
                outline.push_back(positions_[first[i][0]]);
            triangulate(outline, triangles);
            for (const std::uint32_t i : triangles)
                primitive.indices.push_back(welder.add(first[i]));
            first += size;
        }
        const auto any_has = [&](std::size_t kind) {
            return std::ranges::any_of(welder.keys(),
                                       [&](const Corner& c) { return c[kind] != kNoIndex; });
        };
        const bool has_uvs = any_has(1), has_normals = any_has(2);
        for (const auto [position, uv, normal] : welder.keys()) {
            primitive.positions.push_back(positions_[position]);
            if (has_uvs) primitive.uv0.push_back(uv == kNoIndex ? Uv{} : uvs_[uv]);
            if (has_normals)
                primitive.normals.push_back(normal == kNoIndex ? Vec3{} : normals_[normal]);
            if (!colors_.empty())
                primitive.colors.push_back(position < colors_.size() ? colors_[position]
                                                                     : to_color(1, 1, 1, 1));
        }
        return primitive;
    }

    void add_node(const Object& object) {
        ModelMesh mesh;
        for (const auto& [key, faces] : object.by_material_and_smoothing) {
            Primitive& primitive = mesh.primitives.emplace_back(make_primitive(faces));
            primitive.material = material_index(key.first);
            primitive.smooth = key.second;
        }
        if (object.name.empty() && mesh.primitives.empty()) return;
        Bounds box = mesh.bounds();
        for (const std::uint32_t index : object.loose)
            box.add(positions_[index]);
        if (box.empty()) box = object.declared;
        ModelNode node{.name = std::string(object.name),
                       .mesh = static_cast<int>(context_.model.meshes.size())};
        if (!box.empty()) node.base = Vec3{box.center().x, box.min.y, box.center().z};
        context_.model.meshes.push_back(std::move(mesh));
        context_.model.nodes.push_back(std::move(node));
    }

    ImportContext& context_;
    const TextFile& file_;
    std::string joined_;
    std::string_view text_, material_;
    bool has_objects_ = false, smooth_ = false, saw_unknown_ = false, library_absent_ = false;

    std::vector<Vec3> positions_, normals_;
    std::vector<Uv> uvs_;
    std::vector<Color> colors_;
    std::array<std::pair<std::size_t, std::string_view>, 3>
        highest_{}; // a face may come before its vertices
    std::uint64_t triangles_ = 0;

    std::vector<Object> objects_{1};
    std::size_t current_ = 0;
    Faces* faces_ = nullptr;
    std::vector<Corner> polygon_;
    std::map<std::string_view, std::size_t> groups_;
    std::map<std::string, int> materials_;
    std::set<std::string_view> libraries_;
    std::set<std::string> left_behind_;
};

} // namespace

void read_obj(ImportContext& context, std::string bytes) {
    const TextFile file = TextFile::decode(context.model.file, std::move(bytes), context.out);
    ObjReader(context, file).read();
}

} // namespace levelcook
