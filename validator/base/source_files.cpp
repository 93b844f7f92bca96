#include "validator/base/source_files.hpp"

#include "runtime-loader/platform/files.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/disk.hpp"
#include "validator/base/paths.hpp"
#include "validator/base/spelling.hpp"
#include "validator/base/text_file.hpp"
#include "validator/base/unicode.hpp"
#include "validator/base/wording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>
#include <cerrno>
#include <system_error>

namespace levelcook {

using namespace levelpack;
namespace fs = std::filesystem;

namespace {

using Status = Located::Status;

constexpr std::string_view kLfsPointerStart = "version https://git-lfs.github.com/spec/";

/// All that a cook can learn from `locate`. Of the size, that is only whether it is over a limit.
std::string answer_of(const Located& found) {
    return fmt::format("{} {} {} {} {}", static_cast<int>(found.status), found.is_link,
                       found.size > kMaxTextBytes, found.size > kMaxModelBytes, found.actual);
}

/// The one that is spelt exactly so or, failing that, in other case. `names` is sorted.
const std::string* find_name(const std::vector<std::string>& names, std::string_view wanted) {
    auto found = std::ranges::lower_bound(names, wanted);
    if (found == names.end() || *found != wanted)
        found = std::ranges::find(names, fold_case(wanted), fold_case);
    return found == names.end() ? nullptr : &*found;
}

bool may_not_list(const fs::path& folder) {
    std::error_code error;
    const fs::directory_iterator probe(folder, error);
    return error == std::errc::permission_denied;
}

bool leads_outside(const fs::path& link, const fs::path& root) {
    std::error_code error;
    const fs::path target = fs::weakly_canonical(link, error).lexically_relative(root);
    return !error && (target.empty() || *target.begin() == "..");
}

} // namespace

SourceFiles::SourceFiles(const fs::path& root, Digester digester) : digester_(digester) {
    std::error_code error;
    root_ = fs::weakly_canonical(root, error);
    if (error) root_ = root;
}

const std::vector<std::string>& SourceFiles::names_in(const std::string& folder) {
    const auto [listing, is_new] = listings_.try_emplace(folder);
    std::vector<std::string>& names = listing->second;
    if (!is_new) return names;

    std::error_code error;
    for (const fs::directory_entry& entry : entries_of(root_ / platform::from_utf8(folder), error))
        names.push_back(platform::to_utf8(entry.path().filename()));
    std::ranges::sort(names);
    return names;
}

const std::vector<std::string>& SourceFiles::list(const std::string& folder) {
    const std::vector<std::string>& names = names_in(folder);
    if (!record_.contains({folder, Observation::Kind::list})) {
        std::string answer;
        for (const std::string& name : names)
            answer += name + '/';
        observe(Observation::Kind::list, folder, answer);
    }
    return names;
}

// Name by name through the folders' listings, so that case counts on a system that ignores it too.
Located SourceFiles::inspect(std::string path) {
    Located found{.path = std::move(path)};
    std::error_code error;
    for (std::string_view rest = found.path; !rest.empty();) {
        const std::string* name = find_name(names_in(found.actual), take_name(rest, "/"));
        if (name == nullptr) {
            const bool is_hidden = may_not_list(root_ / platform::from_utf8(found.actual));
            return {.status = is_hidden ? Status::unreadable : Status::absent, .path = found.path};
        }
        found.actual = path_in(found.actual, *name);
        const fs::path on_disk = root_ / platform::from_utf8(found.actual);
        found.is_link = fs::is_symlink(on_disk, error);
        if (found.is_link && leads_outside(on_disk, root_))
            return {.status = Status::outside, .path = found.path, .is_link = true};
    }
    if (found.actual != found.path) {
        found.status = Status::wrong_case;
        return found;
    }

    const fs::path real = fs::canonical(root_ / platform::from_utf8(found.path), error);
    if (error || !fs::is_regular_file(real, error)) {
        found.status = Status::other;
        return found;
    }
    found.status = Status::file;
    found.actual = platform::to_utf8(real.lexically_relative(root_));
    found.size = fs::file_size(real, error);
    return found;
}

Located SourceFiles::locate(std::string_view folder, std::string_view reference) {
    const auto path = follow_reference(folder, reference);
    if (!path) return {.status = Status::outside, .path = std::string(reference)};
    Located found = inspect(*path);
    observe(Observation::Kind::locate, found.path, answer_of(found));
    return found;
}

void SourceFiles::report(const Located& file, Code if_absent, std::string_view what,
                         const Location& asked_at, Diagnostics& out) {
    assert(!file.is_file());
    const std::string subject = fmt::format("{} {}", what, quote(file.path));
    switch (file.status) {
    case Status::wrong_case:
        out.add(Code::path_case, asked_at,
                fmt::format("{} is spelt {} on disk", subject, quote(file.actual)),
                "make the two match in upper and lower case, or the level will not load on Linux");
        return;
    case Status::outside:
        out.add(Code::path_outside, asked_at,
                subject + (file.is_link ? " leads through a link" : " lies") +
                    " outside the project",
                "copy the file into the project and use a relative path, or name a higher root "
                "with --root");
        return;
    case Status::unreadable:
        out.add(Code::system_failure, asked_at,
                fmt::format("cannot read {}: Permission denied", subject));
        return;
    case Status::other:
        out.add(if_absent, asked_at, subject + " is not a file",
                "name a file, not a folder or a broken link");
        return;
    default: break;
    }

    const std::string folder(folder_of(file.path));
    std::string help =
        "put the file there or correct the path, which is shown from the project root";
    if (const auto similar = out.closest(file_name_of(file.path), list(folder)))
        help = did_you_mean(path_in(folder, *similar));
    out.add(if_absent, asked_at, subject + " does not exist", help);
}

std::optional<std::string> SourceFiles::read(const Located& file, std::uint64_t limit,
                                             std::string_view what, const Location& asked_at,
                                             Diagnostics& out) {
    assert(limit == kMaxTextBytes || limit == kMaxModelBytes); // the two that `locate` records
    if (!file.is_file()) {
        report(file, Code::file_missing, what, asked_at, out);
        return std::nullopt;
    }
    const Location itself{.file = file.path};
    if (file.size > limit) {
        const std::string_view most = limit == kMaxTextBytes ? "64 MiB" : "2 GiB";
        out.add(Code::limit_exceeded, itself,
                fmt::format("{} {} is over the limit of {}", what, quote(file.path), most),
                "split it into smaller levels or scenes");
        return std::nullopt;
    }

    const fs::path real = root_ / platform::from_utf8(file.actual);
    const platform::FileStamp stamp = platform::stamp_of(real);
    auto bytes = read_whole_file(real, limit);
    const int why_not = errno;
    observe(Observation::Kind::read, file.path, bytes ? std::string_view(*bytes) : "", stamp);
    if (!bytes) {
        const std::string reason = std::generic_category().message(why_not);
        out.add(Code::system_failure, itself,
                fmt::format("cannot read {}: {}", quote(file.path), reason));
        return std::nullopt;
    }
    if (bytes->starts_with(kLfsPointerStart)) {
        out.add(Code::lfs_pointer, itself,
                fmt::format("{} is a Git LFS pointer, not {} itself",
                            quote(file_name_of(file.path)), what),
                "run `git lfs pull`; in CI, turn on LFS in the checkout step");
        return std::nullopt;
    }
    return bytes;
}

std::optional<TextFile> SourceFiles::read_text(const Located& file, std::uint64_t limit,
                                               std::string_view what, const Location& asked_at,
                                               Diagnostics& out) {
    auto bytes = read(file, limit, what, asked_at, out);
    if (!bytes) return std::nullopt;
    return TextFile::decode(file.path, *std::move(bytes), out);
}

void SourceFiles::observe(Observation::Kind kind, const std::string& path, std::string_view answer,
                          platform::FileStamp stamp) {
    // The first answer stays: if a file changes between two reads, its stamp then gives it away.
    if (record_.contains({path, kind})) return;
    const Digest digest = digester_ != nullptr ? digester_(answer) : Digest{};
    record_[{path, kind}] = {.kind = kind, .path = path, .digest = digest, .stamp = stamp};
}

std::vector<Observation> SourceFiles::record() const {
    std::vector<Observation> all;
    all.reserve(record_.size());
    for (const auto& [key, observation] : record_)
        all.push_back(observation);
    return all;
}

void SourceFiles::adopt(const std::vector<Observation>& observations) {
    for (const Observation& each : observations)
        record_.try_emplace({each.path, each.kind}, each);
}

} // namespace levelcook
