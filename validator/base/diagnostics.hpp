#pragma once

#include "validator/base/codes.hpp"
#include "validator/base/fix.hpp"
#include "validator/base/route.hpp"
#include "validator/base/spelling.hpp"

#include <levelpack/math.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace levelcook {

enum class Severity : std::uint8_t { allowed, note, warning, error };
std::string_view name_of(Severity severity);

/// Any part may be empty.
struct Location {
    std::string file{}; ///< Relative to the project root.
    int line = 0;
    int column = 0;        ///< In characters, from 1.
    std::string excerpt{}; ///< The line, or the part of it around the place.
    int caret_offset = 0;  ///< In bytes of the excerpt.
    int caret_size = 0;
    std::string pointer{}; ///< A JSON pointer.
    std::string node{};
    std::optional<levelpack::Vec3> position{};

    [[nodiscard]] Location about(std::string_view object,
                                 std::optional<levelpack::Vec3> at = std::nullopt) const;
};

struct Diagnostic {
    Code code{};
    Location where{};
    std::string message{};
    std::string help{};
    Severity severity = Severity::error;
    std::size_t omitted = 0; ///< How many more of this code were found after it, and not kept.
    std::vector<Leg> legs{}; ///< The way to a fall, a trap or a soft lock.
    std::optional<Fix> fix{};
};

/// Whether a finding of this severity fails its source.
inline bool fails(Severity severity, bool warnings_fail) {
    return severity >= (warnings_fail ? Severity::warning : Severity::error);
}

/// "file:line:column", with `prefix` before the file.
std::string place_of(const Location& where, std::string_view prefix);
/// "file:line:column: message; help".
std::string render_line(const Diagnostic& diagnostic);

/// The findings of one source.
struct SourceFindings {
    std::string source;
    /// From the working directory to the project root, with a final slash unless empty: a terminal
    /// and a CI service both look for files from there.
    std::string root_prefix;
    std::vector<Diagnostic> diagnostics;
};

/// One error that has no place in a source, such as one about an output file.
SourceFindings problem_with(std::string subject, Code code, std::string message,
                            std::string help = {});

using Overrides = std::map<Code, Severity>;

/// Decides each finding's severity: the command line wins, then the object's setting, then the
/// source's.
struct Policy {
    bool lenient = false;
    Overrides of_source;
    std::map<std::string, Overrides, std::less<>> of_objects; ///< By names in `composed_form`.
    Overrides of_command_line;

    [[nodiscard]] Severity severity(Code code, std::string_view object) const;
};

/// Collects the findings of one source. A reader reports and carries on, so that one run shows
/// every problem.
class Diagnostics {
public:
    /// More than anyone reads. The rest are counted.
    static constexpr std::size_t kMostOfOneCode = 200;
    /// Of one code. More are held than are shown, since `accept` may drop any of them.
    static constexpr std::size_t kMostHeld = 20'000;

    Diagnostics() = default;
    explicit Diagnostics(Policy policy) : policy_(std::move(policy)) {}

    void add(Code code, Location where, std::string message, std::string help = {});
    void add(Code code, Location where, std::string message, Advice advice);
    /// Takes a finding of another collector, and judges it afresh.
    void add(const Diagnostic& found);

    /// Drops each finding for which `is_meant` holds, whether it was added before or comes after.
    void accept(std::function<bool(const Diagnostic&)> is_meant);
    [[nodiscard]] bool is_meant(const Diagnostic& found) const;
    /// Whether `add` would drop it, as allowed or as meant.
    [[nodiscard]] bool is_silenced(const Diagnostic& found) const;

    /// Notes that the source has an object of that name. A finding about one does too.
    void meet(std::string_view object);
    /// Those of the policy's objects that were met.
    [[nodiscard]] std::vector<std::string> objects_met() const {
        return {objects_met_.begin(), objects_met_.end()};
    }

    [[nodiscard]] std::size_t error_count() const { return errors_; }
    [[nodiscard]] bool has_errors() const { return errors_ != 0; }
    /// By file and line, then in the order found.
    [[nodiscard]] std::vector<Diagnostic>
    sorted(std::size_t most_of_one_code = kMostOfOneCode) const;

    /// "did you mean 'x'?" for the closest of `candidates`, or else `otherwise`.
    template <class Range>
    std::string suggest(std::string_view word, const Range& candidates, std::string otherwise) {
        const auto similar = closest(word, candidates);
        return similar ? did_you_mean(*similar) : std::move(otherwise);
    }

    /// The same, with the fix that `fix_for` makes of that candidate. Else it is `otherwise`.
    template <class Range, class FixFor>
    Advice advise(std::string_view word, const Range& candidates, FixFor fix_for,
                  Advice otherwise) {
        const auto similar = closest(word, candidates);
        return similar ? Advice{did_you_mean(*similar), fix_for(*similar)} : std::move(otherwise);
    }

    /// Gives up once the work would be noticed, so that a huge file of mistakes does not take
    /// quadratic time.
    template <class Range>
    std::optional<std::string> closest(std::string_view word, const Range& candidates) {
        Closest search(word);
        for (const auto& candidate : candidates) {
            if (comparisons_ > kMostComparisons) return std::nullopt;
            ++comparisons_;
            search.consider(candidate);
        }
        return search.best();
    }

private:
    /// Of names, for all of one source's suggestions: about a second's work.
    static constexpr std::size_t kMostComparisons = 2'000'000;

    struct Tally {
        std::size_t count = 0;
        std::size_t last_kept = 0; ///< An index into `found_`.
    };

    Policy policy_;
    std::function<bool(const Diagnostic&)> is_meant_;
    std::vector<Diagnostic> found_;
    std::set<std::string> objects_met_;
    std::map<std::pair<Code, Severity>, Tally> tallies_;
    std::size_t errors_ = 0;
    std::size_t comparisons_ = 0;
};

} // namespace levelcook
