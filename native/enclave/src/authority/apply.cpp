#include "authority/apply.h"

#include "authority/approvals.h"
#include "authority/groups.h"
#include "authority/merge.h"
#include "authority/refusing.h"

namespace cloister::authority {
namespace {

// What a new entry builds on: its own lineage, and the state before it.
struct Base {
  records::Lineage lineage;
  State state;
};

struct Parent {
  uint64_t height;
  State state;
};

Parent read_parent(const Team& team, ByteView record) {
  auto [lineage, fields] = team.verify(record, Kind::kEntry);
  Parent parent{lineage.height, {}};
  fields.u64(1);
  fields.one(2);
  if (fields.next_is(3)) parent.state.groups = fields.id(3);
  if (fields.next_is(4)) parent.state.people = fields.id(4);
  fields.all(5);
  fields.all(6);
  fields.finish();
  return parent;
}

std::vector<Id> read_parent_ids(ByteView list) {
  require(list.size() <= kMaxParents * sizeof(Id), Status::kTooManyParents);
  std::vector<Id> ids;
  for (Reader in(list); in.remaining() > 0;) ids.push_back(in.array<sizeof(Id)>());
  std::sort(ids.begin(), ids.end());
  require(std::adjacent_find(ids.begin(), ids.end()) == ids.end(), Status::kMalformed);
  return ids;
}

// All trust in stored state starts here: every other object is reached by id from these signatures.
Base load_base(const Team& team, const std::vector<Id>& parents) {
  if (parents.empty()) return {};
  uint64_t height = 0;
  std::vector<State> states;
  for (const Id& id : parents) {
    Bytes record = team.load(id);
    Parent parent = refusing_as(Status::kForeignParent, [&] { return read_parent(team, record); });
    height = std::max(height, parent.height + 1);
    states.push_back(parent.state);
  }
  return {{height, parents}, merge(team, states, height)};
}

Identities renew_all(People& people, Roster roster) {
  Identities renewed;
  while (!roster.done()) renewed.push_back(people.renew(roster.take()));
  return renewed;
}

void carry_out(const Team& team, const Change& change, Groups& groups, People& people) {
  using Operation = Change::Operation;
  auto roster = [&] { return Roster(team, people, change.people); };
  switch (change.operation) {
    // clang-format off
    case Operation::kCreate: return groups.create(change.group, change.name, roster());
    case Operation::kAdd: return groups.add(change.group, change.epoch, roster());
    case Operation::kRemove: return groups.remove(change.group, roster());
    case Operation::kRotate: return groups.rotate(change.group);
    case Operation::kRepartition: return groups.repartition(change.group, change.partition_size);
    case Operation::kDelete: return groups.erase(change.group);
    case Operation::kEnrol: return people.enrol(roster().take(), change.device);
    case Operation::kReset: return groups.edit_everywhere(Edit::kReplace, renew_all(people, roster()));
    case Operation::kExpel: return groups.edit_everywhere(Edit::kRemove, renew_all(people, roster()));
    case Operation::kReplicate: return;  // Only logged: the new enclave asks to see this entry.
      // clang-format on
  }
}

}  // namespace

Id apply(Platform& platform, const SecretKey& pass_key, ByteView sealed_authority, const Proposal& proposal) {
  Authority authority = unseal(platform, pass_key, sealed_authority);
  Team team(platform, authority.team, authority.root);
  std::vector<Id> parents = read_parent_ids(proposal.parents);
  require(parents.size() != 1 || !proposal.changes.empty(), Status::kNoChange);
  require(parents.size() <= 1 || proposal.changes.empty(), Status::kMalformed);
  std::vector<ByteView> changes = records::split(proposal.changes);
  // The writer has the last word, but this spares the work for nearly all that it would refuse.
  require(proposal.changes.size() + changes.size() * records::kFieldOverhead <= kMaxObjectSize, Status::kTooLarge);

  // Nothing is derived or stored for a proposal of which any part lacks its approval.
  Approvals approvals(authority, proposal.approvals);
  for (ByteView change : changes) {
    bool needed = read_change(change).needs_approval(authority.two_person);
    require(approvals.use(change) || !needed, Status::kNotApproved);
  }

  Base base = load_base(team, parents);
  Groups groups(team, base.state.groups, base.lineage.height);
  People people(team, base.state.people);
  for (ByteView change : changes) carry_out(team, read_change(change), groups, people);

  RecordWriter entry(Kind::kEntry);
  entry.field(1, big_endian(proposal.time)).field(2, authority.administrator);
  if (auto root = groups.commit()) entry.field(3, *root);
  if (auto root = people.commit()) entry.field(4, *root);
  for (ByteView change : changes) entry.field(5, change);
  for (const auto& approval : approvals.used()) entry.field(6, team.store(approval.second));
  return team.sign_and_store(entry, base.lineage);
}

}  // namespace cloister::authority
