#pragma once

#include <atomic>
#include <map>

#include "util/secret.h"

namespace cloister {

using Handle = uint64_t;

// The keys that the host may use but not see. Handles count up from 1, so a stale one can never
// name another key. Safe to use from many threads.
class KeyTable {
 public:
  // Keeps a host that leaks handles from filling the enclave's heap.
  static constexpr size_t kCapacity = 1 << 17;

  Handle add(const SecretKey& key);

  // A copy, which stays good if another thread releases the handle.
  SecretKey get(Handle handle) const;

  void release(Handle handle);

 private:
  // A spin lock: an enclave's mutex would need ocalls of its own.
  class Lock;

  mutable std::atomic<bool> locked_{false};
  std::map<Handle, SecretKey> keys_;
  Handle last_ = 0;
};

}  // namespace cloister
