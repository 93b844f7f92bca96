#pragma once

#include "runtime-loader/format/geometry.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/import/model.hpp"

#include <levelpack/math.hpp>

#include <optional>
#include <vector>

namespace levelcook {

/// Reports what is not finite, or is too far from the origin.
class RangeCheck {
public:
    explicit RangeCheck(Diagnostics& out) : out_(out) {}

    /// False when the object cannot be cooked. `local` is empty for a node without a mesh.
    /// `where()` gives a `Location`, and is asked only for a report.
    template <class Where>
    bool check(const levelpack::Matrix& transform, const levelpack::Bounds& local, Where where) {
        const double distance = reach(transform, local);
        if (distance <= kComfortable) return true;

        report(distance, where());
        return distance <= kFarthest;
    }

    [[nodiscard]] bool all_passed() const { return all_passed_; }

private:
    static constexpr double kComfortable = 16'000; ///< Metres. Past it, floats are 2 mm apart.
    static constexpr double kFarthest = 1'000'000; ///< Metres. There they are 6 cm apart.

    /// The largest coordinate of the placed box, of either sign. NaN when something is not finite.
    static double reach(const levelpack::Matrix& transform, const levelpack::Bounds& local);
    void report(double distance, const Location& where);

    Diagnostics& out_;
    bool has_warned_ = false;
    bool all_passed_ = true;
};

/// The bounds of each mesh; or nothing, after a report of what is not finite or too far out.
std::optional<std::vector<levelpack::Bounds>> measure_model(const Model& model, Diagnostics& out);

} // namespace levelcook
