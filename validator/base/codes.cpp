#include "validator/base/codes.hpp"

#include <array>
#include <cstddef>

namespace levelcook {
namespace {

constexpr auto kCodes = std::to_array<CodeInfo>({
#define CODE(identifier, name, kind, explanation)                                                  \
    {Code::identifier, name, CodeClass::kind, explanation},
#include "validator/base/codes.def"
#undef CODE
});

} // namespace

std::span<const CodeInfo> all_codes() { return kCodes; }
const CodeInfo& info_of(Code code) { return kCodes.at(static_cast<std::size_t>(code)); }

std::optional<Code> find_code(std::string_view name) {
    for (const CodeInfo& info : kCodes)
        if (info.name == name) return info.code;
    return std::nullopt;
}

bool is_never_the_sources_fault(Code code) {
    return code == Code::system_failure || code == Code::cook_crashed ||
           code == Code::model_needs_panda || code == Code::model_needs_blender ||
           code == Code::source_changed;
}

} // namespace levelcook
