#include "runtime-loader/src/scene_manager/scene_loading.hpp"

#include "runtime-loader/format/hierarchy.hpp"
#include "runtime-loader/format/records.hpp"
#include "runtime-loader/format/scene_metadata.hpp"
#include "runtime-loader/platform/files.hpp"
#include "runtime-loader/src/pack/pack_data.hpp"

#include <levelpack/contents.hpp>
#include <levelpack/pack.hpp>
#include <levelpack/result.hpp>
#include <levelpack/scene.hpp>
#include <levelpack/value.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace levelpack::detail {
namespace fs = std::filesystem;
namespace {

void copy_field(Value value, std::string& field) { field = value.as_string(); }
void copy_field(Value value, float& field) { field = static_cast<float>(value.as_number(field)); }

SceneNode copy_node(const Node& node) {
    SceneNode copy{
        .name = std::string(node.name),
        .type = std::string(node.type),
        .position = node.position,
        .rotation = node.euler,
        .scale = node.scale,
        .modelPath = std::string(node.model_path),
        .materialPath = std::string(node.material_path),
        .parentIndex = node.parent,
    };
    // The members come sorted, so each belongs at the end.
    for (const Member& member : node.properties.members())
        copy.properties.emplace_hint(copy.properties.end(), member.key, member.value.as_string());
    return copy;
}

Scene copy_scene(const Pack& pack) {
    Scene scene;
    const Value metadata = pack.metadata();
    format::for_each_field(scene.metadata, [&](std::string_view key, auto& field) {
        copy_field(metadata[key], field);
    });

    scene.nodes.reserve(pack.nodes().size());
    for (const Node& node : pack.nodes())
        scene.nodes.push_back(copy_node(node));
    return scene;
}

Result<LoadedScene> read_scene_pack(const fs::path& path, const std::shared_ptr<const Pack>& pack) {
    // The copy takes linear time anyway, so accidental damage is refused here, not met in play.
    const PackData& data = Access::data(*pack);
    if (!data.source_axes.empty()) {
        // Its nodes could be neither edited nor saved, since their properties are as they were
        // typed.
        return Error(ErrorCode::invalid,
                     data.name + " was cooked into other axes, and a SceneManager needs a scene's "
                                 "own; open it as a Pack, or cook it with \"up\": \"y\" and "
                                 "\"handedness\": \"left\"");
    }
    const auto checked = verify_checksums(data);
    if (!checked) return checked.error();

    Scene scene = copy_scene(*pack);
    if (pack->damage_seen()) {
        return Error(ErrorCode::damaged, data.name + " is damaged; cook it again");
    }
    return LoadedScene{.scene = std::move(scene), .pack = pack, .path = path};
}

Result<LoadedScene> read_scene_text(const fs::path& path, const SceneReader* reader) {
    if (reader == nullptr) {
        const std::string problem = "'" + platform::to_utf8(path) + "' is not a pack";
        const std::string help = "cook it, or give the SceneManager a levelpack::TextSceneReader";
        return Error(ErrorCode::not_a_pack, problem + "; " + help);
    }

    auto scene = reader->read(path);
    if (!scene) return scene.error();
    return LoadedScene{.scene = *std::move(scene), .pack = nullptr, .path = path};
}

Result<LoadedScene> read_pack_or_text(const fs::path& path, const SceneReader* reader) {
    const auto pack = open_as(path, PackKind::scene, OpenMode::map);
    if (pack) return read_scene_pack(path, *pack);

    const bool may_be_text = pack.error().code() == ErrorCode::not_a_pack &&
                             path.extension() != format::kExtension && platform::is_file(path);
    if (!may_be_text) return pack.error();
    return read_scene_text(path, reader);
}

} // namespace

Result<LoadedScene> read_scene_file(const fs::path& path, const SceneReader* reader) {
    const platform::FileStamp stamp = platform::stamp_of(path);
    auto loaded = read_pack_or_text(path, reader);
    if (!loaded) return loaded;
    loaded->stamp = stamp;

    const std::vector<SceneNode>& nodes = loaded->scene.nodes;
    const auto parent_of = [&](std::size_t index) { return nodes[index].parentIndex; };
    if (const auto bad = format::find_bad_parent(nodes.size(), parent_of)) {
        const std::string node = "'" + platform::to_utf8(path) + "': node " + std::to_string(*bad);
        return Error(ErrorCode::invalid,
                     node + " has a parent that is absent or its own descendant");
    }
    return loaded;
}

} // namespace levelpack::detail
