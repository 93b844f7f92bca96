#pragma once

#include <levelpack/math.hpp>

#include <random>

namespace support {

/// `tolerance` is in metres.
inline bool near(levelpack::Vec3 a, levelpack::Vec3 b, float tolerance = 1e-4F) {
    return length(a - b) <= tolerance;
}

/// The same numbers with every standard library, unlike its distributions.
class Random {
public:
    explicit Random(unsigned seed) : engine_(seed) {}

    int below(int count) { return static_cast<int>(engine_() % static_cast<unsigned>(count)); }

    float between(float low, float high) {
        constexpr int kSteps = 1 << 24; // as many as a float counts exactly
        return low + (high - low) * static_cast<float>(below(kSteps)) / kSteps;
    }

    levelpack::Vec3 point(float reach) {
        return {between(-reach, reach), between(-reach, reach), between(-reach, reach)};
    }

private:
    std::mt19937 engine_;
};

} // namespace support
