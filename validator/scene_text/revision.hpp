#pragma once

// A scene is saved by changing only what differs in its file's text. So whatever a scene does not
// hold stays as it was typed: comments, order, spacing, and the game's own keys and sections.

#include "validator/base/json.hpp"
#include "validator/base/text_file.hpp"
#include "validator/scene_text/scene_document.hpp"

#include <levelpack/math.hpp>
#include <levelpack/scene.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace levelcook {

struct Revision {
    const TextFile& file;
    const SceneDocument& before; ///< As read from `file`.
    const levelpack::Scene& after;
    /// For each node of `before`, its index in `after`, unless it is gone. They rise.
    std::vector<std::optional<std::size_t>> successors{};
    /// The indices in `after` of the new nodes that come before each node of `before`, and lastly
    /// of those that come after them all.
    [[nodiscard]] std::vector<std::vector<std::size_t>> additions() const;

    /// The file's line that starts at or holds the offset, without its ending.
    [[nodiscard]] std::string_view line_at(std::size_t offset) const;
    /// A line of the file with its ending.
    [[nodiscard]] std::string_view with_ending(std::string_view line) const;
    [[nodiscard]] std::string_view line_ending() const;
};

/// Changes to a text, none of which overlaps another. Each place is a view of that text.
class Splices {
public:
    explicit Splices(std::string_view text) : text_(text) {}

    void replace(std::string_view place, std::string replacement);
    void insert_before(std::string_view place, std::string addition);
    void insert_after(std::string_view place, std::string addition);
    [[nodiscard]] std::string applied() &&;

private:
    struct Splice {
        std::size_t start;
        std::size_t size;
        std::string replacement;
    };

    std::string_view text_;
    std::vector<Splice> splices_;
};

/// Three numbers that read back exactly.
std::string numbers_of(levelpack::Vec3 vector, std::string_view separator);
levelpack::Vec3 gravity_of(const levelpack::SceneMetadata& metadata);
levelpack::Vec3 ambient_light_of(const levelpack::SceneMetadata& metadata);

// Each gives the new text. What its dialect cannot hold is left out, for the caller to find.
std::string revise_rows(const Revision& revision);
std::string revise_ini(const Revision& revision);
std::string revise_object_lines(const Revision& revision);
/// `fresh` is `revision.after` as plain node JSON.
std::string revise_node_json(const Revision& revision, const JsonDocument& old,
                             const JsonDocument& fresh);

} // namespace levelcook
