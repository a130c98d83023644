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
  // Not through a Writer, which grows at each step: a large group makes millions of these.
  SecretBytes encoded(size);
  MutableByteView rest = encoded;
  auto append = [&](ByteView bytes) {
    copy_exactly(bytes, rest.first(bytes.size()));
    rest = rest.from(bytes.size());
  };
  append(as_bytes(kPrefix));
  append(as_bytes(label));
  append(ByteArray<1>{});
  for (ByteView part : parts) {
    require(part.size() <= UINT32_MAX, Status::kMalformed);
    append(big_endian(static_cast<uint32_t>(part.size())));
    append(part);
  }
  return encoded;
}

}  // namespace cloister
