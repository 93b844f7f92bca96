// A host for SceneManager: it turns nodes into entities of its own, applies the scene's gravity to
// them, and respawns its player at the selected spawn after a fall.
//
//     scene_host [PACK]
//
// Without a pack, it loads the startup scene from beside the executable.

#include <levelpack/levelpack.hpp>

#include <algorithm>
#include <cstdio>
#include <map>
#include <string>

namespace {

using namespace levelpack;

constexpr float kFrame = 1.0F / 60;    // seconds
constexpr int kFramesToPlay = 15 * 60; // long enough to walk off a small scene
constexpr float kSpeed = 4;            // metres a second
constexpr float kEyeHeight = 1.8F;     // metres above the feet
constexpr float kFatalFall = 20;       // metres below both the origin and the lowest collision

struct Entity {
    std::string name;
    Vec3 position;
    Vec3 velocity;
    float half_height = 0;
    bool falls = false;
};

const char* kind_of(const SceneObject& object) {
    if (object.mesh) return "mesh";
    if (object.light) return "light";
    if (object.camera) return "camera";
    if (object.trigger) return "trigger";
    return "marker";
}

/// Moves the entity, as a sphere, for one frame or until it lands.
void fall(Entity& entity, Vec3 gravity, const Collision& collision) {
    entity.velocity += gravity * kFrame;
    const float reach = length(entity.velocity) * kFrame;

    const Sphere body{.center = entity.position, .radius = entity.half_height};
    const Motion motion{.direction = entity.velocity, .max_distance = reach};
    const auto hit = collision.sweep_sphere(body, motion);

    const float distance = hit ? hit->distance : reach;
    entity.position += normalized(entity.velocity) * distance;
    if (!hit) return;

    entity.falls = false;
    std::printf("'%s' landed on '%s' at height %.2f\n", entity.name.c_str(),
                std::string(hit->object).c_str(), entity.position.y);
}

class Registry final : public SceneHost {
public:
    void create_object(NodeId id, const SceneObject& object) override {
        update_object(id, object);
        std::printf("created %s '%s'\n", kind_of(object), entities_[id].name.c_str());
    }

    void update_object(NodeId id, const SceneObject& object) override {
        const auto& body = object.rigid_body;
        entities_[id] = {
            .name = std::string(object.name),
            .position = object.transform.origin,
            .velocity = {},
            .half_height = length(object.transform.y) / 2,
            .falls = body && body->motion == RigidBodySettings::Motion::dynamic,
        };
    }

    void destroy_object(NodeId id) override { entities_.erase(id); }

    void set_environment(Vec3 gravity, Vec3 /*ambient_light*/) override { gravity_ = gravity; }

    [[nodiscard]] std::size_t size() const { return entities_.size(); }
    [[nodiscard]] Vec3 gravity() const { return gravity_; }

    void step(const Collision& collision) {
        for (auto& [id, entity] : entities_) {
            if (entity.falls) fall(entity, gravity_, collision);
        }
    }

private:
    std::map<NodeId, Entity> entities_;
    Vec3 gravity_;
};

struct Player {
    Vec3 feet;
    Vec3 facing;
    Vec3 velocity;
};

Player spawn_player(const Pack& pack, const char* verb) {
    const Spawn fallback{.name = "the default place", .position = {0, 2, -20}, .facing = {0, 0, 1}};
    const Spawn spawn = pack.spawn().value_or(fallback);
    const Vec3 eye = spawn.position;
    std::printf("player %s at '%s' (%g, %g, %g)\n", verb, std::string(spawn.name).c_str(), eye.x,
                eye.y, eye.z);

    // The spawn may be lower than this body is tall.
    const Ray down{.origin = eye, .direction = {0, -1, 0}, .max_distance = kEyeHeight};
    const auto floor = pack.collision().cast_ray(down);
    return {
        .feet = floor ? floor->point : eye - Vec3{0, kEyeHeight, 0},
        .facing = normalized(Vec3{spawn.facing.x, 0, spawn.facing.z}),
        .velocity = {},
    };
}

void walk_forward(Player& player, Vec3 gravity, const Pack& pack) {
    player.velocity += gravity * kFrame;
    const Move move{.feet = player.feet,
                    .displacement = (player.facing * kSpeed + player.velocity) * kFrame,
                    .body = pack.player()};
    const MoveResult moved = move_and_slide(pack.collision(), move);

    player.feet = moved.feet;
    if (moved.ground) player.velocity = {};
}

bool has_fallen_out(const Player& player, const Pack& pack) {
    const float lowest = std::min(pack.collision().bounds().min.y, 0.0F);
    return player.feet.y < lowest - kFatalFall;
}

} // namespace

int main(int argc, char** argv) {
    Registry registry;
    SceneManager scenes(&registry);
    scenes.OnSceneLoaded([&](const SceneLoadedEvent& event) {
        std::printf("loaded '%s' with %zu entities\n", event.sceneName.c_str(), registry.size());
    });

    const bool loaded = argc > 1 ? scenes.LoadScene(argv[1]) : scenes.LoadStartupScene();
    if (!loaded) {
        std::fprintf(stderr, "%s\n", scenes.GetLastError().c_str());
        return 1;
    }

    // A manager without a reader loads only packs, so there is one.
    const Pack& pack = *scenes.GetPack();
    Player player = spawn_player(pack, "spawned");
    for (int frame = 0; frame < kFramesToPlay; ++frame) {
        scenes.Update();
        registry.step(pack.collision());
        walk_forward(player, registry.gravity(), pack);
        if (has_fallen_out(player, pack)) player = spawn_player(pack, "respawned");
    }
    return 0;
}
