#pragma once

#include "validator/base/diagnostics.hpp"
#include "validator/level/assembly.hpp"
#include "validator/level/node_tree.hpp"

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace levelcook {

/// Finds the object that a mark names: by its own name, or by its `metadata` id.
class ObjectNames {
public:
    struct Fault {
        std::string problem; ///< Follows "..., which".
        std::string help;
        std::optional<std::string> meant{};
    };

    /// `assembly` must outlive it.
    explicit ObjectNames(const Assembly& assembly);

    [[nodiscard]] bool has(std::string_view name) const;
    /// Of several, the one that shares the nearest ancestor with the node `from`.
    [[nodiscard]] std::variant<int, Fault> find(std::string_view name, int from,
                                                Diagnostics& out) const;

private:
    const Assembly& assembly_;
    NodeTree tree_;
    std::map<std::string, std::vector<std::size_t>, std::less<>> places_; ///< In the tree's order.
    std::vector<std::string> names_;
};

} // namespace levelcook
