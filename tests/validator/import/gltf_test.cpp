#include "tests/support/numbers.hpp"
#include "tests/support/scratch.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/source_files.hpp"
#include "validator/import/import.hpp"
#include "validator/import/model.hpp"

#include <levelpack/levelpack.hpp>

#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <catch2/catch.hpp>

#include <span>

namespace support {
namespace {

using namespace levelcook;
using namespace levelpack;

aiMatrix4x4 assimp_world_matrix(const aiNode& node) {
    aiMatrix4x4 world;
    for (const aiNode* at = &node; at != nullptr; at = at->mParent)
        world = at->mTransformation * world;
    return world;
}

std::span<const Primitive> primitives_of_node(const Model& model, const ModelNode& node) {
    if (node.mesh < 0) return {};
    return model.meshes[static_cast<std::size_t>(node.mesh)].primitives;
}

void require_same_corners(const Primitive& ours, const Matrix& our_world, const aiMesh& theirs,
                          const aiMatrix4x4& their_world) {
    REQUIRE(ours.indices.size() == std::size_t{3} * theirs.mNumFaces);
    for (std::size_t i = 0; i < ours.indices.size(); ++i) {
        const Vec3d our_local = ours.positions[ours.indices[i]].as<double>();
        const Vec3 our_corner = our_world.point(our_local).as<float>();

        const unsigned their_index = theirs.mFaces[i / 3].mIndices[i % 3];
        const aiVector3D their_corner = their_world * theirs.mVertices[their_index];
        REQUIRE(near(our_corner, {their_corner.x, their_corner.y, their_corner.z}));
    }
}

// Assimp is right about plain exports, so there it is a second opinion.
TEST_CASE("the glTF reader agrees with Assimp on Blender's exports", "[model]") {
    const char* path = GENERATE("levels/village/level_model.glb", "levels/awkward/level_model.glb",
                                "assets/models/tree_oak.glb");
    SourceFiles files(fixture(""));
    Diagnostics out;
    const Model model = import_model(files, files.locate("", path), nullptr, out).value();

    Assimp::Importer importer;
    const aiScene* scene = importer.ReadFile(fixture(path).string(), aiProcess_Triangulate);
    REQUIRE(scene != nullptr);

    for (const ModelNode& node : model.nodes) {
        CAPTURE(path, node.name);
        const aiNode* their_node = scene->mRootNode->FindNode(node.name.c_str());
        REQUIRE(their_node != nullptr);

        const std::span<const Primitive> primitives = primitives_of_node(model, node);
        REQUIRE(primitives.size() == their_node->mNumMeshes);

        const aiMatrix4x4 their_world = assimp_world_matrix(*their_node);
        for (std::size_t part = 0; part < primitives.size(); ++part) {
            const aiMesh& their_mesh = *scene->mMeshes[their_node->mMeshes[part]];
            require_same_corners(primitives[part], node.world, their_mesh, their_world);
        }
    }
}

} // namespace
} // namespace support
