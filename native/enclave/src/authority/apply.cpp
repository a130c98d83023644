#include "authority/apply.h"

#include "authority/approvals.h"
#include "authority/groups.h"
#include "authority/refusing.h"

namespace cloister::authority {
namespace {

// What a new entry builds on: its own lineage, and the roots of the state before it.
struct Base {
  records::Lineage lineage;
  std::optional<Id> groups;
  std::optional<Id> people;
};

Base read_parent(const Team& team, const Id& id, ByteView record) {
  auto [lineage, fields] = team.verify(record, Kind::kEntry);
  Base base{{lineage.height + 1, {id}}, {}, {}};
  fields.u64(1);
  fields.one(2);
  if (fields.next_is(3)) base.groups = fields.id(3);
  if (fields.next_is(4)) base.people = fields.id(4);
  fields.all(5);
  fields.all(6);
  fields.finish();
  return base;
}

// All trust in stored state starts here: every other object is reached by id from this signature.
Base load_base(const Team& team, ByteView parents) {
  if (parents.empty()) return {};
  require(parents.size() % sizeof(Id) == 0, Status::kMalformed);
  require(parents.size() == sizeof(Id), Status::kSeveralParents);
  Id id = to_array<sizeof(Id)>(parents);
  Bytes record = team.load(id);
  return refusing_as(Status::kForeignParent, [&] { return read_parent(team, id, record); });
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
  require(proposal.parents.empty() || !proposal.changes.empty(), Status::kNoChange);
  std::vector<ByteView> changes = records::split(proposal.changes);
  // The writer has the last word, but this spares the work for nearly all that it would refuse.
  require(proposal.changes.size() + changes.size() * records::kFieldOverhead <= kMaxObjectSize, Status::kTooLarge);

  // Nothing is derived or stored for a proposal of which any part lacks its approval.
  Approvals approvals(authority, proposal.approvals);
  for (ByteView change : changes) {
    bool needed = read_change(change).needs_approval(authority.two_person);
    require(approvals.use(change) || !needed, Status::kNotApproved);
  }

  Base base = load_base(team, proposal.parents);
  Groups groups(team, base.groups, base.lineage.height);
  People people(team, base.people);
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
