#include "runtime-loader/c/calls.hpp"

#include <string>

namespace levelpack::c_api {
namespace {

std::string& last_message() {
    thread_local std::string message;
    return message;
}

lpk_status status_of(ErrorCode code) {
    switch (code) {
    case ErrorCode::not_found: return LPK_ERROR_NOT_FOUND;
    case ErrorCode::io: return LPK_ERROR_IO;
    case ErrorCode::not_a_pack: return LPK_ERROR_NOT_A_PACK;
    case ErrorCode::too_new: return LPK_ERROR_TOO_NEW;
    case ErrorCode::damaged: return LPK_ERROR_DAMAGED;
    case ErrorCode::invalid: break;
    }
    return LPK_ERROR_INVALID;
}

} // namespace

lpk_status fail(lpk_status status, std::string_view message) noexcept {
    try {
        last_message() = message;
    } catch (const std::bad_alloc&) {
        last_message().clear();
    }
    return status;
}

lpk_status fail(const Error& error) noexcept {
    return fail(status_of(error.code()), error.message());
}

lpk_status fail_on_null() noexcept {
    return fail(LPK_ERROR_INVALID, "a pointer that is needed is null");
}

lpk_status fail_on_index(std::size_t index, std::size_t count) noexcept {
    return guarded([&] {
        return fail(LPK_ERROR_INVALID, "the index " + std::to_string(index) +
                                           " is past the end of a list of " +
                                           std::to_string(count));
    });
}

} // namespace levelpack::c_api

const char* lpk_last_error() { return levelpack::c_api::last_message().c_str(); }
const char* lpk_version() { return LEVELCOOK_VERSION; }
