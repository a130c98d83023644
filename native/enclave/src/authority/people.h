#pragma once

#include "authority/team.h"
#include "records/trie.h"

namespace cloister::authority {

// The people's tree: each person's generation and devices.
class People {
 public:
  static constexpr size_t kMaxDevices = 64;
  // Changed people stay in memory until their entry is complete.
  static constexpr size_t kMaxRenewalsPerEntry = 20'000;

  People(const Team& team, std::optional<Id> root) : team_(team), tree_(team.platform(), root) {}

  // Refuses an identity whose generation is not the person's current one.
  void check_current(const Identity& identity);

  // The same address under its current generation.
  Identity current(const Identity& identity);

  // Delivers the user key of a current identity to a new device.
  void enrol(const Identity& identity, const keys::PublicKeys& device);

  // Voids the person's devices, and returns their identity under a new generation.
  Identity renew(const Identity& identity);

  std::optional<Id> commit() { return tree_.commit(); }

 private:
  const Team& team_;
  records::Trie tree_;
  size_t renewals_ = 0;
};

}  // namespace cloister::authority
