#include "runtime-loader/format/scene_metadata.hpp"
#include "runtime-loader/format/text.hpp"
#include "validator/base/json.hpp"
#include "validator/scene_text/revision.hpp"

#include <fmt/format.h>

#include <cassert>
#include <span>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

/// A value's whole text, with all that is in it.
std::string_view whole_source_of(const JsonDocument& document, const Json& value) {
    if (!value.is_object() && !value.is_array()) return document.source_of(value);

    const std::string_view rest =
        std::string_view(document.file().text()).substr(JsonDocument::offset_of(value));
    int depth = 0;
    bool is_in_text = false;
    for (std::size_t at = 0; at < rest.size(); ++at) {
        const char letter = rest[at];
        if (letter == '\\') ++at;
        if (letter == '"') is_in_text = !is_in_text;
        if (is_in_text) continue;
        if (letter == '{' || letter == '[') ++depth;
        if (letter == '}' || letter == ']') --depth;
        if (depth == 0) return rest.substr(0, at + 1);
    }
    assert(false && "it has been parsed");
    return rest;
}

/// Changes some members of one object of the old file.
class ObjectReviser {
public:
    ObjectReviser(const JsonDocument& old, const Json& object)
        : old_(old), object_(object), source_(whole_source_of(old, object)), splices_(source_),
          has_members_(!object.members().empty()) {}

    void set(std::string_view key, std::string_view json) {
        if (const Json& member = object_[key]) {
            splices_.replace(whole_source_of(old_, member), std::string(json));
            return;
        }
        const std::string_view before_bracket = text::trim(source_.substr(0, source_.size() - 1));
        splices_.insert_after(before_bracket,
                              fmt::format("{}\"{}\": {}", has_members_ ? ", " : "", key, json));
        has_members_ = true;
    }

    [[nodiscard]] std::string text() && { return std::move(splices_).applied(); }

private:
    const JsonDocument& old_;
    const Json& object_;
    std::string_view source_;
    Splices splices_;
    bool has_members_;
};

class NodeJsonReviser {
public:
    NodeJsonReviser(const Revision& revision, const JsonDocument& old, const JsonDocument& fresh)
        : revision_(revision), old_(old), fresh_(fresh) {}

    [[nodiscard]] std::string run() const {
        ObjectReviser root(old_, old_.root());
        if (revision_.after.metadata != revision_.before.scene.metadata)
            root.set("metadata", metadata_text());
        root.set("nodes", nodes_text());

        Splices file(old_.file().text());
        file.replace(whole_source_of(old_, old_.root()), std::move(root).text());
        return std::move(file).applied();
    }

private:
    [[nodiscard]] std::string metadata_text() const {
        const Json& fresh = fresh_.root()["metadata"];
        if (!old_.root()["metadata"]) return std::string(whole_source_of(fresh_, fresh));

        ObjectReviser metadata(old_, old_.root()["metadata"]);
        format::for_each_field(revision_.before.scene.metadata,
                               [&](std::string_view key, const auto& field) {
                                   if (!holds(fresh[key], field))
                                       metadata.set(key, fresh_.source_of(fresh[key]));
                               });
        return std::move(metadata).text();
    }

    [[nodiscard]] static bool holds(const Json& value, const std::string& field) {
        return value.string() == field;
    }
    [[nodiscard]] bool holds(const Json& value, float field) const {
        return text::parse_float(fresh_.source_of(value)) == field;
    }

    [[nodiscard]] std::string node_text(std::size_t old_index, std::size_t new_index) const {
        const SceneNode& before = revision_.before.scene.nodes[old_index];
        const SceneNode& after = revision_.after.nodes[new_index];
        const Json& fresh = fresh_.root()["nodes"].items()[new_index];

        ObjectReviser node(old_, old_.root()["nodes"].items()[old_index]);
        const auto update = [&](std::string_view key, auto field, std::string_view if_empty = "") {
            if (before.*field == after.*field) return;
            node.set(key, fresh[key] ? whole_source_of(fresh_, fresh[key]) : if_empty);
        };
        update("name", &SceneNode::name);
        update("type", &SceneNode::type);
        update("position", &SceneNode::position);
        update("rotation", &SceneNode::rotation);
        update("scale", &SceneNode::scale);
        update("parentIndex", &SceneNode::parentIndex);
        update("modelPath", &SceneNode::modelPath, R"("")");
        update("materialPath", &SceneNode::materialPath, R"("")");
        update("properties", &SceneNode::properties, "{}");
        return std::move(node).text();
    }

    [[nodiscard]] std::string nodes_text() const {
        // The list keeps the blanks that it has before its first node, and after its last.
        const std::string_view list = whole_source_of(old_, old_.root()["nodes"]);
        const std::string_view inside = list.substr(1, list.size() - 2);
        const std::string_view nodes = text::trim(inside);
        const auto start = static_cast<std::size_t>(nodes.data() - inside.data());
        const std::string_view indent = inside.substr(0, start);

        std::string items;
        const auto add = [&](std::string_view node) {
            if (!items.empty()) items += indent.empty() ? ", " : ",";
            items.append(indent).append(node);
        };
        const std::vector<std::vector<std::size_t>> additions = revision_.additions();
        for (std::size_t i = 0; i < additions.size(); ++i) {
            for (const std::size_t node : additions[i])
                add(whole_source_of(fresh_, fresh_.root()["nodes"].items()[node]));
            const bool stays = i < revision_.successors.size() && revision_.successors[i];
            if (stays) add(node_text(i, *revision_.successors[i]));
        }
        return fmt::format("[{}{}]", items, inside.substr(start + nodes.size()));
    }

    const Revision& revision_;
    const JsonDocument& old_;
    const JsonDocument& fresh_;
};

} // namespace

std::string revise_node_json(const Revision& revision, const JsonDocument& old,
                             const JsonDocument& fresh) {
    return NodeJsonReviser(revision, old, fresh).run();
}

} // namespace levelcook
