#pragma once

#include "cooker/reports/inspect.hpp"
