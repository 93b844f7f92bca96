#pragma once

// Each takes the paths of files, and prints its figures through `report`.

namespace bench {

/// Rays and capsule sweeps, beside the peers.
void measure_queries(const char* pack);

/// `move_and_slide`, beside Jolt's character.
void measure_walk(const char* pack);

/// Batched rays alone. It writes them to a file first, for Python to cast the same.
void measure_batch(const char* pack, const char* rays_file);

void measure_open(const char* big_pack, const char* small_pack);

/// Rays through a world, moving its bodies, and adding a pack. The two differ only in triangles.
void measure_world(const char* big_pack, const char* small_pack);

/// Takes one scene in its two forms. Its nodes are named "Node 0", "Node 1" and so on.
void measure_scene(const char* pack, const char* json);

/// What a game without packs does at each load: Assimp's import, then Embree's build.
void measure_import(const char* model);

} // namespace bench
