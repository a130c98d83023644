#pragma once

#include "authority/partition.h"
#include "authority/roster.h"

namespace cloister::authority {

enum class Edit {
  kAdd,
  kRemove,   // Passes over those who are not members.
  kReplace,  // Gives members the roster's generations.
  kRecut,    // Writes every partition anew. The roster is empty.
};

// What a group's slots are to become.
struct Revision {
  Id group;
  Epoch epoch;
  bool epoch_is_new;
  size_t target_size;
};

// Applies an edit to the people of a roster, in one pass over the slots. Only the partitions that
// hold those people, and a neighbour of any that becomes sparse, are read and written. At most a
// few partitions are in memory at a time.
std::vector<Slot> revise(const Team& team, const Revision& revision, const std::vector<Slot>& slots, Edit edit,
                         Roster& roster);

// Decides who stays in a group. It is asked in ascending order of position.
struct Sieve {
  // Whether all of a slot's members stay as they are, so that its partition need not be read.
  std::function<bool(const Slot&)> passes;
  // The identity under which a member stays, if they do.
  std::function<std::optional<Identity>(Identity)> sift;
};

// As revise, with a sieve in place of a roster.
std::vector<Slot> sift(const Team& team, const Revision& revision, const std::vector<Slot>& slots, const Sieve& sieve);

// Those of `people`, in order, whose position is a member's.
Identities members_among(const Team& team, const std::vector<Slot>& slots, const Identities& people);

}  // namespace cloister::authority
