// The linker's --wrap routes this library's own `new` and `delete` through here, and nobody else's.
#include "heap_meter.h"

#include <malloc.h>

#include <algorithm>
#include <utility>

namespace {

thread_local struct {
  int64_t held;
  int64_t peak;
} meter;

}  // namespace

void* real_new(size_t size) asm("__real__Znwm");
void real_delete(void* memory) noexcept asm("__real__ZdlPv");
void* metered_new(size_t size) asm("__wrap__Znwm");
void metered_delete(void* memory) noexcept asm("__wrap__ZdlPv");
void metered_delete(void* memory, size_t size) noexcept asm("__wrap__ZdlPvm");

void* metered_new(size_t size) {
  void* memory = real_new(size);
  meter.held += malloc_usable_size(memory);
  meter.peak = std::max(meter.peak, meter.held);
  return memory;
}

void metered_delete(void* memory) noexcept {
  meter.held -= malloc_usable_size(memory);
  real_delete(memory);
}

void metered_delete(void* memory, size_t) noexcept { metered_delete(memory); }

int64_t cloister::take_heap_peak() { return std::exchange(meter, {}).peak; }
