#pragma once

#include "authority/divergence.h"
#include "authority/epoch.h"

namespace cloister::authority {

// A merge of two heads that reads the state of only one, and does the other's removals, resets and
// deletions again from its history (R11).
//
// Like any merge it needs no approval, whichever head the host calls lost. Whoever gets a new key
// is in that group in the kept state, was not added since the branches parted, and so was in it
// when they did; and the lost branch has not removed them. The same holds of grants.
State rescue(const Team& team, Epochs& epochs, const State& kept, const GrantState& lost, const Divergence& divergence);

}  // namespace cloister::authority
