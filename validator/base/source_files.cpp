#include "validator/base/source_files.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>

namespace levelcook {

using namespace levelpack;

namespace {

using Status = Located::Status;

std::string joined(std::string_view folder, std::string_view name) {
    return folder.empty() ? std::string(name) : fmt::format("{}/{}", folder, name);
}

std::string_view take_component(std::string_view& rest, std::string_view separators) {
    const std::string_view part = rest.substr(0, rest.find_first_of(separators));
    rest.remove_prefix(std::min(part.size() + 1, rest.size()));
    return part;
}

// Nothing when it climbs above the root.
std::optional<std::string> normalize(std::string path, std::string_view reference) {
    while (!reference.empty()) {
        const std::string_view part = take_component(reference, "/\\");
        if (part == "..") {
            if (path.empty()) return std::nullopt;
            path.resize(folder_of(path).size());
        } else if (!part.empty() && part != ".") {
            path = joined(path, part);
        }
    }
    return path;
}

} // namespace

std::string_view folder_of(std::string_view path) {
    const std::size_t slash = path.rfind('/');
    return path.substr(0, slash == std::string_view::npos ? 0 : slash);
}

std::string_view file_name_of(std::string_view path) {
    return path.substr(path.find_last_of("/\\") + 1);
}

std::string extension_of(std::string_view path) {
    const std::string_view name = file_name_of(path);
    return fold_case(name.substr(std::min(name.rfind('.'), name.size())));
}

bool is_absolute_reference(std::string_view reference) {
    const std::size_t mark = reference.find_first_of(":/\\");
    if (mark == std::string_view::npos) return false;
    if (reference[mark] != ':') return mark == 0;
    return mark == 1 || reference.substr(mark).starts_with(":/") || reference.starts_with("file:");
}

std::optional<std::string> read_whole_file(const fs::path& file, std::uint64_t limit) {
    std::error_code error;
    const std::uint64_t size = fs::file_size(file, error);
    if (error || size > limit) {
        errno = error ? error.value() : EFBIG;
        return std::nullopt;
    }
    std::ifstream stream(file, std::ios::binary);
    if (!stream) return std::nullopt;
    std::string bytes(size, '\0');
    stream.read(bytes.data(), static_cast<std::streamsize>(size));
    if (stream.bad()) return std::nullopt;
    bytes.resize(static_cast<std::size_t>(stream.gcount()));
    return bytes;
}

SourceFiles::SourceFiles(const fs::path& root, Digester digester) : digester_(digester) {
    std::error_code error;
    root_ = fs::weakly_canonical(root, error);
    if (error) root_ = root;
}

const std::vector<std::string>& SourceFiles::names_in(const std::string& folder) {
    const auto [listing, is_new] = listings_.try_emplace(folder);
    if (is_new) {
        std::error_code error;
        for (fs::directory_iterator entry(root_ / platform::from_utf8(folder), error), end;
             !error && entry != end; entry.increment(error))
            listing->second.push_back(platform::to_utf8(entry->path().filename()));
        std::ranges::sort(listing->second);
    }
    return listing->second;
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

Located SourceFiles::inspect(std::string path) {
    Located found{.path = std::move(path)};
    std::error_code error;
    for (std::string_view rest = found.path; !rest.empty();) {
        const std::string_view part = take_component(rest, "/");
        const std::vector<std::string>& names = names_in(found.actual);
        auto name = std::ranges::lower_bound(names, part);
        if (name == names.end() || *name != part)
            name = std::ranges::find(names, fold_case(part), fold_case);
        if (name == names.end()) {
            const fs::directory_iterator probe(root_ / platform::from_utf8(found.actual), error);
            return {error == std::errc::permission_denied ? Status::unreadable : Status::absent,
                    found.path};
        }
        found.actual = joined(found.actual, *name);
        found.is_link = fs::is_symlink(root_ / platform::from_utf8(found.actual), error);
        if (!found.is_link) continue;
        const fs::path target =
            fs::weakly_canonical(root_ / platform::from_utf8(found.actual), error)
                .lexically_relative(root_);
        if (!error && (target.empty() || *target.begin() == ".."))
            return {Status::outside, found.path, "", true};
    }
    if (found.actual != found.path) {
        found.status = Status::wrong_case;
        return found;
    }
    const fs::path real = fs::canonical(root_ / platform::from_utf8(found.path), error);
    found.status = !error && fs::is_regular_file(real, error) ? Status::file : Status::other;
    if (!found.is_file()) return found;
    found.actual = platform::to_utf8(real.lexically_relative(root_));
    found.size = fs::file_size(real, error);
    return found;
}

Located SourceFiles::locate(std::string_view folder, std::string_view reference) {
    const auto path =
        is_absolute_reference(reference) ? std::nullopt : normalize(std::string(folder), reference);
    if (!path) return {Status::outside, std::string(reference)};
    Located found = inspect(*path);
    const int size_class = found.size > kMaxModelBytes  ? 2
                           : found.size > kMaxTextBytes ? 1
                                                        : 0; // decides refusals
    observe(Observation::Kind::locate, found.path,
            fmt::format("{} {} {} {}", static_cast<int>(found.status), found.is_link, size_class,
                        found.actual));
    return found;
}

void SourceFiles::report(const Located& file, Code if_absent, std::string_view what,
                         const Location& asked_at, Diagnostics& out) {
    const std::string subject = fmt::format("{} {}", what, quote(file.path));
    if (file.status == Status::wrong_case)
        return out.add(
            Code::path_case, asked_at,
            fmt::format("{} is spelt {} on disk", subject, quote(file.actual)),
            "make the two match in upper and lower case, or the level will not load on Linux");
    if (file.status == Status::outside)
        return out.add(Code::path_outside, asked_at,
                       fmt::format("{} {} outside the project", subject,
                                   file.is_link ? "leads through a link" : "lies"),
                       "copy the file into the project and use a relative path, or name a higher "
                       "root with --root");
    if (file.status == Status::unreadable)
        return out.add(Code::system_failure, asked_at,
                       fmt::format("cannot read {}: Permission denied", subject));
    if (file.status == Status::other)
        return out.add(if_absent, asked_at, subject + " is not a file",
                       "name a file, not a folder or a broken link");
    const std::string folder(folder_of(file.path));
    const auto similar = out.closest(file_name_of(file.path), list(folder));
    out.add(if_absent, asked_at, subject + " does not exist",
            similar
                ? did_you_mean(joined(folder, *similar))
                : "put the file there or correct the path, which is shown from the project root");
}

std::optional<std::string> SourceFiles::read(const Located& file, std::uint64_t limit,
                                             std::string_view what, const Location& asked_at,
                                             Diagnostics& out) {
    if (!file.is_file()) {
        report(file, Code::file_missing, what, asked_at, out);
        return std::nullopt;
    }
    const Location itself{.file = file.path};
    if (file.size > limit) {
        out.add(Code::limit_exceeded, itself,
                fmt::format("{} {} is over the limit of {}", what, quote(file.path),
                            limit == kMaxTextBytes ? "64 MiB" : "2 GiB"),
                "split it into smaller levels or scenes");
        return std::nullopt;
    }
    const fs::path real = root_ / platform::from_utf8(file.actual);
    const platform::FileStamp stamp = platform::stamp_of(real);
    auto bytes = read_whole_file(real, limit);
    const int why = errno;
    observe(Observation::Kind::read, file.path, bytes ? std::string_view(*bytes) : "", stamp);
    if (!bytes) {
        out.add(Code::system_failure, itself,
                fmt::format("cannot read {}: {}", quote(file.path),
                            std::generic_category().message(why)));
    } else if (bytes->starts_with("version https://git-lfs.github.com/spec/")) {
        out.add(Code::lfs_pointer, itself,
                fmt::format("{} is a Git LFS pointer, not {} itself",
                            quote(file_name_of(file.path)), what),
                "run `git lfs pull`; in CI, turn on LFS in the checkout step");
        bytes.reset();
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
    if (const auto [entry, is_new] = record_.try_emplace({path, kind}); is_new)
        entry->second = {kind, path, digester_ != nullptr ? digester_(answer) : Digest{}, stamp};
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
