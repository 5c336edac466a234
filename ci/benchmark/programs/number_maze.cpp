// A right solution as students write it. The benchmark varies ORDER from one student to the next.
#include <bits/stdc++.h>
using namespace std;

const string ORDER = "UDLR";

string solve_maze(const vector<vector<int>>& maze) {
    int n = maze.size();
    vector<int> parent(n * n, -1);
    string entered(n * n, ' '), moves;
    queue<int> waiting;
    parent[0] = 0;
    for (waiting.push(0); !waiting.empty() && parent.back() < 0; waiting.pop()) {
        int at = waiting.front();
        long long jump = maze[at / n][at % n];
        for (char move : ORDER) {
            long long row = at / n + jump * ((move == 'D') - (move == 'U'));
            long long col = at % n + jump * ((move == 'R') - (move == 'L'));
            if (row >= 0 && row < n && col >= 0 && col < n && parent[row * n + col] < 0) {
                parent[row * n + col] = at;
                entered[row * n + col] = move;
                waiting.push(row * n + col);
            }
        }
    }
    for (int at = n * n - 1; at > 0 && parent[at] >= 0; at = parent[at]) moves += entered[at];
    reverse(moves.begin(), moves.end());
    return moves;
}

int main() {
    int n;
    cin >> n;
    vector<vector<int>> maze(n, vector<int>(n));
    for (auto& row : maze)
        for (int& value : row) cin >> value;
    cout << solve_maze(maze).size() << "\n";
}
