#include <array>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>
using namespace std;

using Cell = pair<int, int>;
using Grid = vector<string>;
using Costs = vector<vector<array<int, 3>>>;

vector<Cell> steps(const Grid& grid, Cell from) {
    vector<Cell> found;
    for (int r = 0; r < (int)grid.size(); r++) {
        for (int c = 0; c < (int)grid[r].size(); c++) {
            int apart = abs(r - from.first) + abs(c - from.second);
            bool ride = apart > 0 && grid[r][c] == 'M' && grid[from.first][from.second] == 'M';
            if (ride || (apart == 1 && grid[r][c] != 'm')) found.push_back({r, c});
        }
    }
    return found;
}

vector<Cell> bfs(const Grid& grid, Cell start) {
    vector<Cell> order{start};
    set<Cell> seen{start};
    for (size_t i = 0; i < order.size(); i++) {
        for (Cell next : steps(grid, order[i])) {
            if (seen.insert(next).second) order.push_back(next);
        }
    }
    return order;
}

vector<Cell> dfs(const Grid& grid, Cell start) { return bfs(grid, start); }
