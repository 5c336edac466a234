// What Visual C++ declares without an #include, and the parts of <windows.h> and <conio.h> that solvers call.
#pragma once

#include <chrono>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <iomanip>
#include <memory>

#include "common.hpp"

#define __int8 char
#define __int16 short
#define __int32 int
#define __int64 long long
#define __forceinline inline
#define __cdecl
#define _countof(array) std::size(array)
#define printf_s printf
#define fprintf_s fprintf
#define scanf_s scanf
#define sscanf_s sscanf

using DWORD = unsigned int;
using errno_t = int;

inline errno_t fopen_s(FILE** stream, const char* path, const char* mode) {
    *stream = std::fopen(path, mode);
    return *stream ? 0 : errno;
}

inline errno_t freopen_s(FILE** reopened, const char* path, const char* mode, FILE* stream) {
    *reopened = std::freopen(path, mode, stream);
    return *reopened ? 0 : errno;
}

template <class... Values>
int sprintf_s(char* buffer, size_t size, const char* format, Values... values) {
    return std::snprintf(buffer, size, format, values...);
}

template <size_t SIZE, class... Values>
int sprintf_s(char (&buffer)[SIZE], const char* format, Values... values) {
    return std::snprintf(buffer, SIZE, format, values...);
}

inline errno_t strcpy_s(char* buffer, size_t size, const char* text) {
    return static_cast<size_t>(std::snprintf(buffer, size, "%s", text)) < size ? 0 : ERANGE;
}

template <size_t SIZE>
errno_t strcpy_s(char (&buffer)[SIZE], const char* text) {
    return strcpy_s(buffer, SIZE, text);
}

inline DWORD GetTickCount() {
    return static_cast<DWORD>(std::chrono::steady_clock::now().time_since_epoch() / std::chrono::milliseconds(1));
}

// There is no console to wait for or to configure.
inline void Sleep(DWORD /*milliseconds*/) {}
inline int _getch() { return '\r'; }
inline int getch() { return _getch(); }
inline int SetConsoleCP(unsigned /*code_page*/) { return 1; }
inline int SetConsoleOutputCP(unsigned /*code_page*/) { return 1; }
constexpr unsigned CP_UTF8 = 65001;
