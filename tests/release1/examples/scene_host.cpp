// A host for SceneManager: it turns nodes into entities of its own, applies the scene's gravity to them,
// and respawns its player at the selected spawn after a fall.
//
//     scene_host [PACK]
//
// Without a pack, it loads the startup scene from beside the executable.

#include <levelpack/levelpack.hpp>

#include <cstdio>
#include <map>

namespace {

using namespace levelpack;

constexpr float kFrame = 1.0F / 60, kEyeHeight = 1.8F;

struct Entity {
    std::string name;
    Vec3 position, velocity;
    float half_height = 0;
    bool falls = false;
};

class Registry final : public SceneHost {
public:
    void create_object(NodeId id, const SceneObject& object) override {
        update_object(id, object);
        const char* kind = object.mesh      ? "mesh"
                           : object.light   ? "light"
                           : object.camera  ? "camera"
                           : object.trigger ? "trigger"
                                            : "marker";
        std::printf("created %s '%s'\n", kind, entities[id].name.c_str());
    }
    void update_object(NodeId id, const SceneObject& object) override {
        const bool falls = object.rigid_body && object.rigid_body->motion == RigidBodySettings::Motion::dynamic;
        entities[id] = {std::string(object.name), object.transform.origin, {}, length(object.transform.y) / 2, falls};
    }
    void destroy_object(NodeId id) override { entities.erase(id); }
    void set_environment(Vec3 scene_gravity, Vec3 /*ambient_light*/) override { gravity = scene_gravity; }

    void step(const Collision& collision) {
        for (auto& [id, entity] : entities) {
            if (!entity.falls) continue;
            entity.velocity += gravity * kFrame;
            const float distance = length(entity.velocity) * kFrame;
            const auto hit = collision.sweep_sphere({entity.position, entity.half_height}, {entity.velocity, distance});
            entity.position += normalized(entity.velocity) * (hit ? hit->distance : distance);
            entity.falls = !hit;
            if (hit)
                std::printf("'%s' landed on '%s' at height %.2f\n", entity.name.c_str(),
                            std::string(hit->object).c_str(), entity.position.y);
        }
    }

    std::map<NodeId, Entity> entities;
    Vec3 gravity;
};

struct Player {
    Vec3 feet, facing, velocity;
};

Player spawn_player(const Pack& pack, const char* verb) {
    const Spawn spawn =
        pack.spawn().value_or(Spawn{.name = "the default place", .position = {0, 2, -20}, .facing = {0, 0, 1}});
    std::printf("player %s at '%s' (%g, %g, %g)\n", verb, std::string(spawn.name).c_str(), spawn.position.x,
                spawn.position.y, spawn.position.z);
    // A spawn is the eye, and may be lower than this body is tall.
    const auto floor = pack.collision().cast_ray({spawn.position, {0, -1, 0}, kEyeHeight});
    return {floor ? floor->point : spawn.position - Vec3{0, kEyeHeight, 0},
            normalized(Vec3{spawn.facing.x, 0, spawn.facing.z}),
            {}};
}

} // namespace

int main(int count, char** arguments) {
    Registry registry;
    SceneManager scenes(&registry);
    scenes.OnSceneLoaded([&](const SceneLoadedEvent& event) {
        std::printf("loaded '%s' with %zu entities\n", event.sceneName.c_str(), registry.entities.size());
    });
    if (!(count > 1 ? scenes.LoadScene(arguments[1]) : scenes.LoadStartupScene())) {
        std::fprintf(stderr, "%s\n", scenes.GetLastError().c_str());
        return 1;
    }
    const Pack& pack = *scenes.GetPack();
    Player player = spawn_player(pack, "spawned");
    for (int frame = 0; frame < 15 * 60; ++frame) {
        scenes.Update();
        registry.step(pack.collision());
        player.velocity += registry.gravity * kFrame;
        const MoveResult moved = move_and_slide(
            pack.collision(), {player.feet, (player.facing * 4 + player.velocity) * kFrame, pack.player()});
        player.feet = moved.feet;
        if (moved.ground) player.velocity = {};
        if (player.feet.y < std::min(pack.collision().bounds().min.y, 0.0F) - 20)
            player = spawn_player(pack, "respawned");
    }
    return 0;
}
