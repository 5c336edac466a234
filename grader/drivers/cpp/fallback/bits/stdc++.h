// For compilers that lack GCC's header of this name.
#pragma once

#include <bitset>
#include <cstdlib>
#include <iomanip>
#include <memory>
#include <random>

#include "../../common.hpp"
