/* levelpack for C99, and for any language that can call C. Link the shared library levelpack_c.
 *
 * Owners. Only a pack, a world and a zone tracker are yours: free each with its own function. Every
 * other pointer, string and value is borrowed from the pack or world that gave it, and is valid
 * while that lives. What a world gives is valid until the body or pack that it is of is removed. A
 * world or a tracker keeps the data of its packs alive, but not your handle. The library keeps no
 * pointer of yours, but for the bytes of a pack in memory.
 *
 * Errors. Nothing throws or aborts. A call that fails writes no result, and says why in
 * lpk_last_error. Text is UTF-8.
 *
 * Threads. What takes only const handles is safe from many threads. A change needs its world or
 * tracker to itself.
 *
 * Growth. A struct or a number here never changes. What is new comes in new functions. Each field
 * means what it does in the C++ headers, and an index of -1 is none. */
#ifndef LEVELPACK_LEVELPACK_H
#define LEVELPACK_LEVELPACK_H

#include <levelpack/c/collision.h>
#include <levelpack/c/contents.h>
#include <levelpack/c/drawing.h>
#include <levelpack/c/pack.h>
#include <levelpack/c/world.h>

#endif
