#pragma once

#include <set>

#include "authority/divergence.h"
#include "authority/holder.h"
#include "authority/people.h"

namespace cloister::authority {

// What one log entry does to a team's grants. Approvals are the caller's duty.
//
// After it, every holder has a key for their present terms in every epoch so far. If anyone lost
// anything, the entry starts an epoch. An entry that concerns no holder reads and writes nothing here.
class Grants {
 public:
  // An epoch costs a key for each holder, and a grant one for each epoch. Only grants are refused for these.
  static constexpr size_t kMaxHolders = 2000;
  static constexpr size_t kMaxEpochs = 4096;

  // `height` is that of the entry.
  Grants(const Team& team, uint64_t height, const GrantState& before);

  // Replaces what a current identity holds. `epoch` is the one that the auditor approved it for.
  void grant(const Identity& identity, const std::optional<Id>& epoch, const Holding& holding);

  // Takes away all but `kept`. They need hold nothing: the new epoch also voids approvals that wait.
  void ungrant(const Identity& identity, const Holding& kept);

  // The new epoch repeats these ids, so that no monitor is shown it without the withdrawals that it was started for.
  void rotate(const std::vector<Id>& register_heads);

  // Both take the identities that replace the voided ones.
  void reset(const Identities& people);
  void expel(const Identities& people);

  // Keeps only what another parent of a merge has too (R11), and ends its epoch as well.
  void meet(const GrantState& other);

  // The same without that parent's holders: whoever may hold less there loses everything.
  void meet_lost(const GrantState& lost, const Divergence& divergence);

  // After either, moves the holders to the generations that the merge has left them.
  void follow(People& people);

  GrantState commit();

 private:
  Holders& holders();
  bool is_current(const std::optional<Id>& approved_epoch);
  void narrow(const Position& position, const Holding& kept);
  void end_epoch_of(const GrantState& other);

  const Team& team_;
  GrantState before_;
  AttributeEpochs epochs_;
  // That of the next epoch, if one starts.
  records::Lineage lineage_;
  std::vector<Id> register_heads_;
  bool ends_epoch_ = false;
  std::optional<Holders> holders_;
  std::set<Position> ungranted_;
};

}  // namespace cloister::authority
