#pragma once

#include "authority/team.h"

namespace cloister::authority {

// One holder's sealed keys, which lie in runs on pages. Each run names the page of the one before.
struct KeyChain {
  keys::PublicKeys recipient;
  std::optional<Id> newest_page;
};

// Stores sealed keys. Holders share pages, so that a new epoch is a few files and not one for each.
class KeyPages {
 public:
  explicit KeyPages(const Team& team) : team_(team) {}

  // Add one chain's keys together. The chain must stay in place until the last flush, which completes it.
  void add(KeyChain& chain, Bytes key);

  void flush();

 private:
  struct Run {
    KeyChain* chain;
    std::vector<Bytes> keys;
  };

  const Team& team_;
  std::vector<Run> runs_;
  size_t size_ = 0;
};

}  // namespace cloister::authority
