#include "runtime-loader/format/scene_metadata.hpp"
#include "validator/scene_text/scene_document.hpp"

namespace levelcook {

using namespace levelpack;

namespace {

class NodeJsonReader {
public:
    NodeJsonReader(const JsonDocument& json, Diagnostics& out) : json_(json), out_(out) {}

    std::optional<SceneDocument> read() {
        const Json& root = json_.root();
        if (root["metadata"] && expect(root["metadata"], root["metadata"].is_object(), "an object"))
            read_metadata(root["metadata"]);
        if (require(root, "nodes")) expect(root["nodes"], root["nodes"].is_array(), "a list");
        for (const Json& member : root.members())
            if (member.key() != "metadata" && member.key() != "nodes" && member.key() != "$schema")
                ignore(member, {"metadata", "nodes"});
        document_.scene.nodes.reserve(root["nodes"].items().size());
        for (const Json& node : root["nodes"].items())
            read_node(node);
        const std::size_t errors = out_.error_count();
        check_parents(document_, json_.file(), out_);
        sound_ = sound_ && out_.error_count() == errors;
        check_unique_names(document_, json_.file(), Code::scene_duplicate_name, out_);
        return sound_ ? std::optional(std::move(document_)) : std::nullopt;
    }

private:
    bool expect(const Json& value, bool is_right, std::string_view what) {
        if (!is_right)
            out_.add(Code::scene_invalid, json_.at(value),
                     fmt::format("{} is {}, but it must be {}",
                                 value.key().empty() ? "this" : quote(value.key()),
                                 json_.describe(value), what),
                     fmt::format("change it to {}", what));
        sound_ = sound_ && is_right;
        return is_right;
    }

    bool require(const Json& owner, std::string_view key) {
        if (owner[key]) return true;
        out_.add(Code::scene_invalid, json_.at(owner), fmt::format("\"{}\" is absent here", key),
                 "add it");
        return sound_ = false;
    }

    void ignore(const Json& member, const std::vector<std::string_view>& known) {
        out_.add(Code::scene_value_ignored, json_.at_key(member),
                 fmt::format("the key {} is unknown, and is left out", quote(member.key())),
                 out_.suggest(member.key(), known,
                              "a game's own data belongs in a node's \"properties\""));
    }

    // From the digits, since going through a double could round twice.
    [[nodiscard]] std::optional<float> float_of(const Json& value) const {
        return value.is_number() ? text::parse_float(json_.source_of(value)) : std::nullopt;
    }

    void take(const Json& value, std::string& field) {
        if (expect(value, value.is_string(), "text in double quotes")) field = value.string();
    }
    void take(const Json& value, float& field) {
        const auto number = float_of(value);
        expect(value, number.has_value(), "a number that fits a 32-bit float");
        field = number.value_or(0);
    }
    void take(const Json& value, Vec3& field) {
        if (expect(value, value.items().size() == 3, "three numbers, like [0, 1.5, 0]"))
            for (std::size_t axis = 0; axis < 3; ++axis)
                take(value.items()[axis], field[axis]);
    }

    void read_metadata(const Json& metadata) {
        std::vector<std::string_view> known;
        format::for_each_field(document_.scene.metadata, [&](std::string_view key, auto& field) {
            known.push_back(key);
            if (const Json& value = metadata[key]) take(value, field);
        });
        for (const Json& member : metadata.members()) {
            if (std::ranges::find(known, member.key()) == known.end())
                ignore(member, known);
            else if (member.key().starts_with("ambient") &&
                     (member.number() < 0 || member.number() > 1))
                out_.add(
                    Code::scene_out_of_range, json_.at(member),
                    fmt::format("{} is {}, outside 0 to 1", member.key(), json_.describe(member)),
                    "if it is out of 255, divide it");
        }
    }

    void read_node(const Json& source) {
        SceneNode& node = document_.scene.nodes.emplace_back();
        document_.origins.push_back(
            {JsonDocument::offset_of(source),
             JsonDocument::offset_of(source["modelPath"] ? source["modelPath"] : source),
             JsonDocument::offset_of(source["materialPath"])});
        if (!expect(source, source.is_object(), "a node, in { }")) return;
        require(source, "name");
        require(source, "type");
        for (const Json& member : source.members()) {
            const std::string_view key = member.key();
            if (key == "name")
                take(member, node.name);
            else if (key == "type")
                take(member, node.type);
            else if (key == "position")
                take(member, node.position);
            else if (key == "rotation")
                take(member, node.rotation);
            else if (key == "scale")
                take(member, node.scale);
            else if (key == "modelPath")
                take(member, node.modelPath);
            else if (key == "materialPath")
                take(member, node.materialPath);
            else if (key == "parentIndex") {
                if (expect(member, member.is_whole() && std::abs(member.number()) < 2e9,
                           "a whole number"))
                    node.parentIndex = static_cast<int>(member.integer());
            } else if (key == "properties") {
                expect(member, member.is_object(), "an object of texts");
                for (const Json& property : member.members())
                    take(property, node.properties[std::string(property.key())]);
            } else {
                ignore(member, {"name", "type", "position", "rotation", "scale", "modelPath",
                                "materialPath", "parentIndex", "properties"});
            }
        }
    }

    const JsonDocument& json_;
    Diagnostics& out_;
    SceneDocument document_;
    bool sound_ = true;
};

} // namespace

std::optional<SceneDocument> parse_node_json(const JsonDocument& json, Diagnostics& out) {
    return NodeJsonReader(json, out).read();
}

} // namespace levelcook
