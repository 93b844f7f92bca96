#include "cooker/cache/changes.hpp"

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

/// Asks again where each file is, and what each folder holds. This comes before any read, so that
/// a file is read only if it is still known to lie inside the project.
std::optional<std::string> first_change_of_place(SourceFiles& files,
                                                 std::span<const Observation> record) {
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

std::optional<std::string> first_change_of_content(const fs::path& root,
                                                   std::span<Observation> record) {
    SourceFiles files(root, digest_of);
    if (auto path = first_change_of_place(files, record)) return path;
    for (Observation& then : record) {
        if (then.kind != Observation::Kind::read) continue;
        const fs::path file = files.root() / platform::from_utf8(then.path);
        then.stamp = platform::stamp_of(file); // first, so that a write during the read shows later
        if (digest_of_file(file) != then.digest) return then.path;
    }
    return std::nullopt;
}

std::optional<std::string> first_change_of_stamp(const fs::path& root,
                                                 std::span<const Observation> record) {
    SourceFiles files(root, digest_of);
    if (auto path = first_change_of_place(files, record)) return path;
    for (const Observation& then : record) {
        if (then.kind != Observation::Kind::read) continue;
        const fs::path file = files.root() / platform::from_utf8(then.path);
        if (platform::stamp_of(file) != then.stamp) return then.path;
    }
    return std::nullopt;
}

} // namespace levelcook
