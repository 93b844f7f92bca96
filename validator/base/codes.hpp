#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace levelcook {

enum class Code : std::uint8_t {
#define CODE(identifier, name, kind, explanation) identifier,
#include "validator/base/codes.def"
#undef CODE
};

enum class CodeClass : std::uint8_t {
    machine,     ///< An error that is not the input's fault.
    fatal,       ///< An error that leaves no correct pack, and so cannot be lowered.
    recoverable, ///< An error, or a warning under `--lenient`.
    warning,
    note,
};

struct CodeInfo {
    Code code;
    std::string_view name;
    CodeClass kind;
    std::string_view explanation;

    [[nodiscard]] bool can_be_lowered() const { return kind > CodeClass::fatal; }
};

std::span<const CodeInfo> all_codes();
const CodeInfo& info_of(Code code);
std::optional<Code> find_code(std::string_view name);

/// Whether the finding tells of this machine, of a moment, or of levelcook itself.
bool is_never_the_sources_fault(Code code);

} // namespace levelcook
