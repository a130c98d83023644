#pragma once

#include "util/bytes.h"

namespace cloister {

// Reads big-endian fields from hostile input, and refuses it as malformed if it runs short.
// The views that it returns point into the input.
class Reader {
 public:
  explicit Reader(ByteView input) : rest_(input) {}

  uint8_t u8() { return integer<uint8_t>(); }
  uint16_t u16() { return integer<uint16_t>(); }
  uint32_t u32() { return integer<uint32_t>(); }
  uint64_t u64() { return integer<uint64_t>(); }

  ByteView raw(size_t size) {
    ByteView taken = rest_.first(size);
    rest_ = rest_.from(size);
    return taken;
  }

  template <size_t N>
  ByteArray<N> array() {
    return to_array<N>(raw(N));
  }

  // A u32 length, then that many bytes.
  ByteView bytes() { return raw(u32()); }

  ByteView rest() { return raw(rest_.size()); }
  size_t remaining() const { return rest_.size(); }

  // Refuses trailing bytes. Call it before acting on what was read.
  void finish() const { require(rest_.empty(), Status::kMalformed); }

 private:
  template <typename T>
  T integer() {
    uint64_t value = 0;
    for (uint8_t byte : raw(sizeof(T))) value = value << 8 | byte;
    return static_cast<T>(value);
  }

  ByteView rest_;
};

}  // namespace cloister
