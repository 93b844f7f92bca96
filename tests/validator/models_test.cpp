#include "tests/support/scratch.hpp"
#include "validator/import/import.hpp"
#include "validator/import/triangulate.hpp"
#include "validator/json_schema/component_schemas.hpp"
#include "validator/json_schema/schema.hpp"
#include "validator/scene_text/components.hpp"

#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

namespace support {
namespace {

using namespace levelcook;

TEST_CASE("a polygon's triangles cover it exactly, and none is flat", "[model]") {
    Random random(3);
    for (int round = 0; round < 300; ++round) {
        // A skyline: concave, with many corners on one line.
        const int columns = 1 + random.below(12);
        std::vector<Vec3d> outline;
        double area = 0;
        for (int x = 0; x <= columns; ++x)
            outline.push_back({1.0 * x, 0, 0});
        for (int x = columns; x > 0; --x) {
            const double height = 1 + random.below(3);
            area += height;
            if (outline.back().y != height) outline.push_back({1.0 * x, height, 0});
            outline.push_back({x - 1.0, height, 0});
        }
        std::rotate(outline.begin(),
                    outline.begin() + random.below(static_cast<int>(outline.size())),
                    outline.end());
        const Matrix place =
            scene_matrix(random.point(20), round % 2 == 0 ? random.point(180) : Vec3{}, {1, 1, 1});
        std::vector<Vec3> corners(outline.size());
        std::ranges::transform(outline, corners.begin(),
                               [&](Vec3d p) { return place.point(p).as<float>(); });
        std::vector<std::uint32_t> indices;
        triangulate(corners, indices);
        REQUIRE(indices.size() == 3 * (corners.size() - 2));
        for (std::size_t i = 0; i < indices.size(); i += 3) {
            const double part = area_normal(Triangled{outline[indices[i]], outline[indices[i + 1]],
                                                      outline[indices[i + 2]]})
                                    .z /
                                2;
            REQUIRE(part > 0);
            area -= part;
        }
        REQUIRE(area == 0);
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
    for (const ModelNode& node : model.nodes) {
        const aiNode* theirs = scene->mRootNode->FindNode(node.name.c_str());
        REQUIRE(theirs != nullptr);
        const std::size_t parts =
            node.mesh < 0 ? 0 : model.meshes[static_cast<std::size_t>(node.mesh)].primitives.size();
        REQUIRE(parts == theirs->mNumMeshes);
        aiMatrix4x4 world;
        for (const aiNode* at = theirs; at != nullptr; at = at->mParent)
            world = at->mTransformation * world;
        for (std::size_t part = 0; part < parts; ++part) {
            const Primitive& ours =
                model.meshes[static_cast<std::size_t>(node.mesh)].primitives[part];
            const aiMesh& mesh = *scene->mMeshes[theirs->mMeshes[part]];
            REQUIRE(ours.indices.size() == std::size_t{3} * mesh.mNumFaces);
            for (std::size_t i = 0; i < ours.indices.size(); ++i) {
                const aiVector3D p = world * mesh.mVertices[mesh.mFaces[i / 3].mIndices[i % 3]];
                REQUIRE(
                    near(node.world.point(ours.positions[ours.indices[i]].as<double>()).as<float>(),
                         {p.x, p.y, p.z}));
            }
        }
    }
}

TEST_CASE("the published scene schemas accept the fixtures and refuse their mistakes", "[scene]") {
    const auto accepts = [](const std::string& text, const std::string& schema,
                            bool spawn_only = false) {
        Diagnostics out;
        const auto json = JsonDocument::parse({"", text}, out);
        return matches_schema(spawn_only
                                  ? json->root()["entities"].items()[2]["components"].items()[1]
                                  : json->root(),
                              schema);
    };
    const auto changed = [](std::string text, const std::string& from, const std::string& to) {
        return text.replace(text.find(from), from.size(), to);
    };
    const std::string startup = read_file(fixture("spark/Startup.sparkscene")),
                      nodes = read_file(fixture("spark/Scenes/pier.json"));
    const std::string node_schema = read_file(fixture("../schemas/node_scene.schema.json"));
    CHECK((accepts(startup, reflected_scene_schema()) &&
           accepts(startup, strict_spawn_schema(), true) && accepts(nodes, node_schema)));
    CHECK_FALSE(
        accepts(changed(startup, "\"0,-0.5,0\"", "\"0,-0,5,0\""), reflected_scene_schema()));
    CHECK_FALSE(accepts(changed(startup, "castShadows", "castShadow"), reflected_scene_schema()));
    CHECK_FALSE(accepts(changed(startup, R"("spawnRadius": "0")", R"("spawnRadius": "1")"),
                        strict_spawn_schema(), true));
    CHECK_FALSE(accepts(changed(nodes, "\"20\"", "20"), node_schema));
}

} // namespace
} // namespace support
