#pragma once

#include "authority/entry.h"
#include "authority/epoch.h"

namespace cloister::authority {

// A manifest and a partition of each parent are in memory at once.
constexpr size_t kMaxParents = 8;

// The state that keeps only the members, devices and grants that every parent has (R11). What the parents
// agree on is neither read nor written.
//
// The host picks the parents, and may pick old ones, or ones that it made in secret. That gains it
// nothing, and so a merge needs no approval: whoever gets a new key is in that group, or holds
// those terms, in every parent, and under a generation that none of them has voided.
State merge(const Team& team, Epochs& epochs, const std::vector<State>& parents);

}  // namespace cloister::authority
