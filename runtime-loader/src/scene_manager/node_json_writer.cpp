#include "runtime-loader/src/scene_manager/node_json_writer.hpp"

#include "runtime-loader/format/hierarchy.hpp"
#include "runtime-loader/format/scene_metadata.hpp"
#include "runtime-loader/format/text.hpp"

#include <levelpack/math.hpp>
#include <levelpack/result.hpp>
#include <levelpack/scene.hpp>

#include <cassert>
#include <cmath>
#include <cstddef>
#include <string_view>
#include <utility>

namespace levelpack::detail {
namespace {

// The readers of text scenes refuse a larger file, so it would not load again.
constexpr std::size_t kMaxSceneBytes = std::size_t{64} << 20;

/// Writes values on one line, and notes any that JSON could not carry back unchanged.
class NodeJsonWriter {
public:
    /// Empty while every value is sound.
    [[nodiscard]] std::string_view fault() const { return fault_; }
    [[nodiscard]] std::string finish() && { return std::move(out_); }

    void put_raw(std::string_view json) { out_ += json; }

    void put(const SceneMetadata& metadata) {
        out_ += '{';
        format::for_each_field(
            metadata, [this](std::string_view key, const auto& field) { put_member(key, field); });
        out_ += '}';
    }

    void put(const SceneNode& node) {
        out_ += '{';
        put_member("name", node.name);
        put_member("type", node.type);
        put_member("position", node.position);
        put_member("rotation", node.rotation);
        put_member("scale", node.scale);
        put_member("parentIndex", node.parentIndex);
        if (!node.modelPath.empty()) put_member("modelPath", node.modelPath);
        if (!node.materialPath.empty()) put_member("materialPath", node.materialPath);
        if (!node.properties.empty()) put_member("properties", node.properties);
        out_ += '}';
    }

private:
    void put(std::string_view value) {
        if (!text::is_utf8(value)) fault_ = "text that is not UTF-8";
        text::append_json_string(out_, value);
    }

    void put(int value) { out_ += std::to_string(value); }

    void put(float value) {
        if (!std::isfinite(value)) fault_ = "a number that is not finite";

        // "-0" would be read as an integer, and lose its sign.
        const bool is_negative_zero = value == 0 && std::signbit(value);
        out_ += is_negative_zero ? "-0.0" : text::shortest(value);
    }

    void put(Vec3 value) {
        out_ += '[';
        put(value.x);
        out_ += ", ";
        put(value.y);
        out_ += ", ";
        put(value.z);
        out_ += ']';
    }

    void put(const decltype(SceneNode::properties)& properties) {
        out_ += '{';
        for (const auto& [key, value] : properties) {
            start_member();
            put(key);
            out_ += ": ";
            put(value);
        }
        out_ += '}';
    }

    /// For the format's own keys, which need no escapes.
    template <class T> void put_member(std::string_view key, const T& value) {
        start_member();
        out_.append("\"").append(key).append("\": ");
        put(value);
    }

    void start_member() {
        assert(!out_.empty());
        const bool is_first = out_.back() == '{';
        if (!is_first) out_ += ", ";
    }

    std::string out_;
    std::string_view fault_;
};

Error unsaveable_node(std::span<const SceneNode> nodes, std::size_t index, std::string_view fault) {
    const std::string name = text::printable(nodes[index].name);
    const std::string node = "node " + std::to_string(index) + " ('" + name + "')";
    return {ErrorCode::invalid, node + " has " + std::string(fault)};
}

} // namespace

Result<std::string> to_node_json(const SceneMetadata& metadata, std::span<const SceneNode> nodes) {
    const auto parent_of = [&](std::size_t index) { return nodes[index].parentIndex; };
    if (const auto bad = format::find_bad_parent(nodes.size(), parent_of)) {
        return unsaveable_node(nodes, *bad, "a parent that is absent or its own descendant");
    }

    NodeJsonWriter writer;
    writer.put_raw("{\n  \"metadata\": ");
    writer.put(metadata);
    if (!writer.fault().empty()) {
        return Error(ErrorCode::invalid, "the metadata has " + std::string(writer.fault()));
    }

    writer.put_raw(",\n  \"nodes\": [");
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        if (index > 0) writer.put_raw(",");
        writer.put_raw("\n    ");
        writer.put(nodes[index]);
        if (!writer.fault().empty()) return unsaveable_node(nodes, index, writer.fault());
    }
    writer.put_raw("\n  ]\n}\n");

    std::string json = std::move(writer).finish();
    if (json.size() > kMaxSceneBytes) {
        return Error(ErrorCode::invalid,
                     "it would be over 64 MiB, the limit for a scene file; split the scene");
    }
    return json;
}

} // namespace levelpack::detail
