// The channel to the grader, and the values in its frames.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>
#include <string>
#include <string_view>

namespace pathgrader {

inline void write_all(int descriptor, std::string_view bytes) {
    for (ssize_t count = 0; !bytes.empty() && (count = write(descriptor, bytes.data(), bytes.size())) > 0;) {
        bytes.remove_prefix(count);
    }
}

class Wire {
public:
    // Room for a last message, so that sending it allocates nothing.
    Wire() { reply.reserve(1 << 12); }

    // Waits for the next frame, and ends the process once the grader has gone.
    void receive() {
        fill(HEADER);
        fill(read_int());
    }

    void read_ints(int* values, size_t count) {
        std::memcpy(values, &request[position], count * sizeof(int));
        position += count * sizeof(int);
    }

    int read_int() {
        int value = 0;
        read_ints(&value, 1);
        return value;
    }

    std::string_view read_bytes(size_t count) {
        position += count;
        return std::string_view(request).substr(position - count, count);
    }

    void skip_ints(int count) { position += count * sizeof(int); }
    void write_int(int value) { reply.append(reinterpret_cast<const char*>(&value), sizeof value); }
    void write_real(double value) { reply.append(reinterpret_cast<const char*>(&value), sizeof value); }

    void write_text(std::string_view text) {
        write_int(static_cast<int>(text.size()));
        reply += text;
    }

    // Writes `text` outside any frame.
    void send_unframed(std::string_view text) const { write_all(answers, text); }

    // Forgets a reply that was begun.
    void discard() { reply.resize(HEADER); }

    void send(char tag) {
        const int length = static_cast<int>(reply.size() - HEADER);
        std::memcpy(reply.data(), &length, sizeof length);
        reply[HEADER - 1] = tag;
        write_all(answers, reply);
        discard();
    }

private:
    static constexpr size_t HEADER = 5;

    void fill(size_t size) {
        request.resize(size);
        position = 0;
        for (size_t filled = 0; filled < size;) {
            const ssize_t count = read(requests, &request[filled], size - filled);
            if (count <= 0) _exit(0);
            filled += count;
        }
    }

    int requests = open(std::getenv("GRADER_REQUESTS"), O_RDONLY);
    int answers = open(std::getenv("GRADER_ANSWERS"), O_WRONLY);
    std::string request;
    size_t position = 0;
    std::string reply = std::string(HEADER, '\0');
};

}  // namespace pathgrader
