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

// The cheapest route by one kind of cost. With a health, routes that it does not survive are dropped.
tuple<vector<Cell>, double, double> search(const Grid& grid, const Costs& costs, const vector<Cell>& stops,
                                           int kind, int health) {
    struct Label { Cell at; size_t leg; int parent; };
    vector<Label> labels{{stops[0], 1, -1}};
    set<tuple<int, int, int>> open{{0, 0, 0}};  // fifths of cost, damage, label
    map<pair<Cell, size_t>, int> least_damage;
    while (!open.empty()) {
        auto [cost, damage, index] = open.extract(open.begin()).value();
        auto [at, leg, parent] = labels[index];
        while (leg < stops.size() && at == stops[leg]) leg++;
        if (leg == stops.size()) {
            vector<Cell> route;
            for (int i = index; i >= 0; i = labels[i].parent) route.insert(route.begin(), labels[i].at);
            return {route, cost / 5, damage};
        }
        if (least_damage.count({at, leg}) && least_damage[{at, leg}] <= damage) continue;
        least_damage[{at, leg}] = damage;
        for (auto [r, c] : steps(grid, at)) {
            int step = 5 * costs[r][c][kind], apart = abs(r - at.first) + abs(c - at.second);
            if (grid[r][c] == 'M' && grid[at.first][at.second] == 'M') step = kind == 0 ? 25 * apart : apart;
            int hurt = health ? damage + costs[r][c][2] : 0;
            if (health && hurt >= health) continue;
            open.insert({cost + step, hurt, labels.size()});
            labels.push_back({{r, c}, leg, index});
        }
    }
    return {};
}

pair<vector<Cell>, double> fastest_route(const Grid& grid, const Costs& costs, const vector<Cell>& stops) {
    auto [route, time, damage] = search(grid, costs, stops, 1, 0);
    return {route, time};
}
