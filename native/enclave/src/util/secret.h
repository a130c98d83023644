#pragma once

#include <memory>

#include "util/bytes.h"

namespace cloister {

// Zeroes memory in a way that the compiler cannot drop.
void wipe(void* memory, size_t size);

// Takes a time that depends on the sizes alone.
bool equal_in_constant_time(ByteView a, ByteView b);

// N secret bytes, zero at first. Every copy wipes itself.
template <size_t N>
class Secret {
 public:
  Secret() = default;
  // Refuses, as malformed, any size but N.
  explicit Secret(ByteView bytes) { copy_exactly(bytes, bytes_); }
  Secret(const Secret&) = default;
  Secret& operator=(const Secret&) = default;
  ~Secret() { wipe(bytes_.data(), N); }

  uint8_t* data() { return bytes_.data(); }
  const uint8_t* data() const { return bytes_.data(); }
  static constexpr size_t size() { return N; }

 private:
  ByteArray<N> bytes_{};
};

using SecretKey = Secret<32>;

// Wipes what it frees, so a container leaves nothing behind when it grows or ends.
template <typename T>
struct WipingAllocator {
  using value_type = T;

  WipingAllocator() = default;
  template <typename U>
  WipingAllocator(const WipingAllocator<U>&) {}

  T* allocate(size_t count) { return std::allocator<T>().allocate(count); }
  void deallocate(T* memory, size_t count) {
    wipe(memory, count * sizeof(T));
    std::allocator<T>().deallocate(memory, count);
  }

  friend bool operator==(WipingAllocator, WipingAllocator) { return true; }
  friend bool operator!=(WipingAllocator, WipingAllocator) { return false; }
};

using SecretBytes = std::vector<uint8_t, WipingAllocator<uint8_t>>;

}  // namespace cloister
