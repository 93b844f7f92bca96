#include "runtime-loader/format/text.hpp"
#include "validator/base/scanning.hpp"
#include "validator/scene_text/revision.hpp"

#include <fmt/format.h>

#include <cassert>
#include <map>
#include <set>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

using IniValues = std::map<std::string, std::string, std::less<>>;

bool is_ini_vector(std::string_view key) {
    return key == "position" || key == "rotation" || key == "scale" || key == "gravity" ||
           key == "ambientLight";
}

bool has_own_ini_section(std::string_view type) { return type == "Camera" || type == "SpawnPoint"; }

IniValues ini_values_of(const SceneMetadata& metadata) {
    return {{"name", metadata.sceneName},
            {"author", metadata.author},
            {"version", metadata.version},
            {"description", metadata.description},
            {"gravity", numbers_of(gravity_of(metadata), ",")},
            {"ambientLight", numbers_of(ambient_light_of(metadata), ",")}};
}

IniValues ini_values_of(const SceneNode& node) {
    IniValues values = node.properties;
    values["name"] = node.name;
    values["position"] = numbers_of(node.position, ",");
    values["rotation"] = numbers_of(node.rotation, ",");
    values["scale"] = numbers_of(node.scale, ",");
    if (!has_own_ini_section(node.type)) values["type"] = node.type;
    if (!node.modelPath.empty()) values["model"] = node.modelPath;
    if (!node.materialPath.empty()) values["material"] = node.materialPath;
    return values;
}

/// Views of the file.
struct IniLines {
    std::string_view heading;
    std::vector<std::string_view> pairs{};
};

class IniReviser {
public:
    explicit IniReviser(const Revision& revision)
        : revision_(revision), splices_(revision.file.text()) {
        assert(revision.file.text().ends_with('\n'));
    }

    std::string run() && {
        revise_metadata();
        const std::vector<std::vector<std::size_t>> additions = revision_.additions();
        for (std::size_t i = 0; i < revision_.successors.size(); ++i) {
            const std::string_view heading = revision_.line_at(revision_.before.origins[i].node);
            for (const std::size_t node : additions[i])
                splices_.insert_before(
                    heading,
                    section_of(revision_.after.nodes[node]).append(revision_.line_ending()));
            revise_node(i);
        }
        for (const std::size_t node : additions.back())
            appended_.append(revision_.line_ending())
                .append(section_of(revision_.after.nodes[node]));
        return std::move(splices_).applied() + appended_;
    }

private:
    [[nodiscard]] IniLines section_under(std::string_view heading) const {
        IniLines section{.heading = heading};
        std::string_view rest = revision_.file.text();
        rest.remove_prefix(revision_.file.offset_of(heading));
        take_line(rest);
        while (!rest.empty()) {
            const std::string_view line = take_line(rest);
            const std::string_view content = text::trim(line);
            if (content.starts_with('[')) break;
            const bool is_pair = !content.empty() && content[0] != '#' && content[0] != ';';
            if (is_pair) section.pairs.push_back(line);
        }
        return section;
    }

    /// Those of `after` that differ from `before`, but for the keys in `written`.
    [[nodiscard]] std::string new_lines(const IniValues& before, const IniValues& after,
                                        const std::set<std::string_view>& written = {}) const {
        std::string lines;
        for (const auto& [key, value] : after) {
            const auto old = before.find(key);
            const bool is_same = old != before.end() && old->second == value;
            if (!is_same && !written.contains(key))
                lines += fmt::format("{}={}{}", key, value, revision_.line_ending());
        }
        return lines;
    }

    void revise_section(const IniLines& section, const IniValues& before, const IniValues& after) {
        std::set<std::string_view> written;
        for (const std::string_view line : section.pairs) {
            const std::size_t equals = line.find('=');
            const std::string_view key = text::trim(line.substr(0, equals));
            const auto old = before.find(key);
            const auto fresh = after.find(key);
            const bool was_held = old != before.end();
            if (fresh == after.end()) {
                if (was_held) splices_.replace(revision_.with_ending(line), "");
                continue;
            }

            written.insert(key);
            if (was_held && old->second == fresh->second) continue;
            std::string_view value = line.substr(equals + 1);
            if (is_ini_vector(key)) value = value.substr(0, value.find('#'));
            splices_.replace(text::trim(value), fresh->second);
        }
        const std::string_view last =
            section.pairs.empty() ? section.heading : section.pairs.back();
        splices_.insert_after(revision_.with_ending(last), new_lines(before, after, written));
    }

    void revise_metadata() {
        const IniValues before = ini_values_of(revision_.before.scene.metadata);
        const IniValues after = ini_values_of(revision_.after.metadata);
        if (before == after) return;

        std::optional<std::string_view> last_heading; // whose values win
        for (std::string_view rest = revision_.file.text(); !rest.empty();) {
            const std::string_view line = take_line(rest);
            const bool is_heading = text::trim(line).starts_with('[');
            if (is_heading && text::trim(line, " \t[]") == "Scene") last_heading = line;
        }
        if (last_heading) {
            revise_section(section_under(*last_heading), before, after);
        } else {
            appended_ +=
                fmt::format("{0}[Scene]{0}{1}", revision_.line_ending(), new_lines(before, after));
        }
    }

    void revise_node(std::size_t index) {
        const IniLines section =
            section_under(revision_.line_at(revision_.before.origins[index].node));
        const std::optional<std::size_t> successor = revision_.successors[index];
        if (!successor) {
            splices_.replace(revision_.with_ending(section.heading), "");
            for (const std::string_view line : section.pairs)
                splices_.replace(revision_.with_ending(line), "");
            return;
        }

        const SceneNode& old = revision_.before.scene.nodes[index];
        const SceneNode& node = revision_.after.nodes[*successor];
        if (node.type != old.type &&
            (has_own_ini_section(node.type) || has_own_ini_section(old.type)))
            splices_.replace(section.heading, fmt::format("[{}]", section_name_of(node)));

        // A node without a name has one from its type and its index, so it must now be written.
        IniValues before = ini_values_of(old);
        if (*successor != index || node.type != old.type) before.erase("name");
        revise_section(section, before, ini_values_of(node));
    }

    static std::string_view section_name_of(const SceneNode& node) {
        return has_own_ini_section(node.type) ? std::string_view(node.type) : "Object";
    }

    [[nodiscard]] std::string section_of(const SceneNode& node) const {
        IniValues defaults = ini_values_of(SceneNode());
        defaults.erase("position"); // which some sections must have
        return fmt::format("[{}]{}{}", section_name_of(node), revision_.line_ending(),
                           new_lines(defaults, ini_values_of(node)));
    }

    const Revision& revision_;
    Splices splices_;
    std::string appended_;
};

} // namespace

std::string revise_ini(const Revision& revision) { return IniReviser(revision).run(); }

} // namespace levelcook
