#pragma once

#include "authority/team.h"

namespace cloister::authority {

// The time between two removals from a group, and its key.
struct Epoch {
  Id id;
  SecretKey group_key;
};

Epoch load_epoch(const Team& team, const Id& group, const Id& id);

// Draws a new key, and wraps those of the previous epochs under it, so that members can read the past (R10).
Epoch start_epoch(const Team& team, const Id& group, uint64_t height, const std::vector<Epoch>& previous);

}  // namespace cloister::authority
