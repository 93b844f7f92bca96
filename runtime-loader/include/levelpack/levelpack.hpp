#pragma once

#include <levelpack/character.hpp>
#include <levelpack/level_manager.hpp>
#include <levelpack/metadata_manager.hpp>
#include <levelpack/pack.hpp>
#include <levelpack/scene_manager.hpp>
#include <levelpack/world.hpp>
#include <levelpack/zone_tracker.hpp>
