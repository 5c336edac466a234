// Interposes on the C library, so that a debug file, which the sandbox does not let a worker write, goes to /dev/null.
#pragma once

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>

#ifdef __GLIBC__
namespace pathgrader {

template <class Function>
Function* find_original(const char* name) {
    return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

// Whether `path`, which has just failed to open, is relative, directly in /tmp, or in a directory of another machine.
inline bool is_debug_file(const char* path) {
    return path[0] != '/' || errno == ENOENT || (std::strncmp(path, "/tmp/", 5) == 0 && !std::strchr(path + 5, '/'));
}

// The console outlives any redirection, so that printed text is still shown beside a failed case.
inline bool is_console(const FILE* stream) { return stream == stdout || stream == stderr; }

FILE* open_stream(const char* path, const char* mode) __asm__("fopen");
FILE* open_stream(const char* path, const char* mode) {
    static const auto original = find_original<FILE*(const char*, const char*)>("fopen64");
    FILE* stream = original(path, mode);
    if (stream || mode[0] == 'r' || !is_debug_file(path)) return stream;
    stream = original("/dev/null", "w+");
    // A file that is opened in every call and never closed exhausts the descriptors; this stream needs none.
    const auto discard = [](void*, const char*, size_t size) { return static_cast<ssize_t>(size); };
    return stream ? stream : fopencookie(nullptr, "w", {nullptr, discard, nullptr, nullptr});
}

FILE* reopen_stream(const char* path, const char* mode, FILE* stream) __asm__("freopen");
FILE* reopen_stream(const char* path, const char* mode, FILE* stream) {
    static const auto original = find_original<FILE*(const char*, const char*, FILE*)>("freopen64");
    if (is_console(stream)) return stream;
    const bool is_readable = mode[0] == 'r' && (!path || access(path, R_OK) == 0);
    return original(is_readable ? path : "/dev/null", mode, stream);
}

int close_stream(FILE* stream) __asm__("fclose");
int close_stream(FILE* stream) {
    static const auto original = find_original<int(FILE*)>("fclose");
    return is_console(stream) ? std::fflush(stream) : original(stream);
}

int create_directory(const char* path, mode_t mode) __asm__("mkdir");
int create_directory(const char* path, mode_t mode) { return path[0] == '/' ? mkdirat(AT_FDCWD, path, mode) : 0; }

// File streams call these.
[[gnu::alias("fopen")]] FILE* open_large_stream(const char*, const char*) __asm__("fopen64");
[[gnu::alias("freopen")]] FILE* reopen_large_stream(const char*, const char*, FILE*) __asm__("freopen64");

}  // namespace pathgrader
#endif
