#pragma once

// What the format readers share: the model being filled, its limits, and the ways to refuse it.

#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/paths.hpp"
#include "validator/base/source_files.hpp"
#include "validator/import/converter.hpp"
#include "validator/import/model.hpp"

#include <cstddef>
#include <cstdint>
#include <exception>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace levelcook {

/// Thrown by a reader that cannot go on, and caught by `import_model`.
struct ModelRefusal : std::exception {
    /// For a reason that has been reported already.
    ModelRefusal() = default;
    ModelRefusal(Code code, Location where, std::string message, std::string help);

    std::shared_ptr<const Diagnostic> why; ///< Shared, so that a copy cannot throw.
};

struct ImportContext {
    SourceFiles& files;
    Diagnostics& out;
    RunConverter run_converter;
    Model model{};
    /// The format usually keeps its textures' paths on the artist's own machine.
    bool stale_image_paths = false;
    /// What `load_image` answered, by folder and reference.
    std::map<std::pair<std::string, std::string>, int> loaded_images{};

    /// What each material has and a `Material` has no place for, by the material's index.
    std::map<int, std::set<std::string>> lost_looks{};

    [[nodiscard]] Location whole() const { return {.file = model.file}; }
    [[nodiscard]] std::string_view folder() const { return folder_of(model.file); }
    /// The model file's name, as a message shows it.
    [[nodiscard]] std::string quoted_name() const;

    /// Throws "'name' cannot be read: `problem`".
    [[noreturn]] void refuse(Location where, std::string_view problem,
                             std::string help = "export it again",
                             Code code = Code::model_unreadable) const;

    // Each of these throws when its limit is passed.
    void check_node_count(std::size_t count) const;
    void check_depth(std::size_t depth) const;
    void check_triangle_count(std::uint64_t count) const;

    /// Reports what the file has and a `Model` has no place for, if anything.
    void note_not_carried(const std::vector<std::string>& things) const;

    // Each of these returns the new entry's index in the model.
    int add_node(ModelNode node);
    int add_mesh(ModelMesh mesh);
    int add_material(ModelMaterial material, std::set<std::string> losses);
    /// Of an image that the model holds. -1 after a report that it is damaged.
    int add_image(std::string_view name, std::string bytes, const Location& where);
    int add_made_image(std::string_view name, SharedBytes file);

    /// Finds a file that the model names. An exporter's path that leads out of the project, and
    /// with `stale_image_paths` any that leads nowhere, is tried again by its last names.
    Located locate_side_file(std::string_view from, const std::string& reference);
    /// The index of the image in that file, or -1 after a report.
    int load_image(std::string_view from, const std::string& reference, const Location& asked_at);
};

} // namespace levelcook
