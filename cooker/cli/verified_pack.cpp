#include "cooker/cli/verified_pack.hpp"

#include "runtime-loader/platform/files.hpp"
#include "validator/base/codes.hpp"

#include <levelpack/nav_data.hpp>
#include <levelpack/navigation.hpp>
#include <levelpack/pack.hpp>
#include <levelpack/result.hpp>

#include <string>
#include <utility>

namespace levelcook {

using namespace levelpack;

namespace {

/// The runtime's core does not know Detour's tiles.
Result<void> verify_with_navigation(const Pack& pack, const std::string& name) {
    if (Result<void> verified = pack.verify(); !verified) return verified;
    for (const NavAgent& agent : pack.nav_agents()) {
        const Result<NavMesh> mesh = NavMesh::open(pack, agent.name);
        if (!mesh)
            return Error(mesh.error().code(), "in '" + name + "', " + mesh.error().message());
    }
    return {};
}

} // namespace

VerifiedPack open_verified(const std::filesystem::path& file) {
    const std::string name = platform::to_utf8(file);
    VerifiedPack result{.findings = {.source = name}};
    Result<Pack> pack = Pack::open(file);
    const Result<void> verified = pack ? verify_with_navigation(*pack, name) : pack.error();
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
