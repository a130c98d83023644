#include "boundary/key_table.h"

namespace cloister {

class KeyTable::Lock {
 public:
  explicit Lock(const KeyTable& table) : locked_(table.locked_) {
    while (locked_.exchange(true, std::memory_order_acquire)) __builtin_ia32_pause();
  }
  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;
  ~Lock() { locked_.store(false, std::memory_order_release); }

 private:
  std::atomic<bool>& locked_;
};

Handle KeyTable::add(const SecretKey& key) {
  Lock lock(*this);
  require(keys_.size() < kCapacity, Status::kOutOfMemory);
  keys_.emplace(last_ + 1, key);
  return ++last_;
}

SecretKey KeyTable::get(Handle handle) const {
  Lock lock(*this);
  auto found = keys_.find(handle);
  require(found != keys_.end(), Status::kUnknownKey);
  return found->second;
}

void KeyTable::release(Handle handle) {
  Lock lock(*this);
  require(keys_.erase(handle) == 1, Status::kUnknownKey);
}

}  // namespace cloister
