// The student's stdout and stderr. Past a cap for each case only the end is kept, so printing is cheap.
#pragma once

#include <algorithm>
#include <cstdio>
#include <iostream>
#include <mutex>

#include "wire.hpp"

namespace pathgrader {

class Console : std::streambuf {
public:
    void install(size_t bytes) {
        cap = bytes;
        pending.reserve(4 * cap);
        // Once it is off, the student's own call changes nothing.
        std::ios::sync_with_stdio(false);
        for (std::ostream* stream : {&std::cout, &std::cerr, &std::clog}) stream->rdbuf(this);
#ifdef __GLIBC__
        const auto forward = [](void* console, const char* text, size_t size) -> ssize_t {
            return static_cast<Console*>(console)->xsputn(text, static_cast<std::streamsize>(size));
        };
        stdout = stderr = fopencookie(this, "w", {nullptr, forward, nullptr, nullptr});
#endif
        std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
    }

    void end_case() {
        std::fflush(stdout);
        const std::lock_guard lock(mutex);
        send(pending.size());
        sent = lines = 0;
    }

private:
    // Sent at once, so that they are seen even if the case never ends.
    static constexpr size_t EAGER_LINES = 8;

    std::streamsize xsputn(const char* text, std::streamsize size) override {
        const std::lock_guard lock(mutex);
        pending.append(text, size);
        if (sent < cap && size > 0) {
            const bool is_eager = text[size - 1] == '\n' && lines++ < EAGER_LINES;
            if (is_eager || sent + pending.size() >= cap) send(std::min(pending.size(), cap - sent));
        }
        if (pending.size() > 2 * cap) pending.erase(0, pending.size() - cap);
        return size;
    }

    int overflow(int letter) override {
        const char byte = static_cast<char>(letter);
        if (letter != EOF) xsputn(&byte, 1);
        return 0;
    }

    void send(size_t count) {
        write_all(STDOUT_FILENO, {pending.data(), count});
        pending.erase(0, count);
        sent += count;
    }

    // A crash in the middle of printing takes it a second time.
    std::recursive_mutex mutex;
    std::string pending;
    size_t cap = 0, sent = 0, lines = 0;
};

}  // namespace pathgrader
