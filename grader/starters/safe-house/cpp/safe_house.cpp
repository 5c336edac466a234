// `grid` holds rows of letters: p plain, d desert, m mountain (not walkable), f facility, M metro, r ruin.
// A cell is (row, col). A step goes to one of the four neighbours, and costs what the cell entered costs:
// `costs[row][col]` is its (distance, time, damage).
// Two metros, a Manhattan distance M apart, are joined by a ride of distance M / 0.2 and time M * 0.2,
// with the metro's usual damage. Between the two, the ride is the only step, even if they are neighbours.
// `stops` is the start, any waypoints in order, then the end. A route lists its cells, both ends included,
// and never has a cell twice in a row. Where there is no route, return an empty one.

#include <array>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

using Cell = std::pair<int, int>;
using Grid = std::vector<std::string>;
using Costs = std::vector<std::vector<std::array<int, 3>>>;
using Cells = std::vector<Cell>;

// Returns each walkable cell that can be reached from start, once, in breadth-first order, start first.
Cells bfs(const Grid& grid, Cell start) {
    // TODO level 1
    return {};
}

// Returns each walkable cell that can be reached from start, once, in depth-first order, start first.
Cells dfs(const Grid& grid, Cell start) {
    // TODO level 1
    return {};
}

// Returns a route of least distance through the stops, and its distance.
std::pair<Cells, double> shortest_route(const Grid& grid, const Costs& costs, const Cells& stops) {
    // TODO levels 4, 5 and 7
    return {};
}

// Returns a route of least time through the stops, and its time.
std::pair<Cells, double> fastest_route(const Grid& grid, const Costs& costs, const Cells& stops) {
    // TODO levels 6 and 7
    return {};
}

// Returns a route through the stops whose total damage health survives, with its distance and damage.
// It must be at least as short as the handout's LARAC makes it.
std::tuple<Cells, double, double> safest_route(const Grid& grid, const Costs& costs, const Cells& stops, int health) {
    // TODO level 8
    return {};
}
