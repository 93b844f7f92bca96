#include "validator/import/gltf/gltf_curve.hpp"

#include "runtime-loader/format/geometry.hpp"
#include "validator/import/gltf/gltf_accessors.hpp"

#include <algorithm>
#include <cmath>

namespace levelcook::gltf {

using namespace levelpack;

namespace {

constexpr double kSamplesInASecond = 60;
/// Between two keys. A cubic has so little shape that more would add nothing.
constexpr double kMostSamples = 64;
constexpr std::size_t kQuaternionWidth = 4;

Quat quaternion_from(const Curve::Value& value) {
    const auto [x, y, z, w] = value;
    const double size = std::sqrt(x * x + y * y + z * z + w * w);
    const auto part = [&](double number) { return static_cast<float>(number / size); };
    return {part(x), part(y), part(z), part(w)};
}

} // namespace

Curve::Curve(const File& file, Buffers& buffers, const Json& sampler, std::size_t width)
    : width_(width), times_(read_floats(file, buffers, sampler["input"], 1)),
      values_(read_floats(file, buffers, sampler["output"], width)) {
    const std::string_view interpolation = sampler["interpolation"].string();
    if (interpolation == "STEP") kind_ = Kind::step;
    if (interpolation == "CUBICSPLINE") kind_ = Kind::cubic;

    const auto is_finite_number = [](float number) { return std::isfinite(number); };
    const std::size_t values_for_a_key = kind_ == Kind::cubic ? 3 * width : width;
    const bool is_sound = !times_.empty() && values_.size() == times_.size() * values_for_a_key &&
                          std::ranges::all_of(times_, is_finite_number) &&
                          std::ranges::all_of(values_, is_finite_number) &&
                          std::ranges::is_sorted(times_);
    if (!is_sound) file.fail(sampler, "an animation's keys make no sense");
}

std::vector<double> Curve::sample_times() const {
    std::vector<double> samples{times_.front()};
    for (std::size_t key = 1; key < times_.size(); ++key) {
        const double start = times_[key - 1];
        const double span = times_[key] - start;
        const double wanted = kind_ == Kind::cubic ? std::ceil(span * kSamplesInASecond) : 1;
        const auto count = static_cast<int>(std::min(wanted, kMostSamples));
        for (int sample = 1; sample < count; ++sample)
            samples.push_back(start + span * sample / count);
        samples.push_back(times_[key]);
    }
    return samples;
}

bool Curve::is_constant() const {
    for (std::size_t key = 0; key < times_.size(); ++key) {
        const bool has_slope =
            kind_ == Kind::cubic && (value_of(key, -1) != Value{} || value_of(key, 1) != Value{});
        if (has_slope || value_of(key) != value_of(0)) return false;
    }
    return true;
}

Curve::Value Curve::value_of(std::size_t key, int part) const {
    const std::size_t element =
        kind_ == Kind::cubic ? 3 * key + static_cast<std::size_t>(1 + part) : key;
    Value value{};
    for (std::size_t i = 0; i < width_; ++i)
        value[i] = values_[element * width_ + i];
    return value;
}

Curve::Value Curve::at(double seconds, Side side) const {
    const auto later = side == Side::after ? std::ranges::upper_bound(times_, seconds)
                                           : std::ranges::lower_bound(times_, seconds);
    const auto next = static_cast<std::size_t>(later - times_.begin());
    if (next == 0) return value_of(0);
    if (next == times_.size() || kind_ == Kind::step) return value_of(next - 1);

    const double span = double{times_[next]} - times_[next - 1];
    const double t = (seconds - times_[next - 1]) / span;
    const Value from = value_of(next - 1);
    const Value to = value_of(next);
    if (t == 0) return from;
    if (t == 1) return to;
    if (kind_ == Kind::linear && width_ == kQuaternionWidth) {
        const Quat turn = slerp(quaternion_from(from), quaternion_from(to), t);
        return {turn.x, turn.y, turn.z, turn.w};
    }

    const bool is_cubic = kind_ == Kind::cubic;
    const double eased = is_cubic ? t * t * (3 - 2 * t) : t;
    Value value{};
    for (std::size_t i = 0; i < width_; ++i) {
        value[i] = from[i] + (to[i] - from[i]) * eased;
        if (!is_cubic) continue;
        value[i] +=
            span * t * (1 - t) * ((1 - t) * value_of(next - 1, 1)[i] - t * value_of(next, -1)[i]);
    }
    return value;
}

} // namespace levelcook::gltf
