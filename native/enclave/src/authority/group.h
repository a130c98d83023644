#pragma once

#include "authority/partition.h"

namespace cloister::authority {

// A value of the groups' tree.
struct Group {
  Id id{};
  Bytes name;
  Id epoch{};
  // Absent while the group is being created or emptied.
  std::optional<Id> manifest;
  uint32_t members = 0;
  uint32_t fixed_size = 0;
  bool deleted = false;

  static Group read(const Id& id, ByteView record);
  Bytes write() const;

  std::vector<Slot> slots(const Team& team) const;

  // Stores their manifest. The slots must hold this epoch's key.
  void set_slots(const Team& team, const Epoch& of, const std::vector<Slot>& slots);
};

}  // namespace cloister::authority
