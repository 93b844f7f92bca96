// The INI dialect: [Scene], then a section for each node.

#include "runtime-loader/format/text.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/scanning.hpp"
#include "validator/base/spelling.hpp"
#include "validator/base/text_file.hpp"
#include "validator/base/wording.hpp"
#include "validator/scene_text/node_checks.hpp"
#include "validator/scene_text/scene_document.hpp"
#include "validator/scene_text/text_dialects.hpp"

#include <levelpack/math.hpp>
#include <levelpack/scene.hpp>

#include <fmt/format.h>

#include <array>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace levelcook {

using namespace levelpack;

namespace {

// What a mistyped word may have meant.
constexpr std::array kIniSectionNames{"Scene", "Object", "Terrain", "Camera", "SpawnPoint"};
constexpr std::array kIniSceneKeys{"name",        "author",  "version",
                                   "description", "gravity", "ambientLight"};
constexpr std::array kIniNodeKeys{"position", "rotation", "scale", "model", "material"};

// In letters. One edit away from a key this short is often a word of its own, such as "mode", so
// only a difference of case counts as a slip.
constexpr std::size_t kShortIniKey = 5;

/// Its texts are views of the file, so each also says where it stands.
struct IniSection {
    std::string_view name;
    std::map<std::string_view, std::string_view> values{};

    [[nodiscard]] bool is_metadata() const { return name == "Scene"; }
    [[nodiscard]] bool names_its_type() const { return name == "Camera" || name == "SpawnPoint"; }
    [[nodiscard]] bool is_node() const {
        return name == "Object" || name == "Terrain" || names_its_type();
    }
    [[nodiscard]] bool has_text_for(std::string_view key) const {
        const auto found = values.find(key);
        return found != values.end() && !found->second.empty();
    }
};

class IniReader {
public:
    IniReader(const TextFile& file, Diagnostics& out) : file_(file), out_(out) {}

    SceneDocument read() {
        std::string_view rest = file_.text();
        IniSection section{.name = rest.substr(0, 0)}; // for what precedes the first heading
        while (!rest.empty() && !has_too_many_nodes(document_)) {
            const std::string_view line = text::trim(take_line(rest));
            if (line.empty() || line.starts_with('#') || line.starts_with(';')) continue;

            if (line.starts_with('[')) {
                finish(section);
                section = read_heading(line);
            } else {
                read_pair(line, section);
            }
        }
        finish(section);

        check_unique_names(document_, file_, Code::scene_invalid, out_);
        report_ignored_sections();
        return std::move(document_);
    }

private:
    IniSection read_heading(std::string_view line) {
        std::string_view name = line.substr(1);
        if (name.ends_with(']')) {
            name.remove_suffix(1);
        } else {
            fail(line, "a section's line must end with ]",
                 "close it, and put any comment on its own line");
        }
        return {.name = text::trim(name)};
    }

    void read_pair(std::string_view line, IniSection& section) {
        const std::size_t equals = line.find('=');
        if (equals == 0) {
            fail(line, "this line has no key before its =", "write key=value");
        } else if (equals != std::string_view::npos) {
            const std::string_view key = text::trim(line.substr(0, equals));
            section.values[key] = text::trim(line.substr(equals + 1));
        } else if (section.is_node() || section.is_metadata()) {
            fail(line, "this line has no =", "write key=value, or start a comment with #");
        }
    }

    void finish(const IniSection& section) {
        if (section.is_node()) {
            add_node(section);
        } else if (section.is_metadata()) {
            for (const auto& [key, value] : section.values)
                read_metadata_value(key, value);
        } else if (!section.name.empty() || !section.values.empty()) {
            ++ignored_sections_[section.name];
        }
    }

    void read_metadata_value(std::string_view key, std::string_view value) {
        SceneMetadata& metadata = document_.scene.metadata;
        if (key == "name") {
            metadata.sceneName = value;
        } else if (key == "author") {
            metadata.author = value;
        } else if (key == "version") {
            metadata.version = value;
        } else if (key == "description") {
            metadata.description = value;
        } else if (key == "gravity") {
            const Vec3 gravity = read_vector(key, value);
            metadata.gravityX = gravity.x;
            metadata.gravityY = gravity.y;
            metadata.gravityZ = gravity.z;
        } else if (key == "ambientLight") {
            const Vec3 light = read_vector(key, value);
            metadata.ambientLightR = light.x;
            metadata.ambientLightG = light.y;
            metadata.ambientLightB = light.z;
        } else {
            const std::string message = fmt::format(
                "the key {} of [Scene] is ignored, as in the engine's scene loader", quote(key));
            out_.add(Code::scene_section_ignored, file_.at(key), message,
                     out_.suggest(key, kIniSceneKeys, ""));
        }
    }

    void add_node(const IniSection& section) {
        const std::size_t index = document_.scene.nodes.size();
        const std::size_t start = file_.offset_of(section.name);
        SceneDocument::Origin origin{.node = start, .model = start, .material = start};
        SceneNode& node = document_.scene.nodes.emplace_back();
        if (section.names_its_type()) node.type = section.name;

        for (const auto& [key, value] : section.values) {
            if (key == "name") {
                node.name = value;
            } else if (key == "type" && !section.names_its_type()) {
                node.type = value;
            } else if (key == "model") {
                node.modelPath = value;
                origin.model = file_.offset_of(value);
            } else if (key == "material") {
                node.materialPath = value;
                origin.material = file_.offset_of(value);
            } else if (key == "position") {
                node.position = read_vector(key, value);
            } else if (key == "rotation") {
                node.rotation = read_vector(key, value);
            } else if (key == "scale") {
                node.scale = read_vector(key, value);
            } else {
                node.properties.emplace(key, value);
            }
        }
        if (node.name.empty()) node.name = fmt::format("{}_{}", node.type, index);
        document_.origins.push_back(origin);

        warn_of_near_misses(section);
        check_required_keys(section, node.type);
    }

    Vec3 read_vector(std::string_view key, std::string_view value) {
        const std::string_view before_comment = value.substr(0, value.find('#'));
        const std::optional<Vec3> vector = text::parse_vec3(text::trim(before_comment));
        if (vector) return *vector;

        fail(value, fmt::format("{} is {}, but it must be three finite numbers", key, quote(value)),
             "write it like 1.5, 0, -2, with decimal points and not decimal commas");
        return {};
    }

    // Any other key becomes a property, so "postion" would silently leave the node at the origin.
    void warn_of_near_misses(const IniSection& section) {
        for (const std::string_view known : kIniNodeKeys) {
            if (section.values.contains(known)) continue;

            const std::size_t most_edits = known.size() > kShortIniKey ? 1 : 0;
            for (const auto& [key, value] : section.values) {
                if (edit_distance(key, known, most_edits) > most_edits) continue;
                out_.add(Code::key_near_miss, file_.at(key),
                         fmt::format("the key {} is only kept as a property", quote(key)),
                         did_you_mean(known));
            }
        }
    }

    void check_required_keys(const IniSection& section, std::string_view type) {
        if (type.empty()) report_absent(section, "type");

        // An empty position is reported as not being three numbers.
        const bool needs_position = type == "Camera" || type == "SpawnPoint";
        if (needs_position && !section.values.contains("position")) {
            report_absent(section, "position");
        }
        if (type == "SpawnPoint" && !section.has_text_for("tag")) report_absent(section, "tag");
    }

    void report_absent(const IniSection& section, std::string_view key) {
        fail(section.name, fmt::format("this [{}] has no {}", section.name, key),
             fmt::format("add a line {}=...", key));
    }

    void report_ignored_sections() {
        for (const auto& [name, count] : ignored_sections_) {
            const std::string_view verb = count == 1 ? "is" : "are";
            out_.add(Code::scene_section_ignored, file_.at(name),
                     fmt::format("{} [{}] {} ignored, as in the engine's scene loader",
                                 count_of(count, "section"), name, verb),
                     out_.suggest(name, kIniSectionNames,
                                  "to keep its data, make it an [Object] with a type of your own"));
        }
    }

    void fail(std::string_view part, std::string message, std::string help) {
        out_.add(Code::scene_invalid, file_.at(part), std::move(message), std::move(help));
    }

    const TextFile& file_;
    Diagnostics& out_;
    SceneDocument document_;
    /// How many there are of each name. A key is a view of the first.
    std::map<std::string_view, std::size_t> ignored_sections_;
};

} // namespace

SceneDocument parse_ini(const TextFile& file, Diagnostics& out) {
    return IniReader(file, out).read();
}

} // namespace levelcook
