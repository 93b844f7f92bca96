#include "runtime-loader/src/pack/shared_packs.hpp"

#include "runtime-loader/format/records.hpp"
#include "runtime-loader/format/shared_files.hpp"
#include "runtime-loader/format/text.hpp"
#include "runtime-loader/platform/files.hpp"

#include <levelpack/contents.hpp>
#include <levelpack/table.hpp>

#include <cstddef>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>

namespace levelpack {
namespace {

using detail::PackData;

/// It keeps none of them alive.
class OpenSharedPacks {
public:
    Result<std::shared_ptr<const Pack>> get(const std::filesystem::path& file, OpenMode mode) {
        const std::lock_guard lock(mutex_);
        const Key key{file.filename(), platform::stamp_of(file), mode};
        if (const auto known = packs_.find(key); known != packs_.end()) {
            if (std::shared_ptr<const Pack> pack = known->second.lock()) return pack;
        }

        Result<Pack> opened = detail::open_alone(file, mode);
        if (!opened) return opened.error();
        auto pack = std::make_shared<const Pack>(*std::move(opened));
        forget_closed();
        packs_[key] = pack;
        return pack;
    }

private:
    using Key = std::tuple<std::filesystem::path, platform::FileStamp, OpenMode>;

    /// Only each time that the list has doubled, so that opening stays linear.
    void forget_closed() {
        if (packs_.size() <= 2 * size_when_tidied_) return;
        std::erase_if(packs_, [](const auto& entry) { return entry.second.expired(); });
        size_when_tidied_ = packs_.size();
    }

    std::mutex mutex_;
    std::map<Key, std::weak_ptr<const Pack>> packs_;
    std::size_t size_when_tidied_ = 0;
};

std::optional<std::filesystem::path> find_above(std::filesystem::path place,
                                                std::string_view name) {
    while (place.has_relative_path()) {
        place = place.parent_path();
        std::filesystem::path file = place / platform::from_utf8(name);
        if (platform::is_file(file)) return file;
    }
    return std::nullopt;
}

SharedFile read_shared_file(const PackData& pack, std::size_t index) {
    const format::SharedFileRecord& record = pack.shared_files[index];
    return {.file = pack.text(record.file), .name = pack.text(record.name), .bytes = record.size};
}

constexpr const char* kNeedsSharedPack = " needs the shared pack '";

Error refusal_over(const PackData& pack, const SharedFile& needed, const Error& why) {
    return {why.code(), pack.name + kNeedsSharedPack + std::string(needed.file) +
                            "', which holds '" + text::printable(needed.name) +
                            "': " + why.message()};
}

} // namespace

Table<SharedFile> Pack::shared_files() const noexcept {
    return detail::Access::table(*data_, read_shared_file, 0, data_->shared_files.size());
}

Result<void> detail::attach_shared_packs(PackData& pack, const SharedFileOpener& open) {
    for (std::size_t index = 0; index < pack.shared_files.size(); ++index) {
        const SharedFile needed = read_shared_file(pack, index);
        if (!format::is_shared_file(needed.file))
            return damage_in(pack, "section 'shared_files' has a bad name");

        const Result<std::shared_ptr<const Pack>> opened = open(needed.file);
        if (!opened) return refusal_over(pack, needed, opened.error());
        if (!*opened) return refusal_over(pack, needed, {ErrorCode::not_found, "it was not given"});

        const PackData& shared = Access::data(**opened);
        const bool is_the_one = shared.header.kind == PackKind::shared &&
                                shared.header.file_size == needed.bytes &&
                                shared.header.checksum == pack.shared_files[index].checksum;
        if (!is_the_one) {
            return refusal_over(
                pack, needed,
                {ErrorCode::damaged, shared.name + " holds something else; cook or copy it again"});
        }
        pack.shared_packs.push_back(*opened);
        pack.data_of_shared_packs.push_back(shared.shared_data);
    }
    return {};
}

bool detail::is_about_a_shared_pack(std::string_view error_message) {
    return error_message.find(kNeedsSharedPack) != std::string_view::npos;
}

SharedFileOpener detail::opener_near(const std::filesystem::path& user, OpenMode mode) {
    return [user, mode](std::string_view name) -> Result<std::shared_ptr<const Pack>> {
        static OpenSharedPacks open_packs;
        std::optional<std::filesystem::path> file = find_above(platform::normal_path(user), name);
        if (!file) file = find_above(platform::real_path(user), name); // it may be a link
        if (file) return open_packs.get(*file, mode);
        return Error(ErrorCode::not_found, "it is not in that pack's folder or in any above; ship "
                                           "the whole cooked folder, or cook again");
    };
}

} // namespace levelpack
