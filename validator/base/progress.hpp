#pragma once

#include <cstddef>
#include <functional>

namespace levelcook {

/// Told how far a long piece of work has come.
using Progress = std::function<void(std::size_t done, std::size_t total)>;

} // namespace levelcook
