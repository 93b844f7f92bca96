#pragma once

// The other levels and scenes of a project, as one of them sees them. All is asked of the file
// layer, so a change there cooks this one again.

#include "validator/level/read_context.hpp"

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace levelcook {

struct OtherSource {
    std::string path; ///< From the project root.
    bool is_level = true;

    /// What its pack is called under the cooked root, without `.lpak`.
    [[nodiscard]] std::string pack_name() const;
};

class OtherSources {
public:
    /// Each spawn's name, by its name and its id in `composed_form`.
    using Spawns = std::map<std::string, std::string>;

    OtherSources(const ReadContext& context, std::string_view source)
        : context_(context), source_(source) {}

    /// By its path from the project root, or by its name alone if it lies beside this one.
    struct Hint {
        std::string help;
        std::optional<std::string> meant{};
    };

    std::optional<OtherSource> find(std::string_view written);
    /// For one that was not found.
    Hint hint_for(std::string_view written);
    /// Nothing when it cannot be read.
    const std::optional<Spawns>& spawns_of(const OtherSource& other);

private:
    std::optional<OtherSource> source_at(const std::string& path);
    bool is_excluded(const std::string& path);
    [[nodiscard]] std::vector<std::string> places_of(std::string_view written) const;

    const ReadContext& context_;
    std::string source_;
    std::map<std::string, std::optional<Spawns>> spawns_;
};

} // namespace levelcook
