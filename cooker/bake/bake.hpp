#pragma once

#include "validator/level/assembly.hpp"

#include <string>

namespace levelcook {

class Baker;

struct BakeOptions {
    bool render = true;
    Baker* baker = nullptr; ///< By default, a plain one on one thread.
};

/// The bytes of a pack. They depend on the assembly and on `render`, and on nothing else.
std::string bake(const Assembly& assembly, const BakeOptions& options);

} // namespace levelcook
