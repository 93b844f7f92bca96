#include "tests/benchmarks/measure.hpp"
#include "tests/benchmarks/peers.hpp"
#include "tests/benchmarks/timing.hpp"

#include <levelpack/level_manager.hpp>
#include <levelpack/pack.hpp>
#include <levelpack/scene_manager.hpp>
#include <levelpack/text_scene_reader.hpp>

#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <stdexcept>

#include <fcntl.h>
#include <malloc.h>
#include <unistd.h>

namespace bench {

using namespace levelpack;

namespace {

/// In each round, since one is too quick for the clock.
constexpr std::size_t kOpenings = 500;

void drop_from_page_cache(const char* file) {
    const int descriptor = ::open(file, O_RDONLY);
    ::posix_fadvise(descriptor, 0, 0, POSIX_FADV_DONTNEED);
    ::close(descriptor);
}

double heap_bytes_of_loaded_level(const char* pack) {
    constexpr std::size_t kCopies = 100; // enough to see past the allocator's own caches
    std::vector<LevelManager> copies(kCopies);

    const std::size_t before = ::mallinfo2().uordblks;
    for (LevelManager& copy : copies)
        copy.load_level(pack);
    const std::size_t after = ::mallinfo2().uordblks;
    return static_cast<double>(after - before) / kCopies;
}

void measure_first_load(const std::string& label, const char* pack) {
    drop_from_page_cache(pack);

    LevelManager levels;
    const auto load = [&] { levels.load_level(pack); };
    const auto cast_ray = [&] { (void)levels.ground(levels.get_spawn_point().value().position); };
    report("cold." + label, seconds_of(load));
    report("cold_ray." + label, seconds_of(cast_ray));
    report("heap." + label, heap_bytes_of_loaded_level(pack));
}

Contender opening(const std::string& label, const char* pack) {
    const auto open_many = [pack] {
        for (std::size_t i = 0; i < kOpenings; ++i)
            (void)Pack::open(pack).value();
    };
    return {"open." + label, open_many};
}

Contender loading(const std::string& label, const char* pack) {
    const auto load_many = [pack] {
        for (std::size_t i = 0; i < kOpenings; ++i)
            LevelManager().load_level(pack);
    };
    return {"load." + label, load_many};
}

/// Freeing the scene before it is not counted.
double seconds_to_load(SceneManager& scenes, const char* file) {
    scenes.NewScene();
    return seconds_of([&] {
        if (!scenes.LoadScene(file)) throw std::runtime_error(scenes.GetLastError());
    });
}

void measure_finding_nodes(SceneManager& scenes) {
    constexpr std::size_t kNames = 1000;
    constexpr std::size_t kStride = 7919; // a prime, which scatters the names over the scene
    const auto node_count = static_cast<std::size_t>(scenes.GetNodeCount());

    std::vector<std::string> names(kNames);
    for (std::size_t i = 0; i < kNames; ++i)
        names[i] = "Node " + std::to_string(i * kStride % node_count);

    const auto find_all = [&] {
        for (const std::string& name : names) {
            if (scenes.FindNode(name) < 0) throw std::runtime_error("a node is lost");
        }
    };
    race({{"find", find_all}}, kNames);
}

IndexedMesh merged_meshes(const aiScene& scene) {
    IndexedMesh merged;
    for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
        const auto first = static_cast<std::uint32_t>(merged.vertices.size());
        for (const aiVector3D& vertex : std::span(mesh->mVertices, mesh->mNumVertices))
            merged.vertices.push_back({vertex.x, vertex.y, vertex.z});

        for (const aiFace& face : std::span(mesh->mFaces, mesh->mNumFaces)) {
            const unsigned* corner = face.mIndices;
            merged.triangles.push_back({first + corner[0], first + corner[1], first + corner[2]});
        }
    }
    return merged;
}

} // namespace

void measure_open(const char* big_pack, const char* small_pack) {
    measure_first_load("big", big_pack);
    measure_first_load("small", small_pack);

    const std::vector<Contender> contenders{
        opening("big", big_pack),
        loading("big", big_pack),
        opening("small", small_pack),
        loading("small", small_pack),
    };
    race(contenders, kOpenings);
}

void measure_scene(const char* pack, const char* json) {
    const TextSceneReader reader;
    SceneManager scenes(nullptr, &reader);

    std::vector<double> pack_times;
    std::vector<double> json_times;
    for (int round = 0; round < kUsualRounds; ++round) {
        pack_times.push_back(seconds_to_load(scenes, pack));
        json_times.push_back(seconds_to_load(scenes, json));
    }
    report("load.json", median(json_times));
    report("load.pack", median(pack_times));

    measure_finding_nodes(scenes);
}

void measure_import(const char* model) {
    Assimp::Importer importer;
    report("assimp", seconds_of([&] { importer.ReadFile(model, aiProcess_Triangulate); }));

    // Neither merging the meshes nor freeing Embree's tree is counted.
    const IndexedMesh level = merged_meshes(*importer.GetScene());
    std::unique_ptr<Peer> built;
    report("embree", seconds_of([&] { built = make_embree(level); }));
}

} // namespace bench
