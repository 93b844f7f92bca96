#include "validator/base/diagnostics.hpp"
#include "validator/base/source_files.hpp"
#include "validator/scene_text/scene_document.hpp"

#include <levelpack/text_scene_reader.hpp>

#include <cerrno>

namespace levelpack {

Result<Scene> TextSceneReader::read(const std::filesystem::path& file) const {
    using namespace levelcook;
    constexpr std::size_t kMostListed = 10;
    const std::string name = platform::to_utf8(file);
    auto bytes = read_whole_file(file, kMaxTextBytes);
    if (const int why = errno; !bytes)
        return Error(why == ENOENT  ? ErrorCode::not_found
                     : why == EFBIG ? ErrorCode::invalid
                                    : ErrorCode::io,
                     fmt::format("cannot read {}: {}", quote(name),
                                 why == EFBIG ? "it is over the limit of 64 MiB"
                                              : std::generic_category().message(why)));
    Diagnostics found;
    auto document = parse_scene(TextFile::decode(name, *std::move(bytes), found), found);
    if (document && !found.has_errors()) return std::move(document->scene);

    std::string message;
    std::size_t listed = 0;
    for (const Diagnostic& each : found.sorted())
        if (each.severity == Severity::error && ++listed <= kMostListed)
            message += (message.empty() ? "" : "\n") + render_line(each);
    if (found.error_count() > kMostListed)
        message += "\nand " + count_of(found.error_count() - kMostListed, "more error");
    return Error(ErrorCode::invalid, message);
}

bool TextSceneReader::recognizes(const std::filesystem::path& file) const {
    const std::filesystem::path ending = file.extension();
    return (ending == ".sparkscene" || ending == ".scene" || ending == ".json") &&
           read(file).has_value();
}

} // namespace levelpack
