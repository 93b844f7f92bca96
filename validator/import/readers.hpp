#pragma once

// What the format readers share.

#include "validator/base/source_files.hpp"
#include "validator/import/converter.hpp"
#include "validator/import/model.hpp"

namespace levelcook {

/// Thrown by a reader that cannot go on, and caught by `import_model`. Without a message, it was
/// reported already.
struct ModelRefusal : std::exception {
    ModelRefusal() = default;
    explicit ModelRefusal(Diagnostic reason)
        : why(std::make_shared<Diagnostic>(std::move(reason))) {}
    std::shared_ptr<const Diagnostic> why;
};

struct ImportContext {
    SourceFiles& files;
    Diagnostics& out;
    RunConverter run_converter;
    Model model{};
    /// The format usually keeps its textures' paths on the artist's own machine.
    bool stale_image_paths = false;
    std::map<std::string, int> image_of_reference{};

    [[nodiscard]] Location whole() const { return {.file = model.file}; }
    [[nodiscard]] std::string_view folder() const { return folder_of(model.file); }

    [[noreturn]] void refuse_limit(std::string_view what) const;
    void check_node_count(std::size_t count) const;
    void check_depth(std::size_t depth) const;
    void check_triangle_count(std::uint64_t count) const;
    void note_not_carried(const std::vector<std::string>& things) const;

    /// The index of the image in that file, or -1 after a report. An exporter's absolute path, and
    /// with `stale_image_paths` any path that leads nowhere, is tried again as a bare name in
    /// `from`.
    int load_image(std::string_view from, const std::string& reference, const Location& asked_at);
};

void read_gltf(ImportContext& context, std::string bytes);
void read_obj(ImportContext& context, std::string bytes);
void read_bam(ImportContext& context, const std::string& bytes);
void read_with_assimp(ImportContext& context, std::string bytes);

} // namespace levelcook
