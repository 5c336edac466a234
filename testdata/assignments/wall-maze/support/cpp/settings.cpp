#include <fstream>

char readOpenCharacter() { return std::ifstream("open.txt").get(); }
