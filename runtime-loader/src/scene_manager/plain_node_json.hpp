#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace levelpack::detail {

/// What a file's content has that node JSON would not carry, such as "the key 'music'". Nothing
/// when it can be written anew without a loss.
std::optional<std::string> beyond_node_json(std::string_view content);

} // namespace levelpack::detail
