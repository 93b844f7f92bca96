#include "runtime-loader/format/hierarchy.hpp"
#include "runtime-loader/format/scene_metadata.hpp"
#include "runtime-loader/src/pack/pack_data.hpp"
#include "runtime-loader/src/scene_manager/scene_files.hpp"

namespace levelpack::detail {
namespace {

void take(std::string& field, Value value) { field = value.as_string(); }
void take(float& field, Value value) { field = static_cast<float>(value.as_number(field)); }

Scene copy_scene(const Pack& pack) {
    Scene scene;
    format::for_each_field(scene.metadata, [&](std::string_view key, auto& field) {
        take(field, pack.metadata()[key]);
    });
    scene.nodes.reserve(pack.nodes().size());
    for (const Node& node : pack.nodes()) {
        SceneNode& copy =
            scene.nodes.emplace_back(SceneNode{.name = std::string(node.name),
                                               .type = std::string(node.type),
                                               .position = node.position,
                                               .rotation = node.euler,
                                               .scale = node.scale,
                                               .modelPath = std::string(node.model_path),
                                               .materialPath = std::string(node.material_path),
                                               .parentIndex = node.parent});
        for (const Member& member : node.properties.members())
            copy.properties.emplace_hint(copy.properties.end(), member.key,
                                         member.value.as_string());
    }
    return scene;
}

Result<LoadedScene> read_any(const std::filesystem::path& path, const SceneReader* reader) {
    const auto pack = open_shared(path, PackKind::scene, OpenMode::map);
    if (pack) {
        // Copying the nodes is linear anyway, so accidental damage is refused here rather than met
        // in play.
        const PackData& data = Access::data(**pack);
        if (auto sums = verify_checksums(data); !sums) return sums.error();
        LoadedScene loaded{copy_scene(**pack), *pack, path};
        if ((*pack)->damage_seen())
            return Error(ErrorCode::damaged, data.name + " is damaged; cook it again");
        return loaded;
    }
    std::error_code ignored;
    if (pack.error().code() != ErrorCode::not_a_pack || path.extension() == ".lpak" ||
        !std::filesystem::is_regular_file(path, ignored))
        return pack.error();
    if (reader == nullptr)
        return Error(ErrorCode::not_a_pack, "'" + platform::to_utf8(path) +
                                                "' is not a pack; cook it, or give the "
                                                "SceneManager a levelpack::TextSceneReader");
    auto scene = reader->read(path);
    if (!scene) return scene.error();
    return LoadedScene{*std::move(scene), nullptr, path};
}

} // namespace

Result<LoadedScene> read_scene_file(const std::filesystem::path& path, const SceneReader* reader) {
    auto loaded = read_any(path, reader);
    if (!loaded) return loaded;
    const auto& nodes = loaded->scene.nodes;
    if (const auto bad = format::find_bad_parent(
            nodes.size(), [&](std::size_t i) { return nodes[i].parentIndex; }))
        return Error(ErrorCode::invalid, "'" + platform::to_utf8(path) + "': node " +
                                             std::to_string(*bad) +
                                             " has a parent that is absent or its own descendant");
    return loaded;
}

} // namespace levelpack::detail
