#pragma once

#include "boundary/key_table.h"
#include "platform/platform.h"
#include "util/reader.h"

namespace cloister {

// One general call: its arguments, in order, and its reply. An operation reads every argument and
// calls end_of_arguments() before it changes anything.
class Call {
 public:
  Call(Platform& platform, KeyTable& keys, ByteView arguments, MutableByteView reply)
      : platform_(platform), keys_(keys), arguments_(arguments), reply_(reply) {}

  Platform& platform() { return platform_; }
  KeyTable& keys() { return keys_; }

  ByteView bytes() { return arguments_.bytes(); }

  template <size_t N>
  ByteArray<N> array() {
    return to_array<N>(bytes());
  }

  uint8_t u8() { return array<1>()[0]; }
  uint64_t u64() { return Reader(array<8>()).u64(); }

  // The key behind a handle.
  SecretKey key() { return keys_.get(u64()); }

  void end_of_arguments() const { arguments_.finish(); }

  void reply(ByteView value) {
    copy_exactly(big_endian<uint32_t>(value.size()), claim(sizeof(uint32_t)));
    copy_exactly(value, claim(value.size()));
  }

  // Replying allocates nothing, so no failure can strand the key in the table.
  void reply_with_handle(const SecretKey& key) { reply(big_endian(keys_.add(key))); }

  size_t reply_size() const { return reply_size_; }

 private:
  MutableByteView claim(size_t size) {
    MutableByteView room = reply_.slice(reply_size_, size);
    reply_size_ += size;
    return room;
  }

  Platform& platform_;
  KeyTable& keys_;
  Reader arguments_;
  MutableByteView reply_;
  size_t reply_size_ = 0;
};

}  // namespace cloister
