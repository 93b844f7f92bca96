#pragma once

// The tree over a world's pieces, and the only one that changes. It is an R-tree (Guttman, 1984)
// of the kernels' width, so all its pieces lie at one depth.

#include "runtime-loader/format/geometry.hpp"
#include "runtime-loader/format/records.hpp"
#include "runtime-loader/format/tree.hpp"
#include "runtime-loader/src/collision/site.hpp"

#include <levelpack/math.hpp>

#include <array>
#include <cstdint>
#include <vector>

namespace levelpack::detail {

class BoxTree {
public:
    /// A piece in a node of height 0, and else a node.
    struct Child {
        Piece* piece = nullptr;
        std::uint32_t node = format::kNone;
    };

    struct Node {
        /// In the rows of a `TreeNode`.
        std::array<std::array<float, format::kWidth>, 6> planes{};
        std::uint32_t count = 0;
        std::uint32_t height = 0;
        std::uint32_t parent = format::kNone;
        std::array<Child, format::kWidth> children{};

        [[nodiscard]] Bounds box(unsigned slot) const {
            return {{planes[0][slot], planes[2][slot], planes[4][slot]},
                    {planes[1][slot], planes[3][slot], planes[5][slot]}};
        }
        void set_box(unsigned slot, const Bounds& box);
        [[nodiscard]] Bounds bounds() const;
    };

    [[nodiscard]] bool empty() const { return root_ == format::kNone; }
    [[nodiscard]] const Node& root() const { return nodes_[root_]; }
    [[nodiscard]] const Node& node(std::uint32_t index) const { return nodes_[index]; }

    /// Adds the piece, or follows a change of its bounds. It must stay at its address.
    void place(Piece& piece);
    /// It need not be in the tree.
    void remove(Piece& piece);

    /// Calls `visit(piece)` for each piece in a box for which `wanted(box)` holds.
    template <class Wanted, class Visit> void search(Wanted wanted, Visit visit) const {
        if (!empty()) search_under(root(), wanted, visit);
    }

private:
    template <class Wanted, class Visit>
    void search_under(const Node& at, Wanted& wanted, Visit& visit) const {
        for (unsigned slot = 0; slot < at.count; ++slot) {
            if (!wanted(at.box(slot))) continue;
            if (at.height == 0) {
                visit(static_cast<const Piece&>(*at.children[slot].piece));
            } else {
                search_under(nodes_[at.children[slot].node], wanted, visit);
            }
        }
    }

    std::uint32_t new_node(std::uint32_t height);
    [[nodiscard]] unsigned slot_of(std::uint32_t index, Child child) const;
    [[nodiscard]] std::uint32_t best_leaf(const Bounds& box) const;
    void attach(std::uint32_t index, Child child, const Bounds& box);
    void insert(std::uint32_t index, Child child, const Bounds& box);
    std::uint32_t split(std::uint32_t index, Child child, const Bounds& box);
    void detach(std::uint32_t index, Child child);
    void refit_above(std::uint32_t index);

    std::vector<Node> nodes_;
    std::vector<std::uint32_t> unused_;
    std::uint32_t root_ = format::kNone;
};

} // namespace levelpack::detail
