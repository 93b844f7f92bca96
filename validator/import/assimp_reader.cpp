// Every format but glTF, OBJ and BAM. Assimp's types go no further than this file.

#include "validator/import/readers.hpp"
#include "validator/import/triangulate.hpp"

#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

namespace levelcook {

using namespace levelpack;

namespace {

/// Sends Assimp's reads through the file layer. It only ever sees names relative to the model's
/// folder.
class ProjectIo final : public Assimp::IOSystem {
public:
    ProjectIo(ImportContext& context, std::string bytes) : context_(context) {
        contents_[context.model.file] = std::move(bytes);
    }

    bool Exists(const char* name) const override { return locate(name).is_file(); }
    [[nodiscard]] char getOsSeparator() const override { return '/'; }
    void Close(Assimp::IOStream* stream) override { delete stream; }

    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        const Located file = locate(name);
        if (!file.is_file()) return nullptr;
        auto& bytes = contents_[file.path];
        if (!bytes)
            bytes = context_.files.read(file, kMaxModelBytes, "a side file", context_.whole(),
                                        context_.out);
        return bytes ? new Assimp::MemoryIOStream(
                           reinterpret_cast<const std::uint8_t*>(bytes->data()), bytes->size())
                     : nullptr;
    }

private:
    Located locate(const char* name) const {
        return context_.files.locate(context_.folder(), name);
    }

    ImportContext& context_;
    std::map<std::string, std::optional<std::string>> contents_;
};

Vec3 vector_of(const aiVector3D& v) { return {v.x, v.y, v.z}; }
Matrix matrix_of(const aiMatrix4x4& m) {
    return {{m.a1, m.b1, m.c1}, {m.a2, m.b2, m.c2}, {m.a3, m.b3, m.c3}, {m.a4, m.b4, m.c4}};
}

// An FBX states its own axes and its unit, in centimetres. Only some versions of Assimp apply them.
std::optional<Matrix> fbx_frame(const aiScene& scene) {
    const aiMetadata* settings = scene.mMetaData;
    if (settings == nullptr || !settings->HasKey("UpAxisSign")) return std::nullopt;
    double unit = 1;
    if (float narrow = 1;
        !settings->Get("UnitScaleFactor", unit) && settings->Get("UnitScaleFactor", narrow))
        unit = narrow;
    Matrix frame = scaling({});
    std::size_t row = 0;
    for (const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        std::int32_t axis = 0, sign = 1;
        settings->Get(name, axis);
        settings->Get(name + "Sign", sign);
        (axis == 0 ? frame.x : axis == 1 ? frame.y : frame.z)[row++] = sign * unit / 100;
    }
    return frame.determinant() != 0 ? frame : scaling(splat(unit / 100));
}

Primitive primitive_of(const aiMesh& mesh) {
    Primitive result;
    result.material = static_cast<int>(mesh.mMaterialIndex);
    for (unsigned v = 0; v < mesh.mNumVertices; ++v) {
        result.positions.push_back(vector_of(mesh.mVertices[v]));
        if (mesh.HasNormals()) result.normals.push_back(vector_of(mesh.mNormals[v]));
        if (mesh.HasTextureCoords(0))
            result.uv0.push_back({mesh.mTextureCoords[0][v].x, 1 - mesh.mTextureCoords[0][v].y});
        if (mesh.HasTextureCoords(1))
            result.uv1.push_back({mesh.mTextureCoords[1][v].x, 1 - mesh.mTextureCoords[1][v].y});
        if (const aiColor4D* c = mesh.mColors[0])
            result.colors.push_back(to_color(c[v].r, c[v].g, c[v].b, c[v].a));
    }
    std::vector<Vec3> outline;
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
        outline.clear();
        for (const unsigned index : std::span(face.mIndices, face.mNumIndices))
            outline.push_back(result.positions.at(index));
        const std::size_t first = result.indices.size();
        triangulate(outline, result.indices);
        for (std::uint32_t& index : std::span(result.indices).subspan(first))
            index = face.mIndices[index];
    }
    return result;
}

class Converter {
public:
    Converter(ImportContext& context, const aiScene& scene)
        : context_(context), model_(context.model), scene_(scene) {}

    void run() {
        add(*scene_.mRootNode, -1,
            fbx_frame(scene_).value_or(matrix_of(scene_.mRootNode->mTransformation)), 0);
        for (const aiMaterial* material : std::span(scene_.mMaterials, scene_.mNumMaterials))
            add(*material);
        std::vector<std::string> things;
        if (scene_.HasAnimations()) things.push_back(count_of(scene_.mNumAnimations, "animation"));
        if (scene_.HasLights()) things.push_back(count_of(scene_.mNumLights, "light"));
        if (scene_.HasCameras()) things.push_back(count_of(scene_.mNumCameras, "camera"));
        const std::span meshes(scene_.mMeshes, scene_.mNumMeshes);
        if (std::ranges::any_of(meshes, &aiMesh::HasBones))
            things.emplace_back("a skin (skeleton), cooked in its bind pose");
        if (std::ranges::any_of(meshes, &aiMesh::mNumAnimMeshes))
            things.emplace_back("shape keys, cooked at zero");
        context_.note_not_carried(things);
    }

private:
    void add(const aiNode& source, int parent, const Matrix& world, std::size_t depth) {
        context_.check_depth(depth);
        context_.check_node_count(model_.nodes.size());
        ModelNode node{.name = source.mName.C_Str(), .parent = parent, .world = world};
        // Assimp's helpers for FBX pivots carry the object's name, but are not the object.
        if (node.name.find("_$AssimpFbx$_") != std::string::npos) node.name.clear();
        if (source.mNumMeshes > 0) {
            const std::vector<unsigned> parts(source.mMeshes, source.mMeshes + source.mNumMeshes);
            const auto [known, is_new] =
                meshes_.try_emplace(parts, static_cast<int>(model_.meshes.size()));
            if (is_new) add_mesh(parts);
            node.mesh = known->second;
            context_.check_triangle_count(
                triangles_ += model_.meshes[static_cast<std::size_t>(node.mesh)].triangle_count());
        }
        const auto self = static_cast<int>(model_.nodes.size());
        model_.nodes.push_back(std::move(node));
        for (const aiNode* child : std::span(source.mChildren, source.mNumChildren))
            add(*child, self, world * matrix_of(child->mTransformation), depth + 1);
    }

    void add_mesh(const std::vector<unsigned>& parts) {
        ModelMesh& mesh = model_.meshes.emplace_back();
        for (const unsigned part : parts)
            if (Primitive primitive = primitive_of(*scene_.mMeshes[part]);
                !primitive.indices.empty())
                mesh.primitives.push_back(std::move(primitive));
    }

    void add(const aiMaterial& source) {
        Material m;
        aiColor3D color(1), glow(0);
        source.Get(AI_MATKEY_COLOR_DIFFUSE, color);
        source.Get(AI_MATKEY_COLOR_EMISSIVE, glow);
        m.base_color_texture = slot(source, aiTextureType_DIFFUSE);
        m.normal_texture = slot(source, aiTextureType_NORMALS);
        m.emissive_texture = slot(source, aiTextureType_EMISSIVE);
        if (m.base_color_texture.texture < 0)
            m.base_color = {color.r, color.g, color.b, 1}; // here a texture replaces it
        m.emissive = {glow.r, glow.g, glow.b};
        source.Get(AI_MATKEY_OPACITY, m.base_color[3]);
        if (m.base_color[3] < 1) m.alpha_mode = AlphaMode::blend;
        int two_sided = 0;
        source.Get(AI_MATKEY_TWOSIDED, two_sided);
        m.double_sided = two_sided != 0;
        model_.materials.push_back({source.GetName().C_Str(), m});
    }

    TextureSlot slot(const aiMaterial& source, aiTextureType type) {
        TextureSlot result;
        aiString path;
        if (source.GetTexture(type, 0, &path) != AI_SUCCESS || path.length == 0) return result;
        const aiTexture* embedded = scene_.GetEmbeddedTexture(path.C_Str());
        if (embedded != nullptr &&
            embedded->mHeight == 0) { // then it is an image file, and the width is its size
            result.texture = static_cast<int>(model_.images.size());
            model_.images.push_back(
                {std::string(file_name_of(path.C_Str())),
                 {reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth}});
        } else {
            result.texture = context_.load_image(context_.folder(), path.C_Str(), context_.whole());
        }
        return result;
    }

    ImportContext& context_;
    Model& model_;
    const aiScene& scene_;
    std::map<std::vector<unsigned>, int> meshes_;
    std::uint64_t triangles_ = 0;
};

} // namespace

void read_with_assimp(ImportContext& context, std::string bytes) {
    const std::string name(file_name_of(context.model.file));
    Assimp::Importer importer;
    importer.SetIOHandler(new ProjectIo(context, std::move(bytes))); // the importer owns it
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    const aiScene* scene =
        importer.ReadFile(name, aiProcess_ValidateDataStructure); // other steps lose names
    if (scene == nullptr || scene->mRootNode == nullptr) {
        const bool known = importer.IsExtensionSupported(extension_of(name));
        throw ModelRefusal({known ? Code::model_unreadable : Code::model_unsupported,
                            context.whole(),
                            quote(name) + (known ? " cannot be read: it is damaged, empty, or of a "
                                                   "version that is not supported"
                                                 : " is not a kind of model that levelcook reads"),
                            "export it again, as .glb if you can"});
    }
    context.stale_image_paths = true;
    Converter(context, *scene).run();
}

} // namespace levelcook
