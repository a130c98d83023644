// The simulator installs handlers for SIGSEGV and its kin, which a JVM raises in normal work, and
// those handlers crash once any library with thread-local storage has been loaded. Putting the
// JVM's back afterwards would leave a gap in which another thread can die, so the simulator gets
// these functions in place of the C library's. It needs its handlers only to deliver faults to an
// enclave, and ours handles none.
#include <signal.h>

extern "C" {

[[gnu::visibility("default")]] int sigaction(int, const struct sigaction*, struct sigaction*) noexcept { return 0; }

[[gnu::visibility("default")]] int sigaltstack(const stack_t*, stack_t*) noexcept { return 0; }
}
