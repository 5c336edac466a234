#include <algorithm>
#include <queue>
#include <string>
#include <vector>
using namespace std;

const int DR[] = {-1, 1, 0, 0};
const int DC[] = {0, 0, -1, 1};

string solve_maze(const vector<vector<int>>& maze) {
    int n = maze.size();
    vector<int> parent(n * n, -1);
    string letter(n * n, ' ');
    queue<int> open;
    open.push(0);
    parent[0] = 0;
    while (!open.empty()) {
        int at = open.front();
        open.pop();
        long long jump = maze[at / n][at % n];
        for (int d = 0; d < 4; d++) {
            long long r = at / n + DR[d] * jump, c = at % n + DC[d] * jump;
            if (r < 0 || r >= n || c < 0 || c >= n || parent[r * n + c] >= 0) continue;
            parent[r * n + c] = at;
            letter[r * n + c] = "UDLR"[d];
            open.push(r * n + c);
        }
    }
    string path;
    for (int at = n * n - 1; at != 0; at = parent[at]) path += letter[at];
    reverse(path.begin(), path.end());
    return path;
}
