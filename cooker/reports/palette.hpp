#pragma once

// The colours of the page and the picture, as 0xRRGGBB.

#include "validator/base/diagnostics.hpp"

#include <levelpack/pack.hpp>

#include <cstdint>
#include <functional>
#include <map>
#include <string>

namespace levelcook::palette {

// White text on any of these has a contrast of 4.5 to 1.
inline constexpr std::uint32_t kError = 0xC22A21;
inline constexpr std::uint32_t kWarning = 0xA35A00;
inline constexpr std::uint32_t kNote = 0x2560BD;
inline constexpr std::uint32_t kSpawn = 0x0B7350;
inline constexpr std::uint32_t kZone = 0x6B3FC0;
inline constexpr std::uint32_t kBody = 0x74461F;
inline constexpr std::uint32_t kGoal = 0xB0127A;
inline constexpr std::uint32_t kPath = 0x0A6C8A;
inline constexpr std::uint32_t kLink = 0x5B6B00;
inline constexpr std::uint32_t kObject = 0x4A525C;

// Of floors.
inline constexpr std::uint32_t kPlainSurface = 0xC9C4B8;
inline constexpr std::uint32_t kReached = 0x58B878;
inline constexpr std::uint32_t kTrapped = 0xE0563F;

std::uint32_t of_severity(Severity severity);

using Surfaces = std::map<std::string, std::uint32_t, std::less<>>;

/// Each surface that something solid has. No two get the same colour.
Surfaces of_surfaces(const levelpack::Pack& pack);

} // namespace levelcook::palette
