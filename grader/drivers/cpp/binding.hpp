// What the worker and a student's library both know: the functions, and how they are found.
#pragma once

#include <array>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "function.hpp"

namespace pathgrader {

using Cell = std::pair<int, int>;
using Cells = std::vector<Cell>;
using Grid = std::vector<std::string>;
using Costs = std::vector<std::vector<std::array<int, 3>>>;

// Null unless the student has a function that can be called so. It may take copies or references.
template <class Result, class... Arguments>
struct Function {
    Result (*call)(Arguments&...) = nullptr;

    constexpr Function() = default;

    template <class Caller>
    constexpr Function(Caller /*unused*/) {
        if constexpr (std::is_invocable_r_v<Result, Caller, Arguments&...>) {
            call = [](Arguments&... arguments) -> Result { return Caller{}(arguments...); };
        }
    }
};

struct SafeHouse {
    Function<Cells, Grid, Cell> bfs, dfs;
    Function<std::pair<Cells, double>, Grid, Costs, Cells> shortest, fastest;
    Function<std::tuple<Cells, double, double>, Grid, Costs, Cells, int> safest;
};

}  // namespace pathgrader

// Compiles whether or not there is a function of that name.
#define PATHGRADER_CALLER(name) \
    [](auto&... pathgrader_arguments) -> decltype(name(pathgrader_arguments...)) { return name(pathgrader_arguments...); }

#define PATHGRADER_EXPORT extern "C" [[gnu::visibility("default")]] constexpr
