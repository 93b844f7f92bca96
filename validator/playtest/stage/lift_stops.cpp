#include "validator/playtest/stage/lift_stops.hpp"

#include "runtime-loader/format/geometry.hpp"

#include <levelpack/math.hpp>

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <cstddef>

namespace levelcook {

using namespace levelpack;

namespace {

/// The track is looked at this many times, besides at its keys.
constexpr int kTrackSamples = 4096;
/// It bounds the cost of a long track, whose stops are then farther apart.
constexpr float kMostStops = 256;
/// Metres up or down between two stops, for a player whose step is less.
constexpr float kLeastRise = 0.2F;
/// Of the step. A little less than all, so that a floor just above a stop can be stepped onto.
constexpr float kShareOfStep = 0.9F;
/// Metres along the ground between two stops, for a small deck.
constexpr float kLeastRun = 1;

using Corners = std::array<Vec3, 8>;

Corners corners_at(const Body& lift, const PlayFrame& frame, float seconds) {
    const Matrix shift = lift.pose_at(seconds).as<double>() * inverse(lift.rest.as<double>());
    const Bounds box =
        lift.bounds.empty() ? Bounds{lift.rest.origin, lift.rest.origin} : lift.bounds;
    Corners corners;
    std::size_t count = 0;
    for (const double x : {box.min.x, box.max.x})
        for (const double y : {box.min.y, box.max.y})
            for (const double z : {box.min.z, box.max.z})
                corners[count++] = frame.convert(shift.point({x, y, z}).as<float>());
    return corners;
}

std::vector<float> sample_times(const Body& lift) {
    std::vector<float> times;
    for (const TrackKey& key : lift.track)
        times.push_back(key.seconds);
    for (int sample = 0; sample < kTrackSamples; ++sample)
        times.push_back(lift.duration() * static_cast<float>(sample) / kTrackSamples);
    std::ranges::sort(times);
    times.erase(std::unique(times.begin(), times.end()), times.end());
    return times;
}

} // namespace

std::vector<float> stop_times_of(const Body& lift, const PlayFrame& frame,
                                 const PlayerBody& player) {
    assert(!lift.track.empty());
    const Vec3 size = lift.bounds.empty() ? Vec3{} : frame.convert(lift.bounds.size());
    const float rise = std::max(kShareOfStep * player.step, kLeastRise);
    const float run = std::max(std::min(size.x, size.y) / 2, kLeastRun);

    // How far it goes before each sample, as a share of the way from one stop to the next.
    const std::vector<float> times = sample_times(lift);
    std::vector<float> advances(times.size());
    float whole_way = 0;
    Corners before = corners_at(lift, frame, 0);
    for (std::size_t i = 0; i < times.size(); ++i) {
        const Corners now = corners_at(lift, frame, times[i]);
        for (std::size_t corner = 0; corner < now.size(); ++corner) {
            const Vec3 moved = now[corner] - before[corner];
            advances[i] =
                std::max({advances[i], std::abs(moved.z) / rise, length(flat(moved)) / run});
        }
        whole_way += advances[i];
        before = now;
    }

    const float spacing = std::max(whole_way / kMostStops, 1.0F);
    std::vector<float> stops{0};
    float since_stop = 0;
    for (std::size_t i = 1; i < times.size(); ++i) {
        since_stop += advances[i];
        const bool is_last = i + 1 == times.size();
        const bool pauses = is_last || advances[i + 1] == 0;
        if (since_stop == 0 || (!pauses && since_stop + advances[i + 1] <= spacing)) continue;
        stops.push_back(times[i]);
        since_stop = 0;
    }
    return stops;
}

} // namespace levelcook
