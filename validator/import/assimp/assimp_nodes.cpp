#include "validator/import/assimp/assimp_nodes.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/data.hpp"
#include "validator/base/paths.hpp"
#include "validator/import/assimp/assimp_object_axes.hpp"
#include "validator/import/import_context.hpp"
#include "validator/import/model.hpp"
#include "validator/import/triangulate.hpp"

#include <levelpack/math.hpp>

#include <assimp/scene.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace levelcook::assimp {

using namespace levelpack;

namespace {

constexpr double kCentimetresPerMetre = 100;

// In the name of each node that Assimp makes for an FBX pivot. Such a node carries the object's
// name too, but is not the object.
constexpr std::string_view kPivotMark = "_$AssimpFbx$_";

Vec3 vector_of(const aiVector3D& vector) { return {vector.x, vector.y, vector.z}; }

/// Assimp's V runs up the image, and a model's runs down.
Uv uv_of(const aiVector3D& coordinates) { return {coordinates.x, 1 - coordinates.y}; }

Matrix matrix_of(const aiMatrix4x4& matrix) {
    return {
        .x = {matrix.a1, matrix.b1, matrix.c1},
        .y = {matrix.a2, matrix.b2, matrix.c2},
        .z = {matrix.a3, matrix.b3, matrix.c3},
        .origin = {matrix.a4, matrix.b4, matrix.c4},
    };
}

/// In centimetres. Its type depends on the version of Assimp.
double fbx_unit(const aiMetadata& settings) {
    double wide = 1;
    if (settings.Get("UnitScaleFactor", wide)) return wide;

    float narrow = 1;
    settings.Get("UnitScaleFactor", narrow);
    return narrow;
}

Vec3d& column_of(Matrix& matrix, std::int32_t axis) {
    switch (axis) {
    case 0: return matrix.x;
    case 1: return matrix.y;
    default: return matrix.z;
    }
}

/// An FBX states its own axes and its unit, which only some versions of Assimp apply. Nothing for
/// another format.
std::optional<Matrix> fbx_frame(const aiScene& scene) {
    const aiMetadata* settings = scene.mMetaData;
    if (settings == nullptr || !settings->HasKey("UpAxisSign")) return std::nullopt;
    const double unit = fbx_unit(*settings);

    // The settings that say which of the file's axes becomes X, Y and Z.
    constexpr std::array kAxisSettings{"CoordAxis", "UpAxis", "FrontAxis"};
    Matrix frame = scaling({0, 0, 0});
    for (std::size_t row = 0; row < kAxisSettings.size(); ++row) {
        const std::string name = kAxisSettings[row];
        std::int32_t axis = 0;
        std::int32_t sign = 1;
        settings->Get(name, axis);
        settings->Get(name + "Sign", sign);
        column_of(frame, axis)[row] = sign * unit / kCentimetresPerMetre;
    }

    const bool axes_make_sense = frame.determinant() != 0;
    return axes_make_sense ? frame : scaling(splat(unit / kCentimetresPerMetre));
}

Tangent tangent_of(const aiMesh& mesh, unsigned vertex) {
    const Vec3 direction = vector_of(mesh.mTangents[vertex]);
    const Vec3 across = cross(vector_of(mesh.mNormals[vertex]), direction);
    return {direction, dot(across, vector_of(mesh.mBitangents[vertex])) < 0 ? -1.0F : 1.0F};
}

void copy_vertices(const aiMesh& mesh, Primitive& primitive) {
    for (unsigned vertex = 0; vertex < mesh.mNumVertices; ++vertex) {
        primitive.positions.push_back(vector_of(mesh.mVertices[vertex]));
        if (mesh.HasNormals()) primitive.normals.push_back(vector_of(mesh.mNormals[vertex]));
        if (mesh.HasNormals() && mesh.HasTangentsAndBitangents())
            primitive.tangents.push_back(tangent_of(mesh, vertex));
        if (mesh.HasTextureCoords(0))
            primitive.uv0.push_back(uv_of(mesh.mTextureCoords[0][vertex]));
        if (mesh.HasTextureCoords(1))
            primitive.uv1.push_back(uv_of(mesh.mTextureCoords[1][vertex]));
        if (mesh.HasVertexColors(0)) {
            const aiColor4D& color = mesh.mColors[0][vertex];
            primitive.colors.push_back(to_color(color.r, color.g, color.b, color.a));
        }
    }
}

void triangulate_faces(const aiMesh& mesh, Primitive& primitive) {
    std::vector<Vec3> outline;
    std::vector<std::uint32_t> triangles;
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
        const std::span vertices(face.mIndices, face.mNumIndices);
        outline.clear();
        for (const unsigned vertex : vertices)
            outline.push_back(primitive.positions.at(vertex));

        triangles.clear();
        triangulate(outline, triangles);
        for (const std::uint32_t corner : triangles)
            primitive.indices.push_back(vertices[corner]);
    }
}

/// What Assimp calls a mesh has one material, so each is a part of ours.
ModelMesh mesh_from_parts(const aiScene& scene, const std::vector<unsigned>& parts) {
    ModelMesh mesh;
    for (const unsigned part : parts) {
        const aiMesh& source = *scene.mMeshes[part];
        Primitive primitive;
        primitive.material = static_cast<int>(source.mMaterialIndex);
        copy_vertices(source, primitive);
        triangulate_faces(source, primitive);
        if (!primitive.indices.empty()) mesh.primitives.push_back(std::move(primitive));
    }
    return mesh;
}

/// What an FBX stores on every object, beside the designer's own properties.
bool is_built_in_property(std::string_view key) {
    constexpr auto kNames = std::to_array<std::string_view>(
        {"UserProperties", "IsNull",         "InheritType", "DefaultAttributeIndex",
         "RotationOrder",  "RotationActive", "RotationMin", "RotationMax",
         "ScalingActive",  "ScalingMin",     "ScalingMax",  "TranslationActive",
         "TranslationMin", "TranslationMax", "Visibility",  "Visibility Inheritance",
         "Show",           "currentUVSet",   "MaxHandle",   "Collada_id",
         "Collada_sid"});
    return std::ranges::find(kNames, key) != kNames.end();
}

std::optional<Data> data_of(const aiMetadataEntry& entry) {
    const auto as = [&]<class T>(const T& /*type*/) { return *static_cast<const T*>(entry.mData); };
    const auto whole = [](std::int64_t number) {
        return Data{.kind = Value::Kind::integer, .bits = static_cast<std::uint64_t>(number)};
    };

    switch (entry.mType) {
    case AI_BOOL: return Data{.kind = Value::Kind::boolean, .bits = as(bool{}) ? 1U : 0U};
    case AI_INT32: return whole(as(std::int32_t{}));
    case AI_FLOAT: return Data::from(double{as(float{})});
    case AI_DOUBLE: return Data::from(as(double{}));
    case AI_AISTRING: return Data::from(std::string_view(as(aiString{}).C_Str()));
    case AI_AIVECTOR3D: {
        const aiVector3D vector = as(aiVector3D{});
        return Data{.kind = Value::Kind::array,
                    .children = {Data::from(double{vector.x}), Data::from(double{vector.y}),
                                 Data::from(double{vector.z})}};
    }
    default: return std::nullopt;
    }
}

Data custom_properties_of(const aiNode& node) {
    Data properties;
    if (node.mMetaData == nullptr) return properties;

    for (unsigned i = 0; i < node.mMetaData->mNumProperties; ++i) {
        const std::string_view key = node.mMetaData->mKeys[i].C_Str();
        const aiMetadataEntry& entry = node.mMetaData->mValues[i];
        if (entry.mData == nullptr || is_built_in_property(key) || properties.find(key) != nullptr)
            continue;
        if (std::optional<Data> value = data_of(entry)) properties.add(key, *std::move(value));
    }
    return properties;
}

bool is_switched_off(const aiNode& node) {
    if (node.mMetaData == nullptr) return false;
    float visibility = 1;
    bool is_shown = true;
    node.mMetaData->Get("Visibility", visibility);
    node.mMetaData->Get("Show", is_shown);
    return visibility == 0 || !is_shown;
}

/// Blender names an object of a collection instance `Instance|Object|Dupli|3`.
std::string designers_name_of(const aiNode& node) {
    std::string_view name = node.mName.C_Str();
    if (name.find(kPivotMark) != std::string_view::npos) return {};

    const std::size_t mark = name.rfind("|Dupli|");
    if (mark != std::string_view::npos) {
        name = name.substr(0, mark);
        name.remove_prefix(name.rfind('|') + 1);
    }
    return std::string(name);
}

class NodeConverter {
public:
    NodeConverter(ImportContext& context, const aiScene& scene)
        : context_(context), scene_(scene) {}

    void add_subtree(const aiNode& source, int parent, const Matrix& world, std::size_t depth) {
        context_.check_depth(depth);
        context_.check_node_count(context_.model.nodes.size());

        ModelNode node{.name = designers_name_of(source),
                       .parent = parent,
                       .world = world,
                       .properties = custom_properties_of(source),
                       .hidden = is_switched_off(source)};

        if (source.mNumMeshes > 0) {
            node.mesh = mesh_of(source);
            count_triangles_of(node.mesh);
        }
        const int index = context_.add_node(std::move(node));

        for (const aiNode* child : std::span(source.mChildren, source.mNumChildren))
            add_subtree(*child, index, world * matrix_of(child->mTransformation), depth + 1);
    }

private:
    /// Nodes with the same parts share a mesh.
    int mesh_of(const aiNode& source) {
        const std::vector<unsigned> parts(source.mMeshes, source.mMeshes + source.mNumMeshes);
        const auto [entry, is_new] = mesh_of_parts_.try_emplace(parts);
        if (is_new) entry->second = context_.add_mesh(mesh_from_parts(scene_, parts));
        return entry->second;
    }

    void count_triangles_of(int mesh) {
        triangles_ += context_.model.meshes[static_cast<std::size_t>(mesh)].triangle_count();
        context_.check_triangle_count(triangles_);
    }

    ImportContext& context_;
    const aiScene& scene_;
    std::map<std::vector<unsigned>, int> mesh_of_parts_;
    std::uint64_t triangles_ = 0;
};

} // namespace

void add_nodes(ImportContext& context, const aiScene& scene) {
    assert(scene.mRootNode != nullptr);
    const aiNode& root = *scene.mRootNode;
    const Matrix world = fbx_frame(scene).value_or(matrix_of(root.mTransformation));
    NodeConverter(context, scene).add_subtree(root, /*parent=*/-1, world, /*depth=*/0);

    const std::string extension = extension_of(context.model.file);
    if (extension == ".fbx" || extension == ".dae") {
        context.model.nodes.front().name.clear(); // it is the file's, not the designer's
        use_usual_object_axes(context.model, length(world.x));
    }
}

} // namespace levelcook::assimp
