#pragma once

#include <cstdint>

namespace cloister {

// The most that this library's heap has grown on the calling thread since the last call. For the
// software engine, that is what an enclave's heap would have had to hold.
int64_t take_heap_peak();

}  // namespace cloister
