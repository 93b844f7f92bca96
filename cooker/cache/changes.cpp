#include "cooker/cache/changes.hpp"

#include "cooker/cache/known_digests.hpp"
#include "cooker/hash/digest.hpp"
#include "runtime-loader/platform/files.hpp"
#include "validator/base/source_files.hpp"

#include <map>
#include <string_view>
#include <utility>

namespace levelcook {

using namespace levelpack;
namespace fs = std::filesystem;

namespace {

struct FileContent {
    platform::FileStamp stamp; ///< Taken first, so that a write during the read shows later.
    std::optional<Digest> digest;
};

/// Asks again where each file is, and what each folder holds. This comes before any read, so that
/// a file is read only if it is still known to lie inside the project.
std::optional<std::string> first_change_of_place(const SourceFiles& disk,
                                                 std::span<const Observation> record) {
    SourceFiles files = disk.branch();
    std::map<std::pair<std::string_view, Observation::Kind>, Digest> old_answers;
    for (const Observation& then : record) {
        switch (then.kind) {
        case Observation::Kind::list: files.list(then.path); break;
        case Observation::Kind::locate: files.locate("", then.path); break;
        case Observation::Kind::read: continue;
        }
        old_answers[{then.path, then.kind}] = then.digest;
    }
    for (const Observation& now : files.record()) {
        const auto then = old_answers.find({now.path, now.kind});
        if (then == old_answers.end() || then->second != now.digest) return now.path;
    }
    return std::nullopt;
}

} // namespace

std::optional<std::string> first_change_of_content(const SourceFiles& disk,
                                                   std::span<Observation> record,
                                                   KnownDigests& known) {
    if (auto path = first_change_of_place(disk, record)) return path;

    for (Observation& then : record) {
        if (then.kind != Observation::Kind::read) continue;
        const FileContent& now = disk.memo().remember<FileContent>(then.path, [&] {
            const fs::path file = disk.root() / platform::from_utf8(then.path);
            return FileContent{platform::stamp_of(file), known.digest_of(file)};
        });
        then.stamp = now.stamp;
        if (now.digest != then.digest) return then.path;
    }
    return std::nullopt;
}

std::optional<std::string> first_change_of_stamp(const SourceFiles& disk,
                                                 std::span<const Observation> record) {
    if (auto path = first_change_of_place(disk, record)) return path;

    for (const Observation& then : record) {
        if (then.kind != Observation::Kind::read) continue;
        const fs::path file = disk.root() / platform::from_utf8(then.path);
        if (platform::stamp_of(file) != then.stamp) return then.path;
    }
    return std::nullopt;
}

} // namespace levelcook
