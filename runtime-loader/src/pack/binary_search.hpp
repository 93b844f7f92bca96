#pragma once

#include <cstddef>

namespace levelpack::detail {

/// The first index from `low` up to `high` for which `is_before` is false. Unlike
/// `std::partition_point`, it is defined on data that damage has left unsorted.
template <class IsBefore>
std::size_t first_not(std::size_t low, std::size_t high, IsBefore is_before) {
    while (low < high) {
        const std::size_t middle = low + (high - low) / 2;
        if (is_before(middle)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

} // namespace levelpack::detail
