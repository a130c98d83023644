#pragma once

#include "authority/team.h"

namespace cloister::authority {

// A team's attribute epoch, if it has had one, and the root of its holders' tree.
struct GrantState {
  std::optional<Id> epoch;
  std::optional<Id> holders;

  bool operator==(const GrantState& other) const { return epoch == other.epoch && holders == other.holders; }
};

// The roots of a team's trees. An empty tree has none.
struct State {
  std::optional<Id> groups;
  std::optional<Id> people;
  GrantState grants = {};
};

// What a log entry tells those that follow it.
struct Entry {
  records::Lineage lineage;
  State state;
  std::vector<Bytes> changes;
  // Those that it started, in order.
  std::vector<Id> epochs;
};

// All trust in stored state starts here: every other object is reached by id from an entry's signature.
Entry load_entry(const Team& team, const Id& id);

}  // namespace cloister::authority
