// Every format but glTF, OBJ and BAM. Assimp's types go no further than this folder.

#include "validator/base/codes.hpp"
#include "validator/base/disk.hpp"
#include "validator/base/paths.hpp"
#include "validator/base/source_files.hpp"
#include "validator/base/wording.hpp"
#include "validator/import/assimp/assimp_materials.hpp"
#include "validator/import/assimp/assimp_nodes.hpp"
#include "validator/import/import_context.hpp"
#include "validator/import/readers.hpp"

#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <algorithm>
#include <cstdint>
#include <exception>
#include <map>
#include <new>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace levelcook {
namespace {

/// Sends Assimp's reads through the file layer. It only ever sees names relative to the model's
/// folder.
class ProjectIo final : public Assimp::IOSystem {
public:
    ProjectIo(ImportContext& context, std::string model_bytes) : context_(context) {
        contents_[context.model.file] = std::move(model_bytes);
    }

    bool Exists(const char* name) const override { return locate(name).is_file(); }
    [[nodiscard]] char getOsSeparator() const override { return '/'; }
    void Close(Assimp::IOStream* stream) override { delete stream; }

    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        const Located file = locate(name);
        if (!file.is_file()) return nullptr;

        std::optional<std::string>& bytes = contents_[file.path];
        if (!bytes) {
            bytes = context_.files.read(file, kMaxModelBytes, "a side file", context_.whole(),
                                        context_.out);
        }
        if (!bytes) throw ModelRefusal();

        const auto* data = reinterpret_cast<const std::uint8_t*>(bytes->data());
        return new Assimp::MemoryIOStream(data, bytes->size());
    }

private:
    Located locate(const char* name) const {
        return context_.files.locate(context_.folder(), name);
    }

    ImportContext& context_;
    /// By path. The streams that Assimp holds point into these.
    std::map<std::string, std::optional<std::string>> contents_;
};

/// Assimp catches everything, even what says nothing about the file.
void rethrow_our_failure(const Assimp::Importer& importer) {
    const std::string_view error = importer.GetErrorString();
    if (error.find("bad_alloc") != std::string_view::npos) throw std::bad_alloc();
    if (!importer.GetException()) return;

    try {
        std::rethrow_exception(importer.GetException());
    } catch (const ModelRefusal&) {
        throw;
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception&) {
        return; // Assimp's own verdict
    }
}

[[noreturn]] void refuse_unparsed(const ImportContext& context, const Assimp::Importer& importer) {
    const std::string help = "export it again, as .glb if you can";
    const std::string extension = extension_of(file_name_of(context.model.file));
    if (importer.IsExtensionSupported(extension)) {
        context.refuse(context.whole(),
                       "it is damaged, empty, or of a version that is not supported", help);
    }
    throw ModelRefusal(Code::model_unsupported, context.whole(),
                       context.quoted_name() + " is not a kind of model that levelcook reads",
                       help);
}

std::vector<std::string> not_carried_from(const aiScene& scene) {
    std::vector<std::string> things;
    if (scene.HasAnimations()) things.push_back(count_of(scene.mNumAnimations, "animation"));
    if (scene.HasLights()) things.push_back(count_of(scene.mNumLights, "light"));
    if (scene.HasCameras()) things.push_back(count_of(scene.mNumCameras, "camera"));

    const std::span meshes(scene.mMeshes, scene.mNumMeshes);
    const auto has_shape_keys = [](const aiMesh* mesh) { return mesh->mNumAnimMeshes > 0; };
    if (std::ranges::any_of(meshes, &aiMesh::HasBones))
        things.emplace_back("a skin (skeleton), cooked in its bind pose");
    if (std::ranges::any_of(meshes, has_shape_keys))
        things.emplace_back("shape keys, cooked at zero");
    return things;
}

} // namespace

void read_with_assimp(ImportContext& context, std::string bytes) {
    Assimp::Importer importer;
    importer.SetIOHandler(new ProjectIo(context, std::move(bytes))); // the importer owns it
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);

    // Assimp's other processing steps lose names.
    const std::string name(file_name_of(context.model.file));
    const aiScene* scene = importer.ReadFile(name, aiProcess_ValidateDataStructure);
    if (scene == nullptr) rethrow_our_failure(importer);
    if (scene == nullptr || scene->mRootNode == nullptr) refuse_unparsed(context, importer);

    context.stale_image_paths = true;
    assimp::add_nodes(context, *scene);
    assimp::add_materials(context, *scene);
    context.note_not_carried(not_carried_from(*scene));
}

} // namespace levelcook
