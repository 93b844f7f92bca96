#pragma once

// What is wrong with where the player can get to. Positions here are in the `PlayFrame`.

#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/level/assembly.hpp"
#include "validator/playtest/play_frame.hpp"
#include "validator/playtest/reach.hpp"
#include "validator/playtest/walker.hpp"

#include <levelpack/contents.hpp>
#include <levelpack/math.hpp>
#include <levelpack/pack.hpp>

#include <span>
#include <string>
#include <vector>

namespace levelcook {

struct Survey {
    const Assembly& assembly;
    const levelpack::Pack& pack;
    const PlayFrame& frame;
    const Walker& walker;
    const Reach& reach;
    unsigned threads;
    Diagnostics& out;

    [[nodiscard]] const levelpack::PlayerBody& body() const { return assembly.play.player; }
    /// Whether `playtest.accept` covers the position, give or take `margin`.
    [[nodiscard]] bool is_accepted(Code code, levelpack::Vec3 position, float margin = 0) const;
    /// Adds the position and the objects near it to the message, unless it is accepted. `node` is
    /// what it is about, or -1.
    void report(Code code, levelpack::Vec3 position, const std::string& message, std::string help,
                int node = -1) const;
};

/// The point that is nearest to the mean of them all.
levelpack::Vec3 most_central(std::span<const levelpack::Vec3> points);
/// Points closer than about `distance` end up together.
std::vector<std::vector<levelpack::Vec3>> cluster(std::span<const levelpack::Vec3> points,
                                                  float distance);

void find_gaps(const Survey& survey);
/// Gives, for each place, whether it is in a trap.
std::vector<bool> find_traps(const Survey& survey, std::span<const Reach::PlaceId> starts);
void find_cracks(const Survey& survey);
void find_ghost_floors(const Survey& survey);
void find_unreached(const Survey& survey);

} // namespace levelcook
