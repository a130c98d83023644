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
  SecretWriter out;
  out.reserve(size).raw(as_bytes(kPrefix)).raw(as_bytes(label)).u8(0);
  for (ByteView part : parts) out.bytes(part);
  return out.take();
}

}  // namespace cloister
