#pragma once

#include "cooker/reports/map_data.hpp"
