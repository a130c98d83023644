// The glibc functions that the distribution's libsodium calls and the SDK's C library lacks. Those
// that it names but never reaches from our calls are bound to abort() in cmake/Enclave.cmake.
#include <stdlib.h>
#include <string.h>

extern "C" {

void __explicit_bzero_chk(void* memory, size_t size, size_t room) {
  if (size > room) abort();
  memset(memory, 0, size);
  __asm__ volatile("" : : "r"(memory) : "memory");
}
}
