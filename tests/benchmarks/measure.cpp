// The measurements that run inside one process. run.py calls this, and reads its lines of "name
// value".
//
//     measure rays PACK | open PACK SMALL_PACK | scene PACK JSON | import MODEL

#include "runtime-loader/src/collision/kernels.hpp"
#include "tests/benchmarks/peers.hpp"
#include "validator/base/weld.hpp"

#include <levelpack/text_scene_reader.hpp>

#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <chrono>
#include <cstdio>
#include <map>
#include <random>

#include <fcntl.h>
#include <malloc.h>
#include <unistd.h>

namespace bench {
namespace {

using Work = std::pair<std::string, std::function<void()>>;

void report(const std::string& name, double value) {
    std::printf("%s %.9g\n", name.c_str(), value);
}

double seconds_of(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Runs the contenders in turn, round after round, and reports each one's median time for one of
/// `count` operations.
void race(const std::vector<Work>& contenders, std::size_t count, int rounds = 7) {
    std::vector<std::vector<double>> times(contenders.size());
    for (int round = 0; round < rounds; ++round)
        for (std::size_t i = 0; i < contenders.size(); ++i)
            times[i].push_back(seconds_of(contenders[i].second));
    for (std::size_t i = 0; i < contenders.size(); ++i) {
        std::ranges::sort(times[i]);
        report(contenders[i].first, times[i][times[i].size() / 2] / static_cast<double>(count));
    }
}

double agreement(std::span<const float> ours, std::span<const float> theirs, float tolerance) {
    std::size_t same = 0;
    for (std::size_t i = 0; i < theirs.size(); ++i)
        same +=
            ours[i] == theirs[i] || std::abs(ours[i] - theirs[i]) <= tolerance * (1 + ours[i] / 10)
                ? 1
                : 0;
    return static_cast<double>(same) / static_cast<double>(theirs.size());
}

IndexedMesh weld(const std::vector<Triangle>& triangles) {
    IndexedMesh mesh;
    levelcook::Welder welder(3 * triangles.size());
    const auto number = [&](Vec3 corner) {
        return welder.add(std::bit_cast<levelcook::Welder::Key>(corner));
    };
    for (const auto& [a, b, c] : triangles)
        mesh.triangles.push_back({number(a), number(b), number(c)});
    for (const auto& key : welder.keys())
        mesh.vertices.push_back(std::bit_cast<Vec3>(key));
    return mesh;
}

class Queries {
public:
    explicit Queries(const char* file)
        : pack_(Pack::open(file).value()), collision_(pack_.collision()) {
        std::vector<Triangle> triangles;
        for (const auto& each : collision_.triangles_in(
                 collision_.bounds(), kAllMasks, [](ObjectId id) { return id.collider >= 0; }))
            triangles.push_back(each.corners);
        level_ = weld(triangles);
        for (const Asset& asset : pack_.assets()) {
            if (asset.collision_triangles == 0 || asset.transforms.empty()) continue;
            triangles = collision_.triangles({-1, static_cast<int>(asset.first_instance)});
            for (Triangle& triangle : triangles)
                for (Vec3& corner : triangle)
                    corner = inverse(asset.transforms[0].as<double>())
                                 .point(corner.as<double>())
                                 .as<float>();
            props_.push_back({weld(triangles), {asset.transforms.begin(), asset.transforms.end()}});
        }
    }

    void run() {
        const auto embree = make_embree(level_, props_);
        const auto bullet = props_.empty() ? make_bullet(level_) : nullptr;
        const auto jolt = props_.empty() ? make_jolt(level_) : nullptr;
        for (const std::string kind : {"down", "any"})
            race_rays(kind,
                      {{"embree", embree.get()}, {"bullet", bullet.get()}, {"jolt", jolt.get()}});
        if (bullet) race_sweeps(*bullet);
    }

private:
    float random(float low, float high) {
        return std::uniform_real_distribution(low, high)(engine_);
    }
    Vec3 any_direction() {
        std::normal_distribution<float> normal;
        return normalized(Vec3{normal(engine_), normal(engine_), normal(engine_)});
    }
    Vec3 above_a_surface(float height) {
        const auto [a, b, c] = level_.triangles[engine_() % level_.triangles.size()];
        const float u = random(0.05F, 0.45F), v = random(0.05F, 0.45F);
        return level_.vertices[a] * (1 - u - v) + level_.vertices[b] * u + level_.vertices[c] * v +
               Vec3{random(-0.3F, 0.3F), random(-0.3F, 0.3F), height};
    }

    void race_rays(const std::string& kind,
                   const std::vector<std::pair<std::string, Peer*>>& peers) {
        constexpr std::size_t kCount = 400'000, kForSlowPeers = kCount / 20, kBatch = 1024;
        std::vector<Ray> rays(kCount);
        for (Ray& ray : rays)
            ray = kind == "down" ? Ray{above_a_surface(2), {0, 0, -1}, 4}
                                 : Ray{above_a_surface(random(0.5F, 5)), any_direction(), 1000};
        std::vector<float> ours(kCount), batched(kCount);
        const auto single = [&](const detail::Kernels& kernels, std::size_t count) {
            detail::use_kernels(kernels);
            for (std::size_t i = 0; i < count; ++i) {
                const auto hit = collision_.cast_ray(rays[i]);
                ours[i] = hit ? hit->distance : kUnlimited;
            }
        };
        const auto batch = [&] {
            std::vector<std::optional<RayHit>> hits(kBatch);
            for (std::size_t first = 0; first < kCount; first += kBatch) {
                collision_.cast_rays(std::span(rays).subspan(first), hits);
                for (std::size_t i = first; i < std::min(first + kBatch, kCount); ++i)
                    batched[i] = hits[i - first] ? hits[i - first]->distance : kUnlimited;
            }
        };
        const auto all = detail::available_kernels();
        std::vector<Work> fast{{kind + ".ours", [&] { single(*all.back(), kCount); }}}, slow;
        std::map<std::string, std::vector<float>> theirs;
        for (const auto& named : peers) {
            if (named.second == nullptr) continue;
            const bool is_fast = named.first == "embree";
            std::vector<float>& distances = theirs[named.first] =
                std::vector<float>(is_fast ? kCount : kForSlowPeers);
            (is_fast ? fast : slow).emplace_back(kind + "." + named.first, [&] {
                named.second->cast(std::span(rays).first(distances.size()), distances);
            });
        }
        // Embree runs before each of ours, so that neither finds the cache as it left it.
        fast.emplace_back(kind + ".batch", batch);
        fast.push_back(fast[1]);
        for (const detail::Kernels* kernels : all.first(all.size() - 1))
            slow.emplace_back(kind + "." + std::string(kernels->name),
                              [&, kernels] { single(*kernels, kForSlowPeers); });
        race(slow, kForSlowPeers, 3);
        race(fast, kCount);
        report(kind + ".agree.batch", agreement(ours, batched, 0));
        for (const auto& [name, distances] : theirs)
            report((kind + ".agree.").append(name),
                   agreement(ours, distances, name == "embree" ? 2e-3F : 2e-2F));
    }

    void race_sweeps(SweepingPeer& bullet) {
        const auto capsule = [](Vec3 center) {
            return Capsule{center - Vec3{0, 0, kHalfAxis}, center + Vec3{0, 0, kHalfAxis}, kRadius};
        };
        std::vector<Sweep> sweeps;
        for (std::array<Contact, 1> contact;
             sweeps.size() < 20'000;) // libraries differ on a start that overlaps
            if (const Vec3 center = above_a_surface(random(1.1F, 2));
                collision_.overlap_capsule(capsule(center), contact) == 0)
                sweeps.push_back({center, {any_direction(), 2}});
        std::vector<float> ours(sweeps.size()), theirs(sweeps.size());
        const auto sweep_all = [&] {
            for (std::size_t i = 0; i < sweeps.size(); ++i) {
                const auto hit =
                    collision_.sweep_capsule(capsule(sweeps[i].center), sweeps[i].motion);
                ours[i] = hit ? hit->distance : kUnlimited;
            }
        };
        race({{"sweep.ours", sweep_all}, {"sweep.bullet", [&] { bullet.sweep(sweeps, theirs); }}},
             sweeps.size(), 5);
        report("sweep.agree.bullet", agreement(ours, theirs, 2e-2F));
    }

    Pack pack_;
    Collision collision_;
    IndexedMesh level_;
    std::vector<Instanced> props_;
    std::mt19937 engine_{1};
};

void measure_open(const char* big, const char* small) {
    constexpr std::size_t kCount = 500;
    std::vector<Work> contenders;
    for (const auto& named : {std::pair<std::string, const char*>("big", big), {"small", small}}) {
        const char* file = named.second;
        contenders.emplace_back("open." + named.first, [=] {
            for (std::size_t i = 0; i < kCount; ++i)
                (void)Pack::open(file).value();
        });
        contenders.emplace_back("load." + named.first, [=] {
            for (std::size_t i = 0; i < kCount; ++i)
                LevelManager().load_level(file);
        });
        const int descriptor = ::open(file, O_RDONLY);
        ::posix_fadvise(descriptor, 0, 0, POSIX_FADV_DONTNEED);
        ::close(descriptor);
        LevelManager levels;
        report("cold." + named.first, seconds_of([&] { levels.load_level(file); }));
        report("cold_ray." + named.first,
               seconds_of([&] { (void)levels.ground(levels.get_spawn_point().value().position); }));
        std::vector<LevelManager> many(100); // enough to see past the allocator's own caches
        const std::size_t before = ::mallinfo2().uordblks;
        for (LevelManager& each : many)
            each.load_level(file);
        report("heap." + named.first, static_cast<double>(::mallinfo2().uordblks - before) / 100);
    }
    race(contenders, kCount);
}

void measure_scene(const char* pack, const char* json) {
    const TextSceneReader reader;
    SceneManager scenes(nullptr, &reader);
    const auto load = [&](const char* file) {
        if (!scenes.LoadScene(file)) throw std::runtime_error(scenes.GetLastError());
    };
    std::map<std::string, std::vector<double>> times;
    for (int round = 0; round < 7; ++round) {
        for (const auto& named : {std::pair("load.pack", pack), std::pair("load.json", json)}) {
            scenes.NewScene();
            times[named.first].push_back(seconds_of([&] { load(named.second); }));
        }
    }
    for (auto& [name, list] : times) {
        std::ranges::sort(list);
        report(name, list[list.size() / 2]);
    }
    std::vector<std::string> names(1000);
    for (std::size_t i = 0; i < names.size(); ++i)
        names[i] =
            "Node " + std::to_string(i * 7919 % static_cast<std::size_t>(scenes.GetNodeCount()));
    race({{"find",
           [&] {
               for (const std::string& name : names)
                   if (scenes.FindNode(name) < 0) throw std::runtime_error("a node is lost");
           }}},
         names.size());
}

// What a game does today at each load. Copying Assimp's arrays into Embree's is not counted.
void measure_import(const char* model) {
    Assimp::Importer importer;
    report("assimp", seconds_of([&] { importer.ReadFile(model, aiProcess_Triangulate); }));
    IndexedMesh level;
    for (const aiMesh* mesh :
         std::span(importer.GetScene()->mMeshes, importer.GetScene()->mNumMeshes)) {
        const auto first = static_cast<std::uint32_t>(level.vertices.size());
        for (const aiVector3D& v : std::span(mesh->mVertices, mesh->mNumVertices))
            level.vertices.push_back({v.x, v.y, v.z});
        for (const aiFace& f : std::span(mesh->mFaces, mesh->mNumFaces))
            level.triangles.push_back(
                {first + f.mIndices[0], first + f.mIndices[1], first + f.mIndices[2]});
    }
    std::unique_ptr<Peer> built;
    report("embree", seconds_of([&] { built = make_embree(level); }));
}

} // namespace
} // namespace bench

int main(int count, char** words) {
    const std::string_view what = count > 1 ? words[1] : "";
    if (what == "rays" && count == 3)
        bench::Queries(words[2]).run();
    else if (what == "open" && count == 4)
        bench::measure_open(words[2], words[3]);
    else if (what == "scene" && count == 4)
        bench::measure_scene(words[2], words[3]);
    else if (what == "import" && count == 3)
        bench::measure_import(words[2]);
    else
        return 2;
    return 0;
}
