#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace levelcook {

struct SyntaxError {
    std::size_t offset = 0;
    std::string message;
    std::string help;
};

/// Names the likely cause of a parse that stopped at `offset`, in the token at `token`, with a
/// RapidJSON error code.
SyntaxError explain_syntax_error(std::string_view text, std::size_t offset, std::size_t token,
                                 int error);

} // namespace levelcook
