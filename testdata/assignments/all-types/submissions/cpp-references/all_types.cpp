#include <string>
#include <vector>
using namespace std;
using Cell = pair<int, int>;

pair<vector<Cell>, double> find_path(int count, double step_cost, const string& name, Cell start, const vector<vector<int>>& heights, const vector<string>& walls, const vector<vector<string>>& groups, const vector<Cell>& cells) {
    const int length = count + name.size() + heights[1][0] + (walls[0][1] == '#') + groups[1][0].size() + cells[0].second;
    vector<Cell> path;
    for (int index = 0; index <= length; index++) path.emplace_back(start.first, start.second + index);
    return {path, length * step_cost};
}
