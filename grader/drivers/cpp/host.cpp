// The worker: loads one submission, then answers one case at a time. Argument: the student's shared library.
#include <cxxabi.h>
#include <dlfcn.h>
#include <execinfo.h>
#include <pthread.h>

#include <array>
#include <csignal>
#include <cstdint>
#include <stdexcept>

#include "console.hpp"
#include "drivers.hpp"
#include "output_files.hpp"

namespace pathgrader {
namespace {

constexpr int STACK_SIGNAL_FEATURE = 1;

// A call stack, innermost first.
struct Trace {
    static constexpr int MOST = 64;
    void* frames[MOST];
    int count;
};

// Never destroyed: the student's destructors may still print.
Wire& wire = *new Wire;
Console& console = *new Console;
const char* library_path;
size_t stack_bytes;
uintptr_t stack_end;
thread_local Trace last_throw;

using AddressList = std::array<char, Trace::MOST * 20>;

// The addresses of `trace` that are in the student's library, which the grader symbolizes.
AddressList format_addresses(const Trace& trace) {
    AddressList addresses{};
    size_t length = 0;
    for (int index = 0; index < trace.count; index++) {
        Dl_info place;
        if (dladdr(trace.frames[index], &place) && std::strcmp(place.dli_fname, library_path) == 0) {
            // What is on the stack is the address after the call.
            const size_t offset = static_cast<char*>(trace.frames[index]) - static_cast<char*>(place.dli_fbase) - 1;
            length += std::snprintf(&addresses[length], addresses.size() - length, "0x%zx ", offset);
        }
    }
    return addresses;
}

void report(char tag, std::string_view message, const Trace& trace) {
    console.end_case();
    wire.discard();
    wire.write_text(message);
    wire.write_text(format_addresses(trace).data());
    wire.send(tag);
}

void on_signal(int number, siginfo_t* details, void* /*context*/) {
    constexpr uintptr_t NEAR = 1 << 20;
    // After this function's frame and the kernel's comes the very instruction, not the one after it.
    constexpr int FAULTING = 2;
    Trace trace{};
    trace.count = backtrace(trace.frames, Trace::MOST);
    trace.frames[FAULTING] = static_cast<char*>(trace.frames[FAULTING]) + 1;
    const auto address = reinterpret_cast<uintptr_t>(details->si_addr);
    if (number == SIGUSR1) {
        wire.send_unframed(format_addresses(trace).data());
    } else if (number == SIGABRT) {
        report('K', "your program aborted: an index is out of range, a container is empty, or an assertion failed", trace);
    } else if (number == SIGFPE) {
        report('K', "your program divided by zero", trace);
    } else if (address > stack_end - NEAR && address < stack_end + NEAR) {
        report('O', "your code overflowed its stack", trace);
    } else {
        report('K', "your program crashed: look for an index out of range, a bad pointer or a missing return", trace);
    }
    _exit(1);
}

// Blocks or unblocks SIGUSR1 in the calling thread. Only threads that run the student's code may handle it.
void mask_stack_signal(int operation) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGUSR1);
    pthread_sigmask(operation, &signals, nullptr);
}

void catch_signals() {
    static char spare_stack[1 << 18];
    stack_t spare{};
    spare.ss_sp = spare_stack;
    spare.ss_size = sizeof spare_stack;
    sigaltstack(&spare, nullptr);
    struct sigaction action {};
    action.sa_sigaction = on_signal;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND;
    for (const int number : {SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGFPE, SIGABRT, SIGUSR1}) sigaction(number, &action, nullptr);
    mask_stack_signal(SIG_UNBLOCK);
    // Its first call loads a library, which a signal handler must not do.
    backtrace(last_throw.frames, 1);
}

// Runs the student's code, and sends `tag` with what `work` wrote, or else what went wrong.
template <class Work>
void step(char tag, Work work) {
    const auto thrown = [] {
        const char* name = abi::__cxa_current_exception_type()->name();
        char* readable = abi::__cxa_demangle(name, nullptr, nullptr, nullptr);
        std::string message = std::string("your code threw ") + (readable ? readable : name);
        std::free(readable);
        return message;
    };
    try {
        work();
        console.end_case();
        wire.send(tag);
    } catch (const Absent& absent) {
        report('X', std::string("there is no function `") + absent.declaration + "` with the starter's types", {});
    } catch (const InvalidResult& result) {
        report('X', result.message, {});
    } catch (const std::bad_alloc&) {
        report('M', "", last_throw);
    } catch (const std::exception& error) {
        report('X', thrown() + ": " + error.what(), last_throw);
    } catch (...) {
        report('X', thrown(), last_throw);
    }
}

void* load() {
    void* library = dlopen(library_path, RTLD_NOW);
    if (library) return library;
    const std::string why = dlerror();
    // Its global arrays do not fit.
    if (why.find(" map ") != std::string::npos) throw std::bad_alloc();
    throw std::runtime_error(why);
}

void* serve(void* /*unused*/) {
    stack_end = reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) - stack_bytes;
    catch_signals();
    wire.write_int(STACK_SIGNAL_FEATURE);
    wire.send('H');
    wire.receive();
    console.install(wire.read_int());
    std::atexit([] { console.end_case(); });
    const DeclaredFunction* function = nullptr;
    const SafeHouse* safe_house = nullptr;
    step('R', [&] {
        void* library = load();
        function = static_cast<const DeclaredFunction*>(dlsym(library, "pathgrader_function"));
        safe_house = static_cast<const SafeHouse*>(dlsym(library, "pathgrader_safe_house"));
    });
    while (function || safe_house) {
        wire.receive();
        step('A', [&] { function ? answer(*function, wire) : answer(*safe_house, wire); });
    }
    return nullptr;
}

}  // namespace

#ifdef __GLIBC__
// Stands in front of the runtime's `throw`, since the stack is gone by the time an exception is caught.
void on_throw(void* exception, void* type, void (*destroy)(void*)) __asm__("__cxa_throw");
void on_throw(void* exception, void* type, void (*destroy)(void*)) {
    // Unwinding takes time, and correct code may throw in its inner loop.
    constexpr int THROW_FRAME_COUNT = 16;
    static const auto real = reinterpret_cast<decltype(&on_throw)>(dlsym(RTLD_NEXT, "__cxa_throw"));
    last_throw.count = backtrace(last_throw.frames, THROW_FRAME_COUNT);
    real(exception, type, destroy);
}
#endif

}  // namespace pathgrader

int main(int /*count*/, char** arguments) {
    using namespace pathgrader;
    const char* stack = std::getenv("GRADER_STACK_BYTES");
    if (!stack) return 1;
    library_path = arguments[1];
    stack_bytes = std::strtoull(stack, nullptr, 10);
    mask_stack_signal(SIG_BLOCK);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_bytes);
    pthread_t worker;
    return pthread_create(&worker, &attributes, serve, nullptr) || pthread_join(worker, nullptr);
}
