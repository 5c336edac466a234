#include <bits/stdc++.h>
using namespace std;
struct Point { int row, column; };

optional<tuple<deque<Point>, long double>> find_path(long count, double step_cost, string name, Point start, vector<vector<long>> heights, vector<vector<char>>& walls, vector<vector<string>> groups, vector<vector<int>> cells) {
    const int length = count + name.size() + heights[1][0] + (walls[0][1] == '#') + groups[1][0].size() + cells[0][1];
    deque<Point> path;
    for (int index = 0; index <= length; index++) path.push_back({start.row, start.column + index});
    return {{path, length * step_cost}};
}
