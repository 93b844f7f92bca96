#pragma once

// Recast sorts things that often tie. glibc's qsort keeps those in their order, and Windows' does
// not, so the two would make different navigation meshes.

#include <stdlib.h> // both of them before the macro below

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <vector>

inline void stable_qsort(void* items, std::size_t count, std::size_t size,
                         int (*compare)(const void*, const void*)) {
    char* const sorted = static_cast<char*>(items);
    const std::vector<char> copy(sorted, sorted + count * size);
    std::vector<const char*> order(count);
    for (std::size_t i = 0; i < count; ++i)
        order[i] = &copy[i * size];

    std::stable_sort(order.begin(), order.end(),
                     [&](const char* a, const char* b) { return compare(a, b) < 0; });
    for (std::size_t i = 0; i < count; ++i)
        std::memcpy(sorted + i * size, order[i], size);
}

#define qsort stable_qsort
