#pragma once

#include "authority/team.h"

namespace cloister::authority {

// The time between two removals from a group, and its key.
struct Epoch {
  Id id;
  SecretKey group_key;
};

Epoch load_epoch(const Team& team, const Id& group, const Id& id);

Id group_of_epoch(const Team& team, const Id& id);

// The epochs that one log entry starts. The entry names them, so that they can be found without its state.
class Epochs {
 public:
  // `height` is that of the entry.
  Epochs(const Team& team, uint64_t height) : team_(team), height_(height) {}

  // Draws a new key, and wraps those of the previous epochs under it, so that members can read the past (R10).
  Epoch start(const Id& group, const std::vector<Epoch>& previous);

  uint64_t height() const { return height_; }
  const std::vector<Id>& started() const { return started_; }

 private:
  const Team& team_;
  uint64_t height_;
  std::vector<Id> started_;
};

}  // namespace cloister::authority
