#pragma once

#include "boundary/call.h"

// What the benchmarks time of attribute-based encryption: the authority's own code, on a throwaway
// master key. That key is derived from a handle under a label of its own, so it is never a team's.
namespace cloister::trials {

// The public key of the epoch that a handle stands for.
void epoch(Call& call);

// A user's key of that epoch, sealed to a recipient.
void key(Call& call);

// One pairing, the unit of cost.
void pair(Call& call);

}  // namespace cloister::trials
