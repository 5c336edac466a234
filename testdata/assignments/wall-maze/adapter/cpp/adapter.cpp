#include <string>

#include "grid.h"

Vector<GridLocation> solveMaze(Grid<bool>& maze);

std::vector<std::pair<int, int>> find_path(const std::vector<std::string>& maze) {
    Grid<bool> grid;
    for (const char cell : maze[0]) grid.row.push_back(cell == readOpenCharacter());
    std::vector<std::pair<int, int>> path;
    for (const GridLocation location : solveMaze(grid)) path.emplace_back(location.row, location.col);
    return path;
}
