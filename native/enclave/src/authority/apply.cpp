#include "authority/apply.h"

#include "authority/approvals.h"
#include "authority/grants.h"
#include "authority/groups.h"
#include "authority/merge.h"
#include "authority/rescue.h"

namespace cloister::authority {
namespace {

// What a new entry builds on: its own lineage, and the state after each parent.
struct Base {
  records::Lineage lineage;
  std::vector<State> states;
};

std::vector<Id> read_parent_ids(ByteView list) {
  require(list.size() <= kMaxParents * sizeof(Id), Status::kTooManyParents);
  std::vector<Id> ids;
  for (Reader in(list); in.remaining() > 0;) ids.push_back(in.array<sizeof(Id)>());
  std::sort(ids.begin(), ids.end());
  require(std::adjacent_find(ids.begin(), ids.end()) == ids.end(), Status::kMalformed);
  return ids;
}

Base load_base(const Team& team, const std::vector<Id>& parents) {
  Base base{{0, parents}, {}};
  for (const Id& id : parents) {
    Entry parent = load_entry(team, id);
    base.lineage.height = std::max(base.lineage.height, parent.lineage.height + 1);
    base.states.push_back(parent.state);
  }
  return base;
}

State join(const Team& team, Epochs& epochs, const Base& base, ByteView lost) {
  if (lost.empty()) return base.states.empty() ? State() : merge(team, epochs, base.states);
  const std::vector<Id>& parents = base.lineage.parents;
  require(parents.size() == 2 && (equal(lost, parents[0]) || equal(lost, parents[1])), Status::kMalformed);
  size_t kept = equal(lost, parents[0]) ? 1 : 0;
  return rescue(team, epochs, base.states[kept], base.states[1 - kept].grants,
                trace(team, parents[kept], parents[1 - kept]));
}

// A reset replaces them wherever they are, and an expulsion removes them.
void renew(Roster roster, Edit edit, Groups& groups, People& people, Grants& grants) {
  Identities renewed;
  while (!roster.done()) renewed.push_back(people.renew(roster.take()));
  groups.edit_everywhere(edit, renewed);
  edit == Edit::kReplace ? grants.reset(renewed) : grants.expel(renewed);
}

void carry_out(const Team& team, const Change& change, Groups& groups, People& people, Grants& grants) {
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
    case Operation::kReset: return renew(roster(), Edit::kReplace, groups, people, grants);
    case Operation::kExpel: return renew(roster(), Edit::kRemove, groups, people, grants);
    case Operation::kReplicate: return;  // Only logged: the new enclave asks to see this entry.
    case Operation::kGrant: return grants.grant(roster().take(), change.attribute_epoch, change.holding);
    case Operation::kUngrant: return grants.ungrant(roster().take(), change.holding);
    case Operation::kRotateAttributes: return grants.rotate(change.register_heads);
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
  Epochs epochs(team, base.lineage.height);
  State before = join(team, epochs, base, proposal.lost);
  Groups groups(team, before.groups, epochs);
  People people(team, before.people);
  Grants grants(team, base.lineage.height, before.grants);
  for (ByteView change : changes) carry_out(team, read_change(change), groups, people, grants);

  RecordWriter entry(Kind::kEntry);
  entry.field(1, big_endian(proposal.time)).field(2, authority.administrator);
  if (auto root = groups.commit()) entry.field(3, *root);
  if (auto root = people.commit()) entry.field(4, *root);
  for (ByteView change : changes) entry.field(5, change);
  for (const auto& approval : approvals.used()) entry.field(6, team.store(approval.second));
  for (const Id& epoch : epochs.started()) entry.field(7, epoch);
  GrantState granted = grants.commit();
  if (granted.epoch) entry.field(8, *granted.epoch);
  if (granted.holders) entry.field(9, *granted.holders);
  return team.sign_and_store(entry, base.lineage);
}

}  // namespace cloister::authority
