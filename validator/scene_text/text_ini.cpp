// The INI dialect: [Scene], then a section for each node.

#include "validator/scene_text/scene_document.hpp"

namespace levelcook {

using namespace levelpack;

namespace {

struct IniSection {
    std::string_view name;
    std::map<std::string_view, std::string_view> values{};

    [[nodiscard]] bool is_node() const {
        return name == "Object" || name == "Terrain" || name == "Camera" || name == "SpawnPoint";
    }
};

class IniReader {
public:
    IniReader(const TextFile& file, Diagnostics& out) : file_(file), out_(out) {}

    SceneDocument read() {
        IniSection section{std::string_view(file_.text()).substr(0, 0)};
        for (std::string_view rest = file_.text();
             !rest.empty() && document_.origins.size() <= kMaxTextSceneNodes;) {
            const std::string_view line = text::trim(take_line(rest));
            if (line.empty() || line[0] == '#' || line[0] == ';') continue;
            if (line[0] != '[') {
                read_pair(line, section);
                continue;
            }
            finish(section);
            if (!line.ends_with(']'))
                fail(line, "a section's line must end with ]",
                     "close it, and put any comment on its own line");
            section = {text::trim(line.substr(1, line.size() - (line.ends_with(']') ? 2 : 1)))};
        }
        finish(section);
        check_unique_names(document_, file_, Code::scene_invalid, out_);
        for (const auto& [name, seen] : ignored_)
            out_.add(Code::scene_section_ignored, file_.at(seen.first),
                     fmt::format("{} [{}] {} ignored, as in the engine's scene loader",
                                 count_of(seen.second, "section"), name,
                                 seen.second == 1 ? "is" : "are"),
                     out_.suggest(name,
                                  std::array{"Scene", "Object", "Terrain", "Camera", "SpawnPoint"},
                                  "to keep its data, make it an [Object] with a type of your own"));
        return std::move(document_);
    }

private:
    void fail(std::string_view part, std::string message, std::string help) {
        out_.add(Code::scene_invalid, file_.at(part), std::move(message), std::move(help));
    }

    void read_pair(std::string_view line, IniSection& section) {
        const std::size_t equals = line.find('=');
        if (equals == 0)
            fail(line, "this line has no key before its =", "write key=value");
        else if (equals != std::string_view::npos)
            section.values[text::trim(line.substr(0, equals))] =
                text::trim(line.substr(equals + 1));
        else if (section.is_node() || section.name == "Scene")
            fail(line, "this line has no =", "write key=value, or start a comment with #");
    }

    Vec3 vector(std::string_view key, std::string_view value) {
        const auto result = text::parse_vec3(text::trim(value.substr(0, value.find('#'))));
        if (!result)
            fail(value,
                 fmt::format("{} is {}, but it must be three finite numbers", key, quote(value)),
                 "write it like 1.5, 0, -2, with decimal points and not decimal commas");
        return result.value_or(Vec3{});
    }

    void finish(const IniSection& section) {
        if (section.is_node())
            add_node(section);
        else if (section.name == "Scene")
            read_metadata(section);
        else if (!section.name.empty() || !section.values.empty())
            ++ignored_.try_emplace(section.name, section.name, 0).first->second.second;
    }

    void read_metadata(const IniSection& section) {
        SceneMetadata& m = document_.scene.metadata;
        const auto spread = [](Vec3 v) { return std::tuple(v.x, v.y, v.z); };
        for (const auto& [key, value] : section.values) {
            if (key == "name")
                m.sceneName = value;
            else if (key == "author")
                m.author = value;
            else if (key == "version")
                m.version = value;
            else if (key == "description")
                m.description = value;
            else if (key == "gravity")
                std::tie(m.gravityX, m.gravityY, m.gravityZ) = spread(vector(key, value));
            else if (key == "ambientLight")
                std::tie(m.ambientLightR, m.ambientLightG, m.ambientLightB) =
                    spread(vector(key, value));
            else
                out_.add(
                    Code::scene_section_ignored, file_.at(key),
                    fmt::format("the key {} of [Scene] is ignored, as in the engine's scene loader",
                                quote(key)),
                    out_.suggest(key,
                                 std::array{"name", "author", "version", "description", "gravity",
                                            "ambientLight"},
                                 ""));
        }
    }

    void add_node(const IniSection& section) {
        SceneNode& node = document_.scene.nodes.emplace_back();
        const std::size_t start = file_.offset_of(section.name);
        SceneDocument::Origin& origin =
            document_.origins.emplace_back(SceneDocument::Origin{start, start, start});
        const bool typed_by_section = section.name == "Camera" || section.name == "SpawnPoint";
        if (typed_by_section) node.type = section.name;
        for (const auto& [key, value] : section.values) {
            if (key == "model") origin.model = file_.offset_of(value);
            if (key == "material") origin.material = file_.offset_of(value);
            if (key == "name")
                node.name = value;
            else if (key == "type" && !typed_by_section)
                node.type = value;
            else if (key == "model")
                node.modelPath = value;
            else if (key == "material")
                node.materialPath = value;
            else if (key == "position")
                node.position = vector(key, value);
            else if (key == "rotation")
                node.rotation = vector(key, value);
            else if (key == "scale")
                node.scale = vector(key, value);
            else
                node.properties.emplace(key, value);
        }
        warn_of_near_misses(section);
        const auto require = [&](std::string_view key) {
            if (const auto found = section.values.find(key);
                found == section.values.end() || (found->second.empty() && key != "position"))
                fail(section.name, fmt::format("this [{}] has no {}", section.name, key),
                     fmt::format("add a line {}=...", key));
        };
        if (!typed_by_section) require("type");
        if (node.type == "Camera" || node.type == "SpawnPoint") require("position");
        if (node.type == "SpawnPoint") require("tag");
        if (node.name.empty())
            node.name = fmt::format("{}_{}", node.type, document_.origins.size() - 1);
    }

    // Any other key becomes a property, so "postion" would leave the node at the origin without a
    // word.
    void warn_of_near_misses(const IniSection& section) {
        for (const std::string_view known :
             {"position", "rotation", "scale", "model", "material"}) {
            if (section.values.contains(known)) continue;
            for (const auto& [key, value] : section.values)
                if (const std::size_t most = known.size() > 5 ? 1 : 0;
                    edit_distance(key, known, most) <= most)
                    out_.add(Code::key_near_miss, file_.at(key),
                             fmt::format("the key {} is only kept as a property", quote(key)),
                             did_you_mean(known));
        }
    }

    const TextFile& file_;
    Diagnostics& out_;
    SceneDocument document_;
    std::map<std::string_view, std::pair<std::string_view, std::size_t>>
        ignored_; // the first of each name, and the count
};

} // namespace

SceneDocument parse_ini(const TextFile& file, Diagnostics& out) {
    return IniReader(file, out).read();
}

} // namespace levelcook
