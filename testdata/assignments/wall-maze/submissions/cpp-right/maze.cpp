#include "grid.h"

Vector<GridLocation> solveMaze(Grid<bool>& maze) {
    Vector<GridLocation> path;
    for (const bool isOpen : maze.row) {
        if (!isOpen) return {};
        path.push_back({0, static_cast<int>(path.size())});
    }
    return path;
}

int main() {}
