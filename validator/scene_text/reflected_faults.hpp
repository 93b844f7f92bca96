#pragma once

#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/scene_text/entity.hpp"
#include "validator/scene_text/reflected.hpp"

#include <string>
#include <string_view>

namespace levelcook {

/// The help for anything that is absent.
inline constexpr const char* kAddWhatIsAbsent =
    "add what is absent, or save the scene in the editor";

/// A fault that strict mode refuses and the editor passes over.
struct Lapse {
    Code code; ///< In permissive mode.
    Location where;
    std::string problem;
    std::string_view outcome; ///< What the editor does about it.
    std::string help;
};

/// Reports the faults of a reflected scene, with the code and the words that the mode calls for.
class ReflectedFaults {
public:
    ReflectedFaults(Strictness mode, Diagnostics& out) : mode_(mode), out_(out) {}

    [[nodiscard]] bool is_strict() const { return mode_ == Strictness::strict; }
    [[nodiscard]] bool has_refused() const { return refused_; }

    // Errors in both modes.
    void refuse_root(Location where, std::string message, std::string help);
    void refuse(Location where, std::string message, std::string help);

    void report(const Entity& entity, Lapse lapse);

private:
    void refuse_under(Code strict_rule, Location where, std::string message, std::string help);

    Strictness mode_;
    Diagnostics& out_;
    bool refused_ = false;
};

} // namespace levelcook
