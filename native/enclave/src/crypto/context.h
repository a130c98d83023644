#pragma once

#include <initializer_list>

#include "util/writer.h"

namespace cloister {

// What a derivation, wrap or hash is for: a label of its own and the values that it binds. The
// encoding is injective. A part may be a key, so the result wipes itself.
inline SecretBytes context(std::string_view label, std::initializer_list<ByteView> parts = {}) {
  SecretWriter out;
  out.raw(as_bytes("cloister/1/")).raw(as_bytes(label)).u8(0);
  for (ByteView part : parts) out.bytes(part);
  return out.take();
}

}  // namespace cloister
