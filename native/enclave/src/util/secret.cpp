#include "util/secret.h"

#include <sodium/utils.h>

namespace cloister {

void wipe(void* memory, size_t size) {
  if (size > 0) sodium_memzero(memory, size);
}

bool equal_in_constant_time(ByteView a, ByteView b) {
  return a.size() == b.size() && (a.empty() || sodium_memcmp(a.data(), b.data(), a.size()) == 0);
}

}  // namespace cloister
