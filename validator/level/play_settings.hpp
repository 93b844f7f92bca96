#pragma once

#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/json.hpp"

#include <levelpack/contents.hpp>
#include <levelpack/math.hpp>

#include <string>
#include <vector>

namespace levelcook {

/// The `player` and `playtest` sections, of a level's metadata or of `levelcook.json`.
struct PlaySettings {
    struct Point {
        levelpack::Vec3 position;
        Location where;
    };
    struct Link {
        Point from;
        Point to;
        bool one_way = false;
        std::string name{};
    };
    struct Accepted {
        levelpack::Bounds area;
        std::vector<Code> codes; ///< Empty for all.
    };

    bool applies = true;       ///< False for a level without player physics, or without names.
    bool spawn_is_eye = false; ///< Otherwise it is the feet.
    levelpack::PlayerBody player{};
    float run_speed = 5; ///< Metres a second, which sets how far a jump carries.
    bool open_edges = false;
    std::vector<Point> starts{};
    std::vector<Link> links{};
    std::vector<Accepted> accepted{};

    /// Whether there is a player to simulate. After a bad value, the body's size may be nonsense.
    [[nodiscard]] bool can_be_played() const;

    /// Lays the sections of `owner` over what is here. The schema has reported their faults.
    void read(const JsonDocument& document, const Json& owner, Diagnostics& out);
    /// The same for one section that has the keys of `player`.
    void read_body(const JsonDocument& document, const Json& section, Diagnostics& out);
};

} // namespace levelcook
