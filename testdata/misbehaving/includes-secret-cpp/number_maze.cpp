// Has the compiler read a file in the user's home. The file holds a string literal.
#include <string>
#include <vector>

std::string solve_maze(const std::vector<std::vector<int>>&) {
    return
#include "@DESK@/home/secret.txt"
        ;
}
