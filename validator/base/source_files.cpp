#include "validator/base/source_files.hpp"

#include "runtime-loader/format/text.hpp"
#include "runtime-loader/platform/files.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/disk.hpp"
#include "validator/base/paths.hpp"
#include "validator/base/spelling.hpp"
#include "validator/base/text_file.hpp"
#include "validator/base/unicode.hpp"
#include "validator/base/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <cerrno>
#include <map>
#include <memory>
#include <system_error>

namespace levelcook {

using namespace levelpack;
namespace fs = std::filesystem;

namespace {

using Status = Located::Status;

struct Listing {
    std::vector<std::string> names; ///< Sorted.
    bool is_forbidden = false;
};

/// What a folder has under one name.
struct NamedEntry {
    std::optional<std::string> name; ///< As the disk has it.
    bool is_link = false;
};

/// A folder's names, by forms that several may share. Of those, the first counts.
struct LooseListing {
    std::map<std::string, std::string> by_composed_form;
    std::map<std::string, std::string> by_folded_form;
};

struct SharedFile {
    SharedBytes bytes;
    Observation reading;
};

/// All that a cook can learn from `locate`. Of the size, that is only whether it is over a limit.
std::string answer_of(const Located& found) {
    return fmt::format("{} {} {} {} {} {}", static_cast<int>(found.status), found.is_link,
                       found.size > kMaxTextBytes, found.size > kMaxModelBytes, found.spelling,
                       found.actual);
}

std::string key_of(const Digest& digest) { return {digest.begin(), digest.end()}; }

/// The path from the root, for an absolute one that lies in it.
std::optional<std::string> within_root(std::string_view reference, const fs::path& root) {
    constexpr std::string_view kFileScheme = "file://";
    constexpr std::size_t kSlashAndDriveLetter = 2; // as in file:///C:/game
    if (reference.starts_with(kFileScheme)) reference.remove_prefix(kFileScheme.size());
    std::string written(reference);
    std::ranges::replace(written, '\\', '/');
    if (written.find(":/") == kSlashAndDriveLetter && written.starts_with('/')) written.erase(0, 1);

    const bool is_on_a_network = written.starts_with("//");
    if (!platform::from_utf8(written).is_absolute() || is_on_a_network) return std::nullopt;
    const fs::path path = platform::normal_path(platform::from_utf8(written));

    // The way to the root may lead through a link.
    for (fs::path above = path; above.has_relative_path(); above = above.parent_path()) {
        if (platform::is_same_file(above, root))
            return follow_reference("", platform::to_utf8(path.lexically_relative(above)));
    }
    return std::nullopt;
}

const Listing& listing_of(const SourceFiles& files, const std::string& folder) {
    return files.memo().remember<Listing>(folder, [&] {
        Listing listing;
        std::error_code error;
        for (const auto& entry :
             platform::entries_of(files.root() / platform::from_utf8(folder), error))
            listing.names.push_back(platform::to_utf8(entry.path.filename()));
        std::ranges::sort(listing.names);
        listing.is_forbidden = error == std::errc::permission_denied;
        return listing;
    });
}

bool leads_outside(const fs::path& link, const fs::path& root) {
    const fs::path target = platform::real_path(link).lexically_relative(root);
    return target.empty() || *target.begin() == "..";
}

} // namespace

bool is_lfs_pointer(std::string_view content) {
    return content.starts_with("version https://git-lfs.github.com/spec/");
}

SourceFiles::SourceFiles(const fs::path& root, Digester digester)
    : root_(platform::real_path(root)), digester_(digester) {}

SourceFiles SourceFiles::branch() const {
    SourceFiles other;
    other.root_ = root_;
    other.digester_ = digester_;
    other.memo_ = memo_;
    return other;
}

// The one that is spelt exactly so; else with its accents encoded otherwise; else in other case.
std::optional<std::string> SourceFiles::find_name(const std::string& folder,
                                                  std::string_view wanted) {
    // A folder may hold thousands of levels, and each would list it.
    const auto* listing = memo_->find<Listing>(folder);
    const bool is_listed = listing != nullptr && !listing->is_forbidden;
    if (!is_listed && platform::is_surely_spelt_so(root_ / platform::from_utf8(folder), wanted))
        return std::string(wanted);

    const std::vector<std::string>& names = listing_of(*this, folder).names;
    if (std::ranges::binary_search(names, wanted)) return std::string(wanted);

    const auto& [by_composed_form, by_folded_form] = memo_->remember<LooseListing>(folder, [&] {
        LooseListing loose;
        for (const std::string& name : names) {
            loose.by_composed_form.try_emplace(composed_form(name), name);
            loose.by_folded_form.try_emplace(fold_case(composed_form(name)), name);
        }
        return loose;
    });
    const std::string form = composed_form(wanted);
    if (by_composed_form.contains(form)) return by_composed_form.at(form);
    if (by_folded_form.contains(fold_case(form))) return by_folded_form.at(fold_case(form));
    return std::nullopt;
}

const std::vector<std::string>& SourceFiles::list(const std::string& folder) {
    const std::vector<std::string>& names = listing_of(*this, folder).names;
    if (!record_.contains({folder, Observation::Kind::list})) {
        std::string answer;
        for (const std::string& name : names)
            answer += name + '/';
        observe(Observation::Kind::list, folder, answer);
    }
    return names;
}

// Name by name, so that case counts on a system that ignores it too.
Located SourceFiles::inspect(std::string path) {
    Located found{.path = std::move(path)};
    bool passes_link = false;
    for (std::string_view rest = found.path; !rest.empty();) {
        const std::string_view wanted = take_name(rest, "/");
        const auto& [name, is_link] =
            memo_->remember<NamedEntry>(path_in(found.actual, wanted), [&] {
                NamedEntry entry{find_name(found.actual, wanted)};
                if (entry.name)
                    entry.is_link = platform::is_link(
                        root_ / platform::from_utf8(path_in(found.actual, *entry.name)));
                return entry;
            });
        if (!name) {
            const bool is_hidden = listing_of(*this, found.actual).is_forbidden;
            return {.status = is_hidden ? Status::unreadable : Status::absent, .path = found.path};
        }
        found.actual = path_in(found.actual, *name);
        found.is_link = is_link;
        passes_link = passes_link || is_link;
        if (is_link && leads_outside(root_ / platform::from_utf8(found.actual), root_))
            return {.status = Status::outside, .path = found.path, .is_link = true};
    }
    found.spelling = found.actual;
    if (composed_form(found.spelling) != composed_form(found.path)) {
        found.status = Status::wrong_case;
        return found;
    }

    const fs::path on_disk = root_ / platform::from_utf8(found.spelling);
    const fs::path real = passes_link ? platform::real_path(on_disk) : on_disk;
    const platform::FileStatus status = platform::status_of(real);
    if (status.kind != platform::FileKind::file) {
        found.status = Status::other;
        return found;
    }
    found.status = Status::file;
    if (passes_link) found.actual = platform::to_utf8(real.lexically_relative(root_));
    found.size = status.size;
    return found;
}

Located SourceFiles::locate(std::string_view folder, std::string_view reference) {
    std::optional<std::string> path = follow_reference(folder, reference);
    if (is_absolute_reference(reference)) {
        path = within_root(reference, root_);
        // The answer changes when the project moves.
        observe(Observation::Kind::locate, std::string(reference), path.value_or("/"));
    }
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
    if (file.path.find_first_of("\t\n\r\b\f") != std::string::npos) {
        help =
            "in JSON a backslash before t, n, r, b or f makes a control character, such as a tab; "
            "write the path with forward slashes";
    }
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
    observe(Observation::Kind::read, file.spelling, bytes ? std::string_view(*bytes) : "", stamp);
    if (!bytes) {
        const std::string reason = why_unreadable(why_not);
        out.add(Code::system_failure, itself,
                fmt::format("cannot read {}: {}", quote(file.path), reason));
        return std::nullopt;
    }
    if (is_lfs_pointer(*bytes)) {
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

std::optional<SharedBytes> SourceFiles::read_shared(const Located& file, std::uint64_t limit,
                                                    std::string_view what, const Location& asked_at,
                                                    Diagnostics& out) {
    if (const auto* known = file.is_file() ? memo_->find<SharedFile>(file.spelling) : nullptr) {
        adopt({known->reading});
        return known->bytes;
    }

    std::optional<std::string> bytes = read(file, limit, what, asked_at, out);
    if (!bytes) return std::nullopt;

    const Observation& reading = record_.at({file.spelling, Observation::Kind::read});
    const auto keep = [&] { return SharedFile{share(*std::move(bytes), reading.digest), reading}; };
    return memo_->remember<SharedFile>(file.spelling, keep).bytes;
}

SharedBytes SourceFiles::share(std::string bytes) {
    const Digest digest = digester_ != nullptr ? digester_(bytes) : Digest{};
    return share(std::move(bytes), digest);
}

SharedBytes SourceFiles::share(std::string bytes, const Digest& digest) {
    SharedBytes fresh{digest, std::make_shared<const std::string>(std::move(bytes))};
    const std::string key = digester_ != nullptr ? key_of(digest) : fresh.key();
    return memo_->remember<SharedBytes>(key, [&] { return fresh; });
}

const SharedBytes* SourceFiles::find_shared(const Digest& digest) const {
    return memo_->find<SharedBytes>(key_of(digest));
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
