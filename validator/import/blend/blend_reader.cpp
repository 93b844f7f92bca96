// Blender's own file, which only Blender reads: it exports a .glb, and says which other files it
// used. Those are read again here, so that the cache, depfiles and --watch know of them.

#include "runtime-loader/platform/disk.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/disk.hpp"
#include "validator/base/paths.hpp"
#include "validator/base/source_files.hpp"
#include "validator/base/wording.hpp"
#include "validator/import/blend/blender_talk.hpp"
#include "validator/import/import_context.hpp"
#include "validator/import/readers.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

namespace levelcook {

using namespace levelpack;

namespace {

/// A further one follows when a file has changed, or has to be looked for elsewhere. A library
/// that is found so may name more such files.
constexpr int kMostExports = 5;

std::uint32_t crc32_of(std::string_view bytes) {
    const auto* data = reinterpret_cast<const Bytef*>(bytes.data());
    return static_cast<std::uint32_t>(crc32_z(0, data, bytes.size()));
}

std::string_view role_of(const UsedFile& used) {
    if (used.kind == "library") return "the linked library";
    return used.kind == "image" ? "the texture" : "the file";
}

class BlendReader {
public:
    BlendReader(ImportContext& context, const Located& file, const std::string& bytes)
        : context_(context), file_(file), bytes_(bytes), crc32_(crc32_of(bytes)) {}

    std::string read_as_glb() {
        if (std::optional<BlendExport> ready = export_handed_over()) {
            const bool is_of_this_file = platform::is_same_file(ready->file, on_disk(file_));
            if (is_of_this_file && accept(*ready)) return std::move(ready->glb);
        }

        for (int count = 0; count < kMostExports; ++count) {
            BlendExport exported = export_in_blender(context_, on_disk(file_), bytes_, relinks_);
            if (accept(exported)) return std::move(exported.glb);
            if (exported.crc32 != crc32_) break; // the whole job starts again
        }
        throw ModelRefusal(Code::source_changed, context_.whole(),
                           context_.quoted_name() +
                               ", or a file that it uses, kept changing while it was being cooked",
                           "let the save finish, then cook again");
    }

private:
    [[nodiscard]] std::filesystem::path on_disk(const Located& file) const {
        return context_.files.root() / platform::from_utf8(file.actual);
    }

    /// Whether Blender read what is here now. Only then is anything reported.
    bool accept(const BlendExport& exported) {
        if (exported.crc32 != crc32_) return false;

        Diagnostics found;
        ImportContext trial{.files = context_.files, .out = found, .run_converter = nullptr};
        trial.model.file = file_.path;

        bool is_current = true;
        std::set<std::string_view> seen;
        for (const UsedFile& used : exported.files) {
            const bool is_new = seen.insert(used.reference).second;
            if (is_new && !check_file(trial, used)) is_current = false;
        }
        if (!is_current) return false;

        for (const Diagnostic& each : found.sorted())
            context_.out.add(each);
        return true;
    }

    bool check_file(ImportContext& trial, const UsedFile& used) {
        Diagnostics unheard;
        Diagnostics& out = used.is_needed ? trial.out : unheard;
        const Located file = trial.locate_side_file(folder_of(file_.actual), used.reference);
        if (!file.is_file()) {
            report_unusable(file, used, out);
            const bool has_vanished = file.is_absent() && used.crc32;
            return !has_vanished;
        }

        if (used.is_needed && !platform::is_same_file(used.opened, on_disk(file))) {
            relinks_[used.reference] = platform::to_utf8(on_disk(file));
            return false;
        }
        const std::optional<std::string> bytes =
            trial.files.read(file, kMaxModelBytes, role_of(used), trial.whole(), out);
        return !bytes || !used.is_needed || used.crc32 == crc32_of(*bytes);
    }

    void report_unusable(const Located& file, const UsedFile& used, Diagnostics& out) const {
        if (file.status == Located::Status::outside && !file.is_link) {
            out.add(Code::path_outside, context_.whole(),
                    fmt::format("{} {} lies outside the project", role_of(used), quote(file.path)),
                    "copy it into the project and point Blender at the copy, or pack it into the "
                    ".blend with File > External Data");
            return;
        }
        const Code code = used.kind == "image" ? Code::texture_missing : Code::link_missing;
        context_.files.report(file, code, role_of(used), context_.whole(), out);
    }

    ImportContext& context_;
    const Located& file_;
    const std::string& bytes_;
    std::uint32_t crc32_;
    Relinks relinks_;
};

} // namespace

void read_blend(ImportContext& context, const Located& file, const std::string& bytes) {
    read_gltf(context, BlendReader(context, file, bytes).read_as_glb());
}

} // namespace levelcook
