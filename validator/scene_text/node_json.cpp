#include "validator/scene_text/node_json.hpp"

#include "runtime-loader/format/scene_metadata.hpp"
#include "runtime-loader/format/text.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/json.hpp"
#include "validator/base/wording.hpp"
#include "validator/scene_text/node_checks.hpp"
#include "validator/scene_text/scene_document.hpp"

#include <levelpack/math.hpp>
#include <levelpack/scene.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

// A round number that an int holds. `check_parents` then holds an index to the scene's size.
constexpr double kIndexLimit = 2e9;

class NodeJsonReader {
public:
    NodeJsonReader(const JsonDocument& json, Diagnostics& out) : json_(json), out_(out) {}

    std::optional<SceneDocument> read() {
        read_root(json_.root());

        const std::size_t errors_before = out_.error_count();
        check_parents(document_, json_.file(), out_);
        if (out_.error_count() != errors_before) refused_ = true;
        check_unique_names(document_, json_.file(), Code::scene_duplicate_name, out_);

        if (refused_) return std::nullopt;
        return std::move(document_);
    }

private:
    void read_root(const Json& root) {
        if (const Json& metadata = root["metadata"]) read_metadata(metadata);

        const Json& nodes = root["nodes"];
        require(root, "nodes");
        if (nodes && !nodes.is_array()) refuse(nodes, "a list");

        for (const Json& member : root.members()) {
            const std::string_view key = member.key();
            const bool is_known = key == "metadata" || key == "nodes" || key == "$schema";
            if (!is_known) warn_of_unknown_key(member, {"metadata", "nodes"});
        }

        document_.scene.nodes.reserve(nodes.items().size());
        for (const Json& node : nodes.items())
            read_node(node);
    }

    void read_metadata(const Json& metadata) {
        if (!metadata.is_object()) {
            refuse(metadata, "an object");
            return;
        }

        std::vector<std::string_view> known;
        format::for_each_field(document_.scene.metadata, [&](std::string_view key, auto& field) {
            known.push_back(key);
            if (const Json& value = metadata[key]) take(value, field);
        });

        for (const Json& member : metadata.members()) {
            if (std::ranges::find(known, member.key()) == known.end()) {
                warn_of_unknown_key(member, known);
            } else if (member.key().starts_with("ambient")) {
                check_ambient_light(member);
            }
        }
    }

    void check_ambient_light(const Json& channel) {
        if (channel.number() >= 0 && channel.number() <= 1) return;
        out_.add(Code::scene_out_of_range, json_.at(channel),
                 fmt::format("{} is {}, outside 0 to 1", channel.key(), json_.describe(channel)),
                 "if it is out of 255, divide it");
    }

    void read_node(const Json& source) {
        SceneNode& node = document_.scene.nodes.emplace_back();
        const Json& model = source["modelPath"];
        document_.origins.push_back({
            .node = JsonDocument::offset_of(source),
            .model = JsonDocument::offset_of(model ? model : source),
            .material = JsonDocument::offset_of(source["materialPath"]),
        });
        if (!source.is_object()) {
            refuse(source, "a node, in { }");
            return;
        }

        require(source, "name");
        require(source, "type");
        for (const Json& member : source.members())
            read_node_member(member, node);
    }

    void read_node_member(const Json& member, SceneNode& node) {
        const std::string_view key = member.key();
        if (key == "name") {
            take(member, node.name);
        } else if (key == "type") {
            take(member, node.type);
        } else if (key == "position") {
            take(member, node.position);
        } else if (key == "rotation") {
            take(member, node.rotation);
        } else if (key == "scale") {
            take(member, node.scale);
        } else if (key == "modelPath") {
            take(member, node.modelPath);
        } else if (key == "materialPath") {
            take(member, node.materialPath);
        } else if (key == "parentIndex") {
            take(member, node.parentIndex);
        } else if (key == "properties") {
            read_properties(member, node);
        } else {
            warn_of_unknown_key(member, {"name", "type", "position", "rotation", "scale",
                                         "modelPath", "materialPath", "parentIndex", "properties"});
        }
    }

    void read_properties(const Json& properties, SceneNode& node) {
        if (!properties.is_object()) refuse(properties, "an object of texts");
        for (const Json& property : properties.members())
            take(property, node.properties[std::string(property.key())]);
    }

    void take(const Json& value, std::string& field) {
        if (!value.is_string()) {
            refuse(value, "text in double quotes");
            return;
        }
        field = value.string();
    }

    void take(const Json& value, int& field) {
        if (!value.is_whole() || std::abs(value.number()) >= kIndexLimit) {
            refuse(value, "a whole number");
            return;
        }
        field = static_cast<int>(value.integer());
    }

    void take(const Json& value, float& field) {
        // From the digits, since going through a double could round twice.
        std::optional<float> number;
        if (value.is_number()) number = text::parse_float(json_.source_of(value));

        if (!number) refuse(value, "a number that fits a 32-bit float");
        field = number.value_or(0);
    }

    void take(const Json& value, Vec3& field) {
        if (value.items().size() != 3) {
            refuse(value, "three numbers, like [0, 1.5, 0]");
            return;
        }
        for (std::size_t axis = 0; axis < 3; ++axis)
            take(value.items()[axis], field[axis]);
    }

    void require(const Json& owner, std::string_view key) {
        if (owner[key]) return;
        refused_ = true;
        out_.add(Code::scene_invalid, json_.at(owner), fmt::format("\"{}\" is absent here", key),
                 "add it");
    }

    void refuse(const Json& value, std::string_view expected) {
        refused_ = true;
        const std::string subject = value.key().empty() ? "this" : quote(value.key());
        const std::string found = json_.describe(value);
        out_.add(Code::scene_invalid, json_.at(value),
                 fmt::format("{} is {}, but it must be {}", subject, found, expected),
                 fmt::format("change it to {}", expected));
    }

    void warn_of_unknown_key(const Json& member, const std::vector<std::string_view>& known) {
        const std::string_view key = member.key();
        out_.add(Code::scene_value_ignored, json_.at_key(member),
                 fmt::format("the key {} is unknown, and is left out", quote(key)),
                 out_.suggest(key, known, "a game's own data belongs in a node's \"properties\""));
    }

    const JsonDocument& json_;
    Diagnostics& out_;
    SceneDocument document_;
    bool refused_ = false; // not the count of errors, since a policy may make one of a warning
};

} // namespace

std::optional<SceneDocument> parse_node_json(const JsonDocument& json, Diagnostics& out) {
    return NodeJsonReader(json, out).read();
}

} // namespace levelcook
