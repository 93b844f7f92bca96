// A body's pose between the keys of its track.

#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/src/pack/binary_search.hpp"

#include <levelpack/gameplay.hpp>
#include <levelpack/math.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace levelpack {
namespace {

/// From 0 to `duration`.
double time_on_track(double seconds, double duration, Playback playback) {
    if (std::isnan(seconds) || !(duration > 0)) return 0;
    if (playback == Playback::once || std::isinf(seconds))
        return std::clamp(seconds, 0.0, duration);

    const double period = playback == Playback::loop ? duration : 2 * duration;
    const double phase = seconds - period * std::floor(seconds / period);
    return phase <= duration ? phase : period - phase;
}

TrackKey key_at(const Table<TrackKey>& track, double seconds) {
    const std::size_t next = detail::first_not(
        0, track.size(), [&](std::size_t i) { return track[i].seconds <= seconds; });
    if (next == 0) return track[0];
    const TrackKey before = track[next - 1];
    if (next == track.size()) return before;

    const TrackKey after = track[next];
    const double share = (seconds - before.seconds) / (double{after.seconds} - before.seconds);
    const Vec3d from = before.position.as<double>();
    return {.position = (from + (after.position.as<double>() - from) * share).as<float>(),
            .turn = slerp(before.turn, after.turn, share)};
}

} // namespace

float Body::duration() const noexcept {
    return track.empty() ? 0 : track[track.size() - 1].seconds;
}

Transform Body::pose_at(double seconds, Playback playback) const noexcept {
    if (track.empty()) return rest;

    const TrackKey key = key_at(track, time_on_track(seconds, duration(), playback));
    Transform pose = (turning(key.turn) * rest.as<double>()).as<float>();
    pose.origin = key.position;
    return pose;
}

} // namespace levelpack
