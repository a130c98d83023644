#pragma once

#include "authority/group.h"
#include "authority/membership.h"
#include "records/trie.h"

namespace cloister::authority {

// The groups' tree, and what each change does to a group. Approvals are the caller's duty.
class Groups {
 public:
  Groups(const Team& team, std::optional<Id> root, Epochs& epochs)
      : team_(team), tree_(team.platform(), root), epochs_(epochs) {}

  void create(const Id& id, ByteView name, Roster people);
  void add(const Id& id, const Id& epoch, Roster people);
  // They need not be members: a removal also withdraws an addition that is yet to be made again.
  void remove(const Id& id, Roster people);
  void rotate(const Id& id);
  void repartition(const Id& id, uint32_t fixed_size);
  void erase(const Id& id);

  // Replaces or removes these people in every group that has any of them, and starts an epoch there.
  void edit_everywhere(Edit edit, const Identities& people);

  std::optional<Id> commit() { return tree_.commit(); }

 private:
  Group find_live(const Id& id);
  Epoch current_epoch(const Group& group) const;
  Epoch next_epoch(const Group& group);
  void update(Group group, const Epoch& epoch, Edit edit, Roster people);

  const Team& team_;
  records::Trie tree_;
  Epochs& epochs_;
};

}  // namespace cloister::authority
