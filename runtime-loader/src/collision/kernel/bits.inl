#pragma once

// A set of children or of triangles is a bit for each. These go through one, lowest first.

LEVELPACK_INLINE unsigned first_of(unsigned set) {
    assert(set != 0);
    return static_cast<unsigned>(std::countr_zero(set));
}

LEVELPACK_INLINE unsigned without_first(unsigned set) { return set & (set - 1); }
