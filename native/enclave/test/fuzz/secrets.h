#pragma once

#include <unordered_set>

#include "authority/team.h"

namespace cloister::fuzz {

// Keys that the host must never see, not even a quarter of one.
class Secrets {
 public:
  void add(ByteView secret);

  // The key, and what the primitives get in its place.
  void add_key(const SecretKey& key);

  // If the object starts an epoch, adds that epoch's key and returns the nonce, which is public.
  Bytes add_epoch(const authority::Team& team, ByteView object);

  // Whether `output` has part of a secret, other than one that the host wrote itself.
  bool leak_in(ByteView output, const std::vector<Bytes>& written_by_host) const;

 private:
  std::unordered_set<uint64_t> parts_;
};

}  // namespace cloister::fuzz
