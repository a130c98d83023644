#pragma once

#include "util/bytes.h"
#include "util/secret.h"

namespace cloister {

// Writes the fields that Reader reads. It converts to a view of what it holds so far.
template <typename Buffer>
class BasicWriter {
 public:
  BasicWriter& u8(uint8_t value) { return raw(big_endian(value)); }
  BasicWriter& u16(uint16_t value) { return raw(big_endian(value)); }
  BasicWriter& u32(uint32_t value) { return raw(big_endian(value)); }
  BasicWriter& u64(uint64_t value) { return raw(big_endian(value)); }

  BasicWriter& raw(ByteView bytes) {
    size_t start = buffer_.size();
    buffer_.resize(start + bytes.size());
    std::copy(bytes.begin(), bytes.end(), buffer_.data() + start);
    return *this;
  }

  // A u32 length, then the bytes.
  BasicWriter& bytes(ByteView bytes) {
    require(bytes.size() <= UINT32_MAX, Status::kMalformed);
    return u32(static_cast<uint32_t>(bytes.size())).raw(bytes);
  }

  const uint8_t* data() const { return buffer_.data(); }
  size_t size() const { return buffer_.size(); }

  // Leaves the writer empty.
  Buffer take() { return std::exchange(buffer_, {}); }

 private:
  Buffer buffer_;
};

using Writer = BasicWriter<Bytes>;
using SecretWriter = BasicWriter<SecretBytes>;

}  // namespace cloister
