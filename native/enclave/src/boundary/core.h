#pragma once

#include "boundary/key_table.h"
#include "platform/platform.h"

namespace cloister {

// The three ecalls, on any platform. All input is hostile. Nothing is thrown past them, and a
// refused call leaves the keys as they were and its output zeroed.
class Core {
 public:
  static constexpr size_t kMaxRequestSize = 8 << 20;
  // Every reply fits in this, and a call that offers less is refused before it does anything.
  static constexpr size_t kReplyCapacity = 4096;

  explicit Core(Platform& platform) : platform_(platform) {}

  Status seal_chunks(Handle key, uint64_t first, ByteView data, MutableByteView sealed) noexcept;
  Status open_chunks(Handle key, uint64_t first, ByteView sealed, MutableByteView data) noexcept;
  Status call(ByteView request, MutableByteView reply, size_t* reply_size) noexcept;

 private:
  Platform& platform_;
  KeyTable keys_;
};

}  // namespace cloister
