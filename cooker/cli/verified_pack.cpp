#include "cooker/cli/verified_pack.hpp"

#include "runtime-loader/platform/files.hpp"
#include "validator/base/codes.hpp"

#include <levelpack/pack.hpp>
#include <levelpack/result.hpp>

#include <string>
#include <utility>

namespace levelcook {

using namespace levelpack;

VerifiedPack open_verified(const std::filesystem::path& file) {
    const std::string name = platform::to_utf8(file);
    VerifiedPack result{.findings = {.source = name}};
    Result<Pack> pack = Pack::open(file);
    const Result<void> verified = pack ? pack->verify() : pack.error();
    if (verified) {
        result.pack = *std::move(pack);
        return result;
    }
    const Error& error = verified.error();
    const Code code = error.code() == ErrorCode::io ? Code::system_failure : Code::pack_invalid;
    result.findings.diagnostics.push_back(
        {.code = code, .where = {.file = name}, .message = error.message()});
    return result;
}

} // namespace levelcook
