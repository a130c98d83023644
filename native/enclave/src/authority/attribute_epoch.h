#pragma once

#include <map>

#include "abe/abe.h"
#include "authority/team.h"

namespace cloister::authority {

// The time between two withdrawals of attributes, and its master key.
struct AttributeEpoch {
  Id id;
  // That of the entry which started it.
  uint64_t height;
  std::vector<Id> parents;
  // Whether a team's first grant started it, so that nothing has been withdrawn yet.
  bool is_opening;
  abe::MasterSecret master;
};

AttributeEpoch load_attribute_epoch(const Team& team, const Id& id);

// A team's attribute epochs, each loaded once. Nothing leads from one's keys to another's: whoever
// has left could follow such a way forwards, and a holder could pool the terms of two epochs.
class AttributeEpochs {
 public:
  using List = std::vector<const AttributeEpoch*>;

  explicit AttributeEpochs(const Team& team) : team_(team) {}

  const AttributeEpoch& get(const Id& id);

  // Draws a master key. `lineage` has the entry's height, and the epochs that end.
  Id start(const records::Lineage& lineage, bool is_opening, const std::vector<Id>& register_heads);

  // `newest` and all before it, but for `known` and all before that; oldest first. It loads only
  // as far back as the two differ, so a removal does not depend on old records.
  const List& between(const std::optional<Id>& known, const Id& newest);

 private:
  List walk(const std::optional<Id>& known, const Id& newest);

  const Team& team_;
  std::map<Id, AttributeEpoch> loaded_;
  std::map<std::pair<std::optional<Id>, Id>, List> walked_;
};

}  // namespace cloister::authority
