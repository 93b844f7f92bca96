#include "validator/playtest/playtest.hpp"

#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/progress.hpp"
#include "validator/base/wording.hpp"
#include "validator/level/assembly.hpp"
#include "validator/level/play_settings.hpp"
#include "validator/playtest/findings.hpp"
#include "validator/playtest/open_ground.hpp"
#include "validator/playtest/play_frame.hpp"
#include "validator/playtest/reach.hpp"
#include "validator/playtest/walker.hpp"

#include <levelpack/collision.hpp>
#include <levelpack/math.hpp>
#include <levelpack/pack.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <optional>
#include <utility>
#include <vector>

namespace levelcook {

using namespace levelpack;

namespace {

class Playtest {
public:
    Playtest(const Assembly& assembly, const Pack& pack, unsigned threads, const Progress& progress,
             Diagnostics& out)
        : assembly_(assembly), out_(out), frame_(pack, cell_size_for(assembly.play.player)),
          walker_(frame_, assembly.play), reach_(frame_, assembly.play, threads, progress),
          survey_{assembly, pack, frame_, walker_, reach_, threads, out} {}

    ReachMap run() {
        const std::vector<Reach::PlaceId> starts = start();
        if (starts.empty()) {
            out_.add(Code::play_no_start, {.file = assembly_.file},
                     "the playtest has nowhere to start, so it proves nothing",
                     "put a spawn over a floor, or list a place in playtest.starts");
            return {};
        }
        follow_links();
        if (reach_.gave_up()) {
            out_.add(Code::play_too_large, {.file = assembly_.file},
                     "the playtest stopped, since the reachable area is too large for it",
                     "wall in the part that is played");
            return {};
        }
        find_gaps(survey_);
        const std::vector<bool> trapped = find_traps(survey_, starts);
        find_cracks(survey_);
        find_ghost_floors(survey_);
        find_unreached(survey_);
        return draw_map(trapped);
    }

private:
    [[nodiscard]] std::optional<Stance> settle(Vec3 feet) const {
        if (frame_.bounds.empty()) return std::nullopt;
        const Landing landing = walker_.place(feet);
        return !landing.lost && walker_.fits(landing.at.feet) ? std::optional(landing.at)
                                                              : std::nullopt;
    }

    std::optional<Stance> settle(const PlaySettings::Point& point) {
        const auto stance = settle(frame_.convert(point.position));
        if (!stance)
            out_.add(Code::play_no_start, point.where.about("", point.position),
                     fmt::format("the player cannot stand at {}", coordinates(point.position)),
                     "give the position of the feet, over a floor and with room for the body");
        return stance;
    }

    std::vector<Reach::PlaceId> start() {
        std::vector<Reach::PlaceId> starts;
        for (const AssembledSpawn& spawn : assembly_.spawns) {
            if (!spawn.takes_player()) continue;
            Vec3 feet = frame_.convert(spawn.position + spawn.offset);
            if (assembly_.play.spawn_is_eye)
                feet = frame_.cast(feet + kUp * 0.05F, -kUp, kUnlimited)
                           .value_or(RayHit{{{}, 0, "", "", feet}})
                           .point;
            if (const auto stance = settle(feet)) starts.push_back(reach_.spread_from(*stance));
            break; // the selected one; the game uses no other
        }
        for (const PlaySettings::Point& point : assembly_.play.starts)
            if (const auto stance = settle(point)) starts.push_back(reach_.spread_from(*stance));
        return starts;
    }

    void follow_links() {
        std::vector<std::pair<Stance, Stance>> ways;
        for (const PlaySettings::Link& link : assembly_.play.links) {
            const auto from = settle(link.from), to = settle(link.to);
            if (from && to) ways.emplace_back(*from, *to);
            if (from && to && !link.one_way) ways.emplace_back(*to, *from);
        }
        const auto follow = [&](const std::pair<Stance, Stance>& way) {
            const Vec3 entry = way.first.feet,
                       near{frame_.cell, frame_.cell, assembly_.play.player.radius};
            const Reach::PlaceId from = reach_.find({entry - near, entry + near}, [&](Vec3 feet) {
                return length(flat(feet - entry)) < assembly_.play.player.radius * 1.5F;
            });
            if (from != Reach::kNowhere) reach_.spread_from(way.second, from);
            return from != Reach::kNowhere;
        };
        while (std::erase_if(ways, follow) > 0) {} // one link may lead to the foot of another
    }

    [[nodiscard]] ReachMap draw_map(const std::vector<bool>& trapped) const {
        ReachMap map{.cell = frame_.cell, .runs = {}};
        std::vector<std::size_t> open, still_open; // the runs that reach the last cell
        for (const Cell tile : reach_.tiles()) {
            for (int i = 0; i < kTileCells * kTileCells; ++i) {
                const Cell cell{tile.x * kTileCells + i % kTileCells,
                                tile.y * kTileCells + i / kTileCells};
                if (i % kTileCells == 0) open.clear();
                reach_.for_each_in(cell, [&](Reach::PlaceId place, Vec3 feet) {
                    const auto state =
                        trapped[place] ? ReachMap::State::trapped : ReachMap::State::reached;
                    const auto fits = [&](std::size_t run) {
                        return map.runs[run].state == state &&
                               std::abs(map.runs[run].height - feet.z) < 0.4F;
                    };
                    if (std::ranges::any_of(still_open, fits)) return;
                    const auto run = std::ranges::find_if(open, fits);
                    still_open.push_back(run != open.end() ? *run : map.runs.size());
                    if (run == open.end()) map.runs.push_back({cell.x, cell.y, 0, feet.z, state});
                    map.runs[still_open.back()].length = cell.x - map.runs[still_open.back()].x + 1;
                    map.area += double{frame_.cell} * frame_.cell;
                });
                open.swap(still_open);
                still_open.clear();
            }
        }
        return map;
    }

    const Assembly& assembly_;
    Diagnostics& out_;
    PlayFrame frame_;
    Walker walker_;
    Reach reach_;
    Survey survey_;
};

} // namespace

ReachMap playtest(const Assembly& assembly, const Pack& pack, unsigned threads,
                  const Progress& progress, Diagnostics& out) {
    return Playtest(assembly, pack, threads, progress, out).run();
}

} // namespace levelcook
