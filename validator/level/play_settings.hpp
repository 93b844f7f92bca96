#pragma once

#include "validator/base/json.hpp"

#include <levelpack/contents.hpp>

namespace levelcook {

/// The `player` and `playtest` sections, of a level's metadata or of `levelcook.json`.
struct PlaySettings {
    struct Point {
        levelpack::Vec3 position;
        Location where;
    };
    struct Link {
        Point from, to;
        bool one_way = false;
    };
    struct Accepted {
        levelpack::Bounds area;
        std::vector<Code> codes; ///< Empty for all.
    };

    bool applies = true;
    bool spawn_is_eye = false; ///< Otherwise it is the feet.
    levelpack::PlayerBody player;
    float run_speed = 5; ///< Metres a second, which sets how far a jump carries.
    bool open_edges = false;
    std::vector<Point> starts;
    std::vector<Link> links;
    std::vector<Accepted> accepted;

    [[nodiscard]] bool has_sound_body() const {
        return player.radius >= 0.05F && player.height >= 2 * player.radius &&
               player.height <= 50 && player.step >= 0 && player.step <= 10 && player.jump >= 0 &&
               player.jump <= 50 && player.slope >= 0 && player.slope < 90;
    }

    /// Lays the sections of `owner` over what is here. The schema has reported what is wrong with
    /// them.
    void read(const JsonDocument& document, const Json& owner, Diagnostics& out);
};

} // namespace levelcook
