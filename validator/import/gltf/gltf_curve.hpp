#pragma once

// An animation's sampler: appendix C of the specification.

#include "validator/base/json.hpp"
#include "validator/import/gltf/gltf_buffers.hpp"
#include "validator/import/gltf/gltf_file.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace levelcook::gltf {

class Curve {
public:
    /// A position, or a quaternion.
    using Value = std::array<double, 4>;
    /// Where a curve jumps, which of its two values is meant.
    enum class Side : std::uint8_t { before, after };

    /// `width` is 3 or 4. Throws `ModelRefusal`.
    Curve(const File& file, Buffers& buffers, const Json& sampler, std::size_t width);

    /// In seconds. Straight lines between its values at these follow it closely.
    [[nodiscard]] std::vector<double> sample_times() const;
    [[nodiscard]] Value at(double seconds, Side side) const;
    [[nodiscard]] bool is_constant() const;

private:
    enum class Kind : std::uint8_t { step, linear, cubic };

    /// With `part` -1 and 1, a cubic key's tangents.
    [[nodiscard]] Value value_of(std::size_t key, int part = 0) const;

    Kind kind_ = Kind::linear;
    std::size_t width_;
    std::vector<float> times_;
    std::vector<float> values_;
};

} // namespace levelcook::gltf
