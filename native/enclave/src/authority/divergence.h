#pragma once

#include <deque>
#include <map>

#include "authority/entry.h"

namespace cloister::authority {

// How two heads differ, as their history alone tells it. The state of one is *kept*, and that of
// the other is *lost*. It errs only towards taking people out.
struct Divergence {
  // In all of the lists below. They take half of the enclave's heap.
  static constexpr size_t kMaxPositions = 1'000'000;
  static constexpr size_t kMaxGroups = 5000;

  using Positions = std::deque<Position>;

  struct OfGroup {
    // Set if either branch created it.
    std::optional<Bytes> name;
    // Sorted. Those whom the kept branch added, or the lost one removed.
    Positions doubtful;

    // The last that the lost branch did of each.
    std::optional<Id> epoch;
    std::optional<uint32_t> fixed_size;
    bool deleted = false;
  };

  // Every group that a change on either branch names, or in which the lost one started an epoch.
  std::map<Id, OfGroup> groups;
  // Those whom the lost branch reset or expelled.
  std::map<Position, Identity> voided;
  // Sorted.
  Positions expelled;
  // Those whom either branch granted anything, or the lost one ungranted.
  Positions regranted;
};

// Walks down from both heads to the first entry that every path from either passes through, or to
// the bottom. It reads entries, rosters and epochs, and no state.
Divergence trace(const Team& team, const Id& kept, const Id& lost);

}  // namespace cloister::authority
