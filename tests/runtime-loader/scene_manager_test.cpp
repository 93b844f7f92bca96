#include "tests/support/scratch.hpp"

#include <latch>
#include <thread>

namespace support {
namespace {

struct Recorder final : SceneHost {
    std::map<NodeId, std::string> objects;
    std::vector<std::string> log;
    Vec3 gravity;

    void create_object(NodeId id, const SceneObject& object) override {
        CHECK(objects.emplace(id, object.name).second);
    }
    void update_object(NodeId id, const SceneObject& object) override {
        objects.at(id) = object.name;
    }
    void destroy_object(NodeId id) override { CHECK(objects.erase(id) == 1); }
    void set_environment(Vec3 scene_gravity, Vec3 /*ambient_light*/) override {
        gravity = scene_gravity;
    }

    void listen_to(SceneManager& scenes) {
        scenes.OnSceneLoaded([this](const SceneLoadedEvent& e) {
            log.push_back("loaded " + e.sceneName + " " + std::to_string(objects.size()));
        });
        scenes.OnSceneUnloaded(
            [this](const SceneUnloadedEvent& e) { log.push_back("unloaded " + e.sceneName); });
    }
};

/// Holds each read until it is let go.
struct SlowReader final : SceneReader {
    mutable std::latch go{1};

    [[nodiscard]] Result<Scene> read(const fs::path& file) const override {
        go.wait();
        return Scene{{.sceneName = file.stem().string()}, {{.name = "Only", .type = "cube"}}};
    }
    [[nodiscard]] bool recognizes(const fs::path& /*file*/) const override { return true; }
};

TEST_CASE("a scene of format 1 gives its answers", "[scene]") {
    Recorder host;
    {
        SceneManager scenes(&host);
        host.listen_to(scenes);
        REQUIRE(scenes.LoadScene(scene_pack()));
        CHECK(host.log == std::vector<std::string>{"loaded Pier 8"});
        CHECK(host.gravity == Vec3{0, -3.75F, 0});
        CHECK(scenes.GetNode(scenes.FindNode("Hut"))->properties.at("team") == "blue");
        CHECK(scenes.GetNode(1)->childIndices == std::vector{2});
        CHECK(describe(*scenes.GetNode(2))->rigid_body->mass == 20);
        CHECK(scenes.GetSelectedSpawn() == scenes.FindNode("Start"));

        const Pack& pack = *scenes.GetPack();
        CHECK((pack.up_axis() == UpAxis::y && pack.handedness() == Handedness::left));
        CHECK(near(pack.spawn()->facing, {1, 0, 0}));
        CHECK((pack.lights()[0].kind == Light::Kind::spot &&
               pack.lights()[0].color == Vec3{1, 0.5F, 0.25F} && pack.cameras()[0].fov == 80));
        CHECK((pack.zones()[0].contains({1.9F, 1, 8}) && !pack.zones()[0].contains({2.1F, 1, 8})));
        CHECK(pack.collision().cast_ray({{5, 9, 5}, {0, -1, 0}})->distance == Approx(7));
        CHECK(pack.collision().cast_ray({{-4, 9, 0}, {0, -1, 0}})->object ==
              "Deck"); // a moving body is not baked
        CHECK(scenes.GetCollisionState() == CollisionState::baked);
        scenes.Console_MoveNode(1, 0, 0, 0);
        CHECK(scenes.GetCollisionState() == CollisionState::stale);
    }
    CHECK(host.objects.empty());
}

TEST_CASE("a failed load or save loses nothing", "[scene]") {
    const Scratch scratch;
    Recorder host;
    SceneManager scenes(&host);
    REQUIRE(scenes.LoadScene(scene_pack()));
    REQUIRE(scenes.SaveScene(scratch / "a.json"));
    const std::string saved = read_file(scratch / "a.json");
    host.listen_to(scenes);
    scenes.GetNode(0)->position.x = NAN;
    scenes.MarkDirty();

    for (const fs::path& bad :
         {scratch / "absent.lpak", level_pack(), scratch / "a.json", scratch.path})
        CHECK_FALSE(scenes.LoadScene(bad));
    CHECK_FALSE(scenes.SaveScene(scratch / "a.json"));
    CHECK_THAT(scenes.GetLastError(), Catch::Contains("'Deck'"));
    scenes.GetNode(0)->position.x = 0;
    for (const char* bad : {"b.lpak", "b.SparkScene", "no/folder.json"})
        CHECK_FALSE(scenes.SaveScene(scratch / bad));
    CHECK((scenes.IsDirty() && scenes.GetNodeCount() == 8 && host.objects.size() == 8 &&
           host.log.empty()));
    CHECK(scenes.GetCurrentFilePath() == scratch / "a.json");
    CHECK(read_file(scratch / "a.json") == saved);
}

TEST_CASE("a write through a kept pointer is found", "[scene]") {
    SceneManager scenes;
    REQUIRE(scenes.LoadScene(scene_pack()));
    SceneNode* node = scenes.GetNode(3);
    CHECK(scenes.FindNode("Lamp") == 3);
    node->name = "Torch";
    CHECK((scenes.FindNode("Torch") == 3 && scenes.FindNode("Lamp") == -1));
    CHECK_FALSE(scenes.Undo());
}

TEST_CASE("the fallback scene is used only when nothing is called Startup.lpak", "[scene]") {
    const Scratch scratch;
    write_file(scratch / "Assets/Scenes/level1.lpak", read_file(scene_pack()));
    SceneManager scenes;
    CHECK(scenes.LoadStartupScene(scratch.path));
    CHECK(scenes.GetAvailableScenes(scratch / "Assets/Scenes").size() == 1);
    fs::create_directory(scratch / "Startup.lpak");
    CHECK_FALSE(scenes.LoadStartupScene(scratch.path));
}

TEST_CASE("an asynchronous load switches on the game's thread", "[scene][async]") {
    const Scratch scratch;
    for (const char* name : {"first.json", "second.json"})
        write_file(scratch / name, "{}");
    const SlowReader reader;
    std::vector<std::string> calls;
    const auto callback = [&, game = std::this_thread::get_id()](bool loaded,
                                                                 const std::string& name) {
        CHECK(std::this_thread::get_id() == game);
        calls.push_back(loaded ? name : "failed");
    };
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
        CHECK((scenes->GetMetadata().sceneName == "second" && !scenes->IsDirty()));
    }
    SECTION("destruction waits for it, and does not call back") {
        const std::jthread releaser([&] { reader.go.count_down(); });
        scenes.reset();
        CHECK(calls.empty());
    }
}

TEST_CASE("many threads query one pack", "[async]") {
    const Pack pack = Pack::open(level_pack()).value();
    std::atomic<int> hits{0};
    {
        std::array<std::jthread, 4> threads;
        for (std::jthread& thread : threads)
            thread = std::jthread([&] {
                for (int i = 0; i < 500; ++i)
                    hits += pack.collision().cast_ray({{-3, 0, 5}, {0, 0, -1}}) ? 1 : 0;
            });
    }
    CHECK(hits == 2000);
}

} // namespace
} // namespace support
