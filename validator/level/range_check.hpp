#pragma once

#include "validator/import/model.hpp"

namespace levelcook {

/// Reports what is not finite, or is too far from the origin. False when it cannot be cooked.
class RangeCheck {
public:
    explicit RangeCheck(Diagnostics& out) : out_(out) {}

    /// `where()` is asked only for a report. `local` is empty for a node without a mesh.
    template <class Where>
    bool check(const levelpack::Matrix& transform, const levelpack::Bounds& local, Where where) {
        const double distance = reach(transform, local);
        if (!(distance <= kComfortable)) report(distance, where());
        return distance <= kFarthest;
    }
    [[nodiscard]] bool all_passed() const { return all_passed_; }

private:
    static constexpr double kComfortable = 16'000, kFarthest = 1'000'000;
    static double reach(const levelpack::Matrix& transform, const levelpack::Bounds& local);
    void report(double distance, const Location& where);

    Diagnostics& out_;
    bool warned_ = false, all_passed_ = true;
};

/// Reports what is not finite or too far out, and gives each mesh's bounds.
std::optional<std::vector<levelpack::Bounds>> measure_model(const Model& model, Diagnostics& out);

} // namespace levelcook
