#pragma once
#include <vector>

struct GridLocation { int row, col; };

template <class T>
struct Vector : std::vector<T> {};

template <class T>
struct Grid { std::vector<T> row; };

char readOpenCharacter();
