#include "validator/level/scene_source.hpp"

#include "validator/base/diagnostics.hpp"
#include "validator/base/disk.hpp"
#include "validator/base/paths.hpp"
#include "validator/base/source_files.hpp"
#include "validator/base/text_file.hpp"
#include "validator/level/read_context.hpp"
#include "validator/level/scene_models.hpp"
#include "validator/scene_text/fps_profile.hpp"
#include "validator/scene_text/scene_document.hpp"

#include <levelpack/scene.hpp>

#include <cassert>
#include <string_view>
#include <utility>

namespace levelcook {

using namespace levelpack;

namespace {

bool takes_fps_profile(Profile profile, std::string_view path) {
    if (profile == Profile::by_name) return file_name_of(path) == "Startup.sparkscene";
    return profile == Profile::fps && extension_of(path) == ".sparkscene";
}

Location about_node(const SceneSource& scene, std::size_t index, std::size_t offset) {
    const SceneNode& node = scene.nodes()[index];
    return scene.file->at(offset).about(node.name, node.position);
}

} // namespace

Location SceneSource::at_node(std::size_t index) const {
    return about_node(*this, index, document.origins[index].node);
}

Location SceneSource::at_model(std::size_t index) const {
    return about_node(*this, index, document.origins[index].model);
}

Location SceneSource::at_material(std::size_t index) const {
    return about_node(*this, index, document.origins[index].material);
}

std::optional<SceneSource> open_scene(const ReadContext& context, const std::string& path,
                                      SceneModels& models) {
    SourceFiles& files = context.files;
    std::optional<TextFile> text;
    std::optional<SceneDocument> document;
    if (takes_fps_profile(context.profile, path)) {
        const auto check_mesh = [&](const Located& mesh) { return models.fault_of(mesh); };
        document = read_fps_scene(files, path, check_mesh, text, context.out);
    } else {
        const Located file = files.locate("", path);
        text = files.read_text(file, kMaxTextBytes, "the scene", {.file = path}, context.out);
        if (text) document = parse_scene(*text, context.out);
    }
    if (!document || !text) return std::nullopt;

    assert(document->origins.size() == document->scene.nodes.size());
    return SceneSource{.file = std::make_shared<const TextFile>(*std::move(text)),
                       .document = *std::move(document)};
}

} // namespace levelcook
