#include "runtime-loader/c/calls.hpp"
#include "runtime-loader/platform/disk.hpp"

#include <cstdint>
#include <string>
#include <utility>

using namespace levelpack;
using namespace levelpack::c_api;

namespace {

lpk_status hand_over(Result<Pack> opened, lpk_pack** pack) {
    if (!opened) return fail(opened.error());
    const auto shared = std::make_shared<const Pack>(*std::move(opened));
    *pack = new lpk_pack{shared, {shared->collision()}};
    return LPK_OK;
}

} // namespace

PlayerBody c_api::from_c(const lpk_player_body& body) {
    return {body.radius, body.height,  body.step,   body.slope,
            body.jump,   body.gravity, body.crouch, body.mask};
}

lpk_status lpk_pack_open(const char* path, int32_t mode, lpk_pack** pack) {
    if (any_is_null(path, pack)) return fail_on_null();
    if (mode != LPK_OPEN_MAP && mode != LPK_OPEN_COPY)
        return fail(LPK_ERROR_INVALID, "the mode is neither LPK_OPEN_MAP nor LPK_OPEN_COPY");
    return guarded([&] {
        const OpenMode how = mode == LPK_OPEN_COPY ? OpenMode::copy : OpenMode::map;
        return hand_over(Pack::open(platform::from_utf8(path), how), pack);
    });
}

lpk_status lpk_pack_open_memory(const void* bytes, size_t size, lpk_pack** pack) {
    if (any_is_null(bytes, pack)) return fail_on_null();
    const std::span content(static_cast<const std::byte*>(bytes), size);
    return guarded([&] { return hand_over(Pack::open(content), pack); });
}

lpk_status lpk_pack_open_memory_with(const void* bytes, size_t size, lpk_shared_opener open_shared,
                                     void* user, lpk_pack** pack) {
    if (any_is_null(bytes, pack) || open_shared == nullptr) return fail_on_null();
    const std::span content(static_cast<const std::byte*>(bytes), size);
    const auto ask = [&](std::string_view file) -> std::shared_ptr<const Pack> {
        const lpk_pack* shared = open_shared(std::string(file).c_str(), user);
        return shared != nullptr ? shared->pack : nullptr;
    };
    return guarded([&] { return hand_over(Pack::open(content, ask), pack); });
}

void lpk_pack_close(lpk_pack* pack) { delete pack; }

lpk_status lpk_pack_verify(const lpk_pack* pack) {
    if (pack == nullptr) return fail_on_null();
    return guarded([&]() -> lpk_status {
        const Result<void> verified = pack->pack->verify();
        return verified ? LPK_OK : fail(verified.error());
    });
}

lpk_status lpk_pack_get_info(const lpk_pack* pack, lpk_pack_info* info) {
    if (any_is_null(pack, info)) return fail_on_null();
    const Pack& own = *pack->pack;
    const PlayerBody body = own.player();
    *info = {.format_version = own.format_version(),
             .kind = static_cast<int32_t>(own.kind()),
             .up_axis = static_cast<int32_t>(own.up_axis()),
             .handedness = static_cast<int32_t>(own.handedness()),
             .from_source = to_c(own.from_source()),
             .player = {body.radius, body.height, body.step, body.slope, body.jump, body.gravity,
                        body.crouch, body.mask},
             .is_placeholder = own.is_placeholder(),
             .damage_seen = own.damage_seen()};
    return LPK_OK;
}
