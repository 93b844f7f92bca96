#include "validator/level/scene_assets.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/format/scene_properties.hpp"
#include "runtime-loader/format/text.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/paths.hpp"
#include "validator/base/source_files.hpp"
#include "validator/base/wording.hpp"
#include "validator/import/model.hpp"
#include "validator/level/assembly.hpp"
#include "validator/level/build_soup.hpp"
#include "validator/level/primitives.hpp"
#include "validator/level/report_soup.hpp"
#include "validator/level/scene_collider.hpp"
#include "validator/level/scene_models.hpp"
#include "validator/scene_text/scene_document.hpp"

#include <levelpack/scene_host.hpp>

#include <fmt/format.h>

#include <cassert>
#include <utility>

namespace levelcook {

using namespace levelpack;

namespace {

std::string asset_name_of(const Located& file) {
    if (file.path.empty()) return "(no model)";

    // No model may take the name of a built-in shape.
    if (extension_of(file.path).empty()) return "./" + file.path;
    return file.path;
}

/// As against an error about where the file is, or about the machine.
bool is_error_of_content(const Diagnostic& finding) {
    const bool is_about_path =
        finding.code == Code::path_outside || finding.code == Code::path_case;
    const bool is_about_machine =
        finding.code == Code::system_failure || finding.code == Code::cook_crashed;
    return finding.severity == Severity::error && !is_about_path && !is_about_machine;
}

} // namespace

std::optional<std::size_t> SceneAssets::of_mesh(std::size_t node, const MeshSettings& mesh) {
    if (!mesh.primitive.empty()) return of_primitive(mesh.primitive);

    if (const auto shape = reserved_shape(mesh.model_path)) {
        if (!shape->empty()) return of_primitive(*shape);
        report_no_mesh(node, "an unknown built-in shape");
        return std::nullopt;
    }

    // A renderer may have no mesh yet, which is not the same as a missing model.
    const format::Properties properties(scene_.nodes()[node]);
    if (mesh.model_path.empty() && properties.find({"MeshRenderer.meshPath"})) {
        report_no_mesh(node, "not set");
        return std::nullopt;
    }

    const auto [known, is_new] = by_written_path_.try_emplace(std::string(mesh.model_path));
    if (is_new) known->second = of_model(node, mesh.model_path);
    return known->second;
}

std::size_t SceneAssets::of_collider(const SceneCollider& collider) {
    assert(!collider.why_not_built_in());
    if (collider.shape == ColliderShape::box) return of_primitive("cube");
    if (collider.shape == ColliderShape::sphere) return of_primitive("sphere");
    if (collider.shape == ColliderShape::cylinder) return of_primitive("cylinder");

    // Capsules of the same proportions share one mesh, which is one unit wide.
    constexpr float kUnitRadius = 0.5F;
    const float length = collider.height / (2 * collider.radius);
    return of_shape(fmt::format("capsule {}", text::shortest(length)),
                    [&] { return make_capsule(kUnitRadius, length); });
}

std::size_t SceneAssets::of_primitive(std::string_view shape) {
    return of_shape(std::string(shape), [&] { return make_primitive(shape); });
}

std::size_t SceneAssets::of_shape(const std::string& name,
                                  const std::function<ModelMesh()>& make_mesh) {
    const auto known = by_name_.find(name);
    if (known != by_name_.end()) return known->second;

    Model model;
    model.file = scene_.file->path();
    model.meshes.push_back(make_mesh());
    model.nodes.push_back({.mesh = 0});
    return add(name, std::make_shared<const Model>(std::move(model)));
}

std::size_t SceneAssets::of_model(std::size_t node, std::string_view path) {
    const Located file = context_.files.locate("", path);
    const std::string name = asset_name_of(file);

    if (path.empty()) {
        context_.out.add(Code::model_missing, scene_.at_model(node),
                         quote(scene_.nodes()[node].name) + " is a model, but names no file",
                         "give it a model's path");
        return of_stand_in(name);
    }
    if (!file.is_file()) {
        context_.files.report(file, Code::model_missing, "the model", scene_.at_model(node),
                              context_.out);
        return of_stand_in(name);
    }

    // Another spelling of the path may have led here before.
    const auto known = by_name_.find(name);
    if (known != by_name_.end()) return known->second;

    const std::shared_ptr<const Model> model = load_model(file);
    return model ? add(name, model) : of_stand_in(name);
}

std::size_t SceneAssets::of_stand_in(const std::string& name) {
    const std::size_t cube = of_shape(name, [] { return make_primitive("cube"); });
    assets_[cube].placeholder = true;
    return cube;
}

void SceneAssets::report_no_mesh(std::size_t node, std::string_view reason) const {
    const std::string& name = scene_.nodes()[node].name;
    context_.out.add(Code::scene_not_baked, scene_.at_model(node),
                     fmt::format("the mesh of {} is {}, so it draws nothing", quote(name), reason),
                     "name an .obj file, or __spark_primitive_Cube.obj, _Sphere.obj, _Cylinder.obj "
                     "or _Plane.obj");
}

std::shared_ptr<const Model> SceneAssets::load_model(const Located& file) {
    const SceneModels::Imported& imported = models_.get(file);
    for (Diagnostic finding : imported.findings) {
        // In a scene, a model that cannot be read is as recoverable as one that is absent.
        if (!imported.model && is_error_of_content(finding)) finding.code = Code::model_missing;
        context_.out.add(finding);
    }
    return imported.model;
}

// All that a scene's model draws can collide. Each instance says whether it does.
std::size_t SceneAssets::add(const std::string& name, const std::shared_ptr<const Model>& model) {
    assert(!by_name_.contains(name));

    AssembledAsset asset{.name = name};
    std::vector<PlacedMesh> solid;
    for (const ModelNode& node : model->nodes) {
        if (node.mesh < 0 || node.hidden) continue;
        for (const Matrix& placement : node.placements()) {
            asset.parts.push_back({model, node.mesh, placement});
            solid.push_back({&asset.parts.back().geometry(), placement});
        }
    }

    BuiltSoup built = build_soup(solid);
    report_soup(built, name, {.file = model->file}, std::nullopt, context_.out);
    asset.collision = std::move(built.soup);
    asset.bounds = asset.collision.bounds;

    const std::size_t index = assets_.size();
    assets_.push_back(std::move(asset));
    by_name_[name] = index;
    return index;
}

} // namespace levelcook
