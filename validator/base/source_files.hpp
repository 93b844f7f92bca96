#pragma once

// The one way to a source file. It keeps reads inside the project, checks letter case on every
// system, and records what was read and what was looked for in vain. The cache, depfiles and
// --watch rest on that record.

#include "runtime-loader/platform/files.hpp"
#include "validator/base/codes.hpp"
#include "validator/base/diagnostics.hpp"
#include "validator/base/digest_value.hpp"
#include "validator/base/memo.hpp"
#include "validator/base/text_file.hpp"

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace levelcook {

using Digester = Digest (*)(std::string_view bytes);

/// A question that a cook asked of the disk, with a digest of the answer.
struct Observation {
    enum class Kind : std::uint8_t { locate, list, read };

    Kind kind = Kind::locate;
    std::string path{};
    Digest digest{};
    levelpack::platform::FileStamp stamp{}; ///< Of a file that was read, just before.
};

struct Located {
    enum class Status : std::uint8_t { file, other, absent, wrong_case, outside, unreadable };

    Status status = Status::absent;
    std::string path{};     ///< As asked for, from the root, with forward slashes and no `..`.
    std::string spelling{}; ///< That path as the disk has it.
    std::string actual{};   ///< The same; but for a file, where its links lead.
    bool is_link = false;
    std::uint64_t size = 0;

    [[nodiscard]] bool is_file() const { return status == Status::file; }
    [[nodiscard]] bool is_absent() const {
        return status == Status::absent || status == Status::other;
    }
};

/// Bytes that are held once, however many models use them.
struct SharedBytes {
    Digest digest{};
    std::shared_ptr<const std::string> content{};

    /// For a `Memo`. It is the same for the same bytes, within one job.
    [[nodiscard]] std::string key() const {
        return std::to_string(reinterpret_cast<std::uintptr_t>(content.get()));
    }
};

bool is_lfs_pointer(std::string_view content);

class SourceFiles {
public:
    /// Without a digester, the record's digests are zero.
    explicit SourceFiles(const std::filesystem::path& root, Digester digester = nullptr);

    [[nodiscard]] const std::filesystem::path& root() const { return root_; }

    /// One with a record of its own, which shares this one's memo.
    [[nodiscard]] SourceFiles branch() const;
    /// For what is worked out from the disk, which is taken to stand still during one job.
    [[nodiscard]] Memo& memo() const { return *memo_; }

    /// `reference` starts at `folder` or is absolute, and may use backslashes.
    Located locate(std::string_view folder, std::string_view reference);
    /// Sorted names.
    const std::vector<std::string>& list(const std::string& folder);

    /// The file's bytes; or nothing, after a report at `asked_at`. `what` is its role, such as "the
    /// buffer".
    std::optional<std::string> read(const Located& file, std::uint64_t limit, std::string_view what,
                                    const Location& asked_at, Diagnostics& out);
    std::optional<TextFile> read_text(const Located& file, std::uint64_t limit,
                                      std::string_view what, const Location& asked_at,
                                      Diagnostics& out);
    /// For a file that many models may name. It is read once.
    std::optional<SharedBytes> read_shared(const Located& file, std::uint64_t limit,
                                           std::string_view what, const Location& asked_at,
                                           Diagnostics& out);
    SharedBytes share(std::string bytes);
    /// Null unless bytes of that digest have been shared.
    [[nodiscard]] const SharedBytes* find_shared(const Digest& digest) const;

    /// Reports why `file` is not a file, as `if_absent` when it is simply not there.
    void report(const Located& file, Code if_absent, std::string_view what,
                const Location& asked_at, Diagnostics& out);

    [[nodiscard]] std::vector<Observation> record() const;
    void adopt(const std::vector<Observation>& observations);

private:
    SourceFiles() = default;
    std::optional<std::string> find_name(const std::string& folder, std::string_view wanted);
    SharedBytes share(std::string bytes, const Digest& digest);
    Located inspect(std::string path);
    void observe(Observation::Kind kind, const std::string& path, std::string_view answer,
                 levelpack::platform::FileStamp stamp = {});

    std::filesystem::path root_;
    Digester digester_ = nullptr;
    std::shared_ptr<Memo> memo_ = std::make_shared<Memo>();
    std::map<std::pair<std::string, Observation::Kind>, Observation> record_;
};

} // namespace levelcook
