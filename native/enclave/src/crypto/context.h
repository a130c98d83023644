#pragma once

#include <initializer_list>

#include "util/writer.h"

namespace cloister {

// What a derivation, wrap or hash is for: a label of its own and the values that it binds. The
// encoding is injective. A part may be a key, so the result wipes itself.
inline SecretBytes context(std::string_view label, std::initializer_list<ByteView> parts = {}) {
  constexpr std::string_view kPrefix = "cloister/1/";
  size_t size = kPrefix.size() + label.size() + 1;
  for (ByteView part : parts) size += sizeof(uint32_t) + part.size();
  // Sized once: a large group makes millions of these.
  SecretBytes out(size);
  uint8_t* next = out.data();
  auto append = [&](ByteView bytes) { next = std::copy(bytes.begin(), bytes.end(), next); };
  append(as_bytes(kPrefix));
  append(as_bytes(label));
  *next++ = 0;
  for (ByteView part : parts) {
    require(part.size() <= UINT32_MAX, Status::kMalformed);
    append(big_endian(static_cast<uint32_t>(part.size())));
    append(part);
  }
  return out;
}

}  // namespace cloister
