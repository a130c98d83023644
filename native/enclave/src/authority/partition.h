#pragma once

#include "authority/epoch.h"

namespace cloister::authority {

// A manifest's line for one partition.
struct Slot {
  uint64_t start;
  uint16_t members;
  Id partition;
  Team::SlotNonce nonce;
  keys::Wrapped group_key;
};

// Stores a partition under a fresh k and a fresh key, which only these members can reach. That is
// why a removed member's keys open no slot that is left: their own partition was written anew.
Slot write_partition(const Team& team, const Id& group, const Epoch& epoch, const Identities& members);

Identities read_partition(const Team& team, const Slot& slot);

// Gives a slot the key of another epoch. Its partition is not read.
void wrap_group_key(const Team& team, const Id& group, const Epoch& epoch, Slot& slot);

std::vector<Slot> read_manifest(const Team& team, const Id& id);
Id write_manifest(const Team& team, const std::vector<Slot>& slots);

}  // namespace cloister::authority
