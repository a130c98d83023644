#pragma once

#include <map>
#include <mutex>

#include "enclave.h"

namespace cloister {

// The open enclaves, by numbers that are never reused, so Java holds no pointer. One that is
// removed while in use ends when its last call returns.
class Registry {
 public:
  int64_t add(std::shared_ptr<Enclave> enclave) {
    std::lock_guard lock(mutex_);
    enclaves_.emplace(++last_, std::move(enclave));
    return last_;
  }

  // Null if there is none.
  std::shared_ptr<Enclave> find(int64_t number) {
    std::lock_guard lock(mutex_);
    auto found = enclaves_.find(number);
    return found == enclaves_.end() ? nullptr : found->second;
  }

  void remove(int64_t number) {
    // Outlives the lock, since destroying an enclave is slow.
    std::shared_ptr<Enclave> removed = find(number);
    std::lock_guard lock(mutex_);
    enclaves_.erase(number);
  }

 private:
  std::mutex mutex_;
  std::map<int64_t, std::shared_ptr<Enclave>> enclaves_;
  int64_t last_ = 0;
};

}  // namespace cloister
