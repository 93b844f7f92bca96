#include "tests/support/numbers.hpp"
#include "tests/support/scratch.hpp"

#include <levelpack/levelpack.hpp>

#include <catch2/catch.hpp>

#include <atomic>
#include <filesystem>
#include <future>
#include <latch>
#include <map>
#include <thread>
#include <tuple>

namespace support {
namespace {

using namespace levelpack;

/// Keeps the name of each object that it is given, and a log of the manager's events.
struct RecordingHost final : SceneHost {
    std::map<NodeId, std::string> objects;
    std::vector<std::string> log;
    Vec3 gravity;

    void create_object(NodeId id, const SceneObject& object) override {
        CHECK_FALSE(objects.contains(id));
        objects.emplace(id, object.name);
    }

    void update_object(NodeId id, const SceneObject& object) override {
        objects.at(id) = object.name;
    }

    void destroy_object(NodeId id) override {
        CHECK(objects.contains(id));
        objects.erase(id);
    }

    void set_environment(Vec3 scene_gravity, Vec3 /*ambient_light*/) override {
        gravity = scene_gravity;
    }

    void listen_to(SceneManager& scenes) {
        scenes.OnSceneLoaded([this](const SceneLoadedEvent& event) {
            log.push_back("loaded " + event.sceneName + " " + std::to_string(objects.size()));
        });
        scenes.OnSceneUnloaded([this](const SceneUnloadedEvent& event) {
            log.push_back("unloaded " + event.sceneName);
        });
    }
};

/// Holds each read until it is let go. The scene is named after the file.
struct SlowReader final : SceneReader {
    mutable std::latch go{1};

    [[nodiscard]] Result<Scene> read(const std::filesystem::path& file) const override {
        go.wait();
        return Scene{.metadata = {.sceneName = file.stem().string()},
                     .nodes = {{.name = "Only", .type = "cube"}}};
    }

    [[nodiscard]] bool recognizes(const std::filesystem::path& /*file*/) const override {
        return true;
    }
};

TEST_CASE("a scene of format 1 gives its answers", "[scene]") {
    RecordingHost host;
    SceneManager scenes(&host);
    host.listen_to(scenes);
    REQUIRE(scenes.LoadScene(scene_pack()));
    const Pack& pack = *scenes.GetPack();

    SECTION("to its host") {
        CHECK(host.log == std::vector<std::string>{"loaded Pier 8"});
        CHECK(host.gravity == Vec3{0, -3.75F, 0});
    }

    SECTION("about its nodes") {
        CHECK(scenes.GetNode(scenes.FindNode("Hut"))->properties.at("team") == "blue");
        CHECK(scenes.GetNode(1)->childIndices == std::vector{2});
        CHECK(describe(*scenes.GetNode(2))->rigid_body->mass == 20);
        CHECK(scenes.GetSelectedSpawn() == scenes.FindNode("Start"));
    }

    SECTION("about its pack") {
        CHECK(pack.up_axis() == UpAxis::y);
        CHECK(pack.handedness() == Handedness::left);
        CHECK(near(pack.spawn()->facing, {1, 0, 0}));
        CHECK(pack.lights()[0].kind == Light::Kind::spot);
        CHECK(pack.lights()[0].color == Vec3{1, 0.5F, 0.25F});
        CHECK(pack.cameras()[0].fov == 80);
        CHECK(pack.zones()[0].contains({1.9F, 1, 8}));
        CHECK_FALSE(pack.zones()[0].contains({2.1F, 1, 8}));
    }

    SECTION("about its collision") {
        const Vec3 down{0, -1, 0};
        CHECK(pack.collision().cast_ray({{5, 9, 5}, down})->distance == Approx(7));

        // A moving body is not baked, so the ray passes through it.
        CHECK(pack.collision().cast_ray({{-4, 9, 0}, down})->object == "Deck");

        CHECK(scenes.GetCollisionState() == CollisionState::baked);
        scenes.Console_MoveNode(1, 0, 0, 0);
        CHECK(scenes.GetCollisionState() == CollisionState::stale);
    }
}

TEST_CASE("a manager destroys its host's objects when it goes", "[scene]") {
    RecordingHost host;
    {
        SceneManager scenes(&host);
        REQUIRE(scenes.LoadScene(scene_pack()));
        REQUIRE(scenes.Console_MoveNode(1, 0, 0, 0));
        CHECK(host.objects.size() == 8);
    }
    CHECK(host.objects.empty());
}

TEST_CASE("a failed load or save loses nothing", "[scene]") {
    const Scratch scratch;
    const std::filesystem::path file = scratch / "a.json";
    RecordingHost host;
    SceneManager scenes(&host);
    REQUIRE(scenes.LoadScene(scene_pack()));
    REQUIRE(scenes.SaveScene(file));
    const std::string saved = read_file(file);

    host.listen_to(scenes);
    scenes.GetNode(0)->position.x = NAN;
    scenes.MarkDirty();

    CHECK_FALSE(scenes.LoadScene(scratch / "absent.lpak"));
    CHECK_FALSE(scenes.LoadScene(level_pack()));
    CHECK_FALSE(scenes.LoadScene(file)); // this manager has no reader of text
    CHECK_FALSE(scenes.LoadScene(scratch.path));

    CHECK_FALSE(scenes.SaveScene(file));
    CHECK_THAT(scenes.GetLastError(), Catch::Contains("'Deck'"));

    scenes.GetNode(0)->position.x = 0;
    CHECK_FALSE(scenes.SaveScene(scratch / "b.lpak"));
    CHECK_FALSE(scenes.SaveScene(scratch / "b.SparkScene"));
    CHECK_FALSE(scenes.SaveScene(scratch / "no/folder.json"));

    CHECK(scenes.IsDirty());
    CHECK(scenes.GetNodeCount() == 8);
    CHECK(scenes.GetCurrentFilePath() == file);
    CHECK(host.objects.size() == 8);
    CHECK(host.log.empty());
    CHECK(read_file(file) == saved);
}

TEST_CASE("without a reader, a save replaces only what it can write again", "[scene]") {
    const Scratch scratch;
    const std::string content =
        GENERATE("[Scene]\nname=Pier\n", R"({"metadata": {"music": "sea"}, "nodes": []})");
    write_file(scratch / "a.json", content);

    SceneManager scenes;
    REQUIRE(scenes.LoadScene(scene_pack()));
    CHECK_FALSE(scenes.SaveScene(scratch / "a.json"));
    CHECK_THAT(scenes.GetLastError(), Catch::Contains("would be lost"));
    CHECK(read_file(scratch / "a.json") == content);
}

TEST_CASE("code that was written for the engine compiles and works", "[scene]") {
    struct Float3 {
        float x, y, z;
    };
    const Scratch scratch;
    const std::filesystem::path file =
        scratch / std::filesystem::path(u8"Assets/Scenes/jetée.lpak");
    write_file(file, read_file(scene_pack()));

    const std::filesystem::path working_folder = std::filesystem::current_path();
    std::filesystem::current_path(scratch.path);
    SceneManager scenes;
    const std::vector<std::string> available = scenes.GetAvailableScenes();
    const bool loaded = scenes.LoadScene(std::wstring(L"Assets/Scenes/jetée.lpak"));
    std::filesystem::current_path(working_folder);

    CHECK(available == std::vector<std::string>{"Assets/Scenes/jetée.lpak"});
    REQUIRE(loaded);
    const std::wstring path = scenes.GetCurrentFilePath();
    CHECK(path.ends_with(L"jetée.lpak"));

    SceneNode node{.name = "Buoy", .type = "sphere"};
    node.position = Float3{1, 2, 3};
    scenes.AddNode(node);
    REQUIRE(scenes.GetObjects().size() == 9);
    const Float3 position = scenes.GetObjects().back()->GetPosition();
    CHECK(std::tuple(position.x, position.y, position.z) == std::tuple(1.0F, 2.0F, 3.0F));
}

TEST_CASE("a vector with a conversion of its own keeps it", "[scene]") {
    struct YUp {
        float x, y, z;
        operator Vec3() const { return {x, -z, y}; }
    };
    Vec3 position;
    position = YUp{1, 2, 3};
    CHECK(position == Vec3{1, -3, 2});
}

TEST_CASE("a write through a kept pointer is found", "[scene]") {
    SceneManager scenes;
    REQUIRE(scenes.LoadScene(scene_pack()));
    SceneNode* node = scenes.GetNode(3);
    CHECK(scenes.FindNode("Lamp") == 3);

    node->name = "Torch";
    CHECK(scenes.FindNode("Torch") == 3);
    CHECK(scenes.FindNode("Lamp") == -1);
    CHECK_FALSE(scenes.Undo());
}

TEST_CASE("the fallback scene is used only when nothing is called Startup.lpak", "[scene]") {
    const Scratch scratch;
    write_file(scratch / "Assets/Scenes/level1.lpak", read_file(scene_pack()));
    SceneManager scenes;
    CHECK(scenes.LoadStartupScene(scratch.path));
    CHECK(scenes.GetAvailableScenes(scratch / "Assets/Scenes").size() == 1);

    std::filesystem::create_directory(scratch / "Startup.lpak");
    CHECK_FALSE(scenes.LoadStartupScene(scratch.path));
}

TEST_CASE("an asynchronous load switches on the game's thread", "[scene][async]") {
    const Scratch scratch;
    write_file(scratch / "first.json", "{}");
    write_file(scratch / "second.json", "{}");

    const std::thread::id game_thread = std::this_thread::get_id();
    std::vector<std::string> calls;
    const auto callback = [&](bool loaded, const std::string& name) {
        CHECK(std::this_thread::get_id() == game_thread);
        calls.push_back(loaded ? name : "failed");
    };

    const SlowReader reader;
    auto scenes = std::make_unique<SceneManager>(nullptr, &reader);
    REQUIRE(scenes->LoadScene(scene_pack()));
    scenes->LoadSceneAsync(scratch / "first.json", callback);
    scenes->Update();
    CHECK(scenes->AddNode({.name = "Still editable"}) == 8);

    SECTION("a second load overtakes the first") {
        scenes->LoadSceneAsync(scratch / "second.json", callback);
        reader.go.count_down();
        while (scenes->IsLoading())
            scenes->Update();

        CHECK_THAT(calls, Catch::UnorderedEquals(std::vector<std::string>{"failed", "second"}));
        CHECK(scenes->GetMetadata().sceneName == "second");
        CHECK_FALSE(scenes->IsDirty());
    }

    SECTION("a second load that fails leaves the first to succeed") {
        scenes->LoadSceneAsync(scratch / "absent.json", callback);
        reader.go.count_down();
        while (scenes->IsAsyncLoading())
            scenes->Update();

        CHECK(calls == std::vector<std::string>{"failed", "first"});
        CHECK(scenes->GetMetadata().sceneName == "first");
    }

    SECTION("destruction waits for it, and does not call back") {
        const auto releaser = std::async(std::launch::async, [&] { reader.go.count_down(); });
        scenes.reset();
        releaser.wait();
        CHECK(calls.empty());
    }
}

TEST_CASE("many threads query one pack", "[async]") {
    constexpr int kThreads = 4;
    constexpr int kRaysEach = 500;
    const Pack pack = Pack::open(level_pack()).value();
    const Ray onto_lawn{.origin = {-3, 0, 5}, .direction = {0, 0, -1}};

    std::atomic<int> hits{0};
    const auto cast_rays = [&] {
        for (int ray = 0; ray < kRaysEach; ++ray) {
            if (pack.collision().cast_ray(onto_lawn)) ++hits;
        }
    };

    std::array<std::thread, kThreads> threads;
    for (std::thread& thread : threads)
        thread = std::thread(cast_rays);
    for (std::thread& thread : threads)
        thread.join();
    CHECK(hits == kThreads * kRaysEach);
}

} // namespace
} // namespace support
