#pragma once

#include "authority/team.h"

namespace cloister::authority {

// A manifest and a partition of each parent are in memory at once.
constexpr size_t kMaxParents = 8;

// The roots of a team's two trees. An empty tree has none.
struct State {
  std::optional<Id> groups;
  std::optional<Id> people;
};

// The state that keeps only the members and devices that every parent has (R11), for an entry of
// this height. What the parents agree on is neither read nor written.
//
// The host picks the parents, and may pick old ones, or ones that it made in secret. That gains it
// nothing, and so a merge needs no approval: whoever gets a new key is in that group in every
// parent, and under a generation that none of them has voided.
State merge(const Team& team, const std::vector<State>& parents, uint64_t height);

}  // namespace cloister::authority
