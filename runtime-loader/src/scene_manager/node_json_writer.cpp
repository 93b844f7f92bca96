#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/format/hierarchy.hpp"
#include "runtime-loader/format/scene_metadata.hpp"
#include "runtime-loader/format/text.hpp"
#include "runtime-loader/src/scene_manager/scene_files.hpp"

namespace levelpack::detail {
namespace {

/// Notes the first value that JSON could not carry back unchanged.
struct Writer {
    std::string out;
    const char* fault = nullptr;

    void put(const std::string& value) {
        if (!text::is_utf8(value)) fault = "text that is not UTF-8";
        text::append_json_string(out, value);
    }
    void put(float value) {
        if (!std::isfinite(value)) fault = "a number that is not finite";
        out += value == 0 && std::signbit(value) ? "-0.0" : text::shortest(value);
    }
    void put(Vec3 value) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            out += axis == 0 ? "[" : ", ";
            put(value[axis]);
        }
        out += ']';
    }
    template <class T> void member(std::string_view key, const T& value) {
        if (out.back() != '{') out += ", ";
        out.append("\"").append(key).append("\": ");
        put(value);
    }

    void put(const SceneNode& node) {
        out += '{';
        member("name", node.name);
        member("type", node.type);
        member("position", node.position);
        member("rotation", node.rotation);
        member("scale", node.scale);
        out += ", \"parentIndex\": " + std::to_string(node.parentIndex);
        if (!node.modelPath.empty()) member("modelPath", node.modelPath);
        if (!node.materialPath.empty()) member("materialPath", node.materialPath);
        const char* separator = ", \"properties\": {";
        for (const auto& [key, value] : node.properties) {
            out += std::exchange(separator, ", ");
            put(key);
            out += ": ";
            put(value);
        }
        out += node.properties.empty() ? "}" : "}}";
    }
};

} // namespace

Result<std::string> to_node_json(const SceneMetadata& metadata, std::span<const SceneNode> nodes) {
    const auto refuse = [&](std::size_t index, const std::string& what) {
        return Error(ErrorCode::invalid, "node " + std::to_string(index) + " ('" +
                                             text::printable(nodes[index].name) + "') has " + what);
    };
    if (const auto bad = format::find_bad_parent(
            nodes.size(), [&](std::size_t i) { return nodes[i].parentIndex; }))
        return refuse(*bad, "a parent that is absent or its own descendant");

    Writer writer{"{\n  \"metadata\": {"};
    format::for_each_field(
        metadata, [&](std::string_view key, const auto& field) { writer.member(key, field); });
    if (writer.fault != nullptr)
        return Error(ErrorCode::invalid, std::string("the metadata has ") + writer.fault);
    writer.out += "},\n  \"nodes\": [";
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        writer.out += index == 0 ? "\n    " : ",\n    ";
        writer.put(nodes[index]);
        if (writer.fault != nullptr) return refuse(index, writer.fault);
    }
    writer.out += "\n  ]\n}\n";
    if (writer.out.size() > kMaxSceneBytes)
        return Error(ErrorCode::invalid,
                     "it would be over 64 MiB, the limit for a scene file; split the scene");
    return std::move(writer.out);
}

} // namespace levelpack::detail
