#include "authority/divergence.h"

#include "authority/change.h"
#include "authority/epoch.h"
#include "authority/people.h"

namespace cloister::authority {
namespace {

using Operation = Change::Operation;

// Is told of entries, each before those that it follows.
class Tracer {
 public:
  explicit Tracer(const Team& team) : team_(team) {}

  // The kept state shows this entry's removals already, but not which members it brought.
  void note_kept(const Entry& entry) {
    for (const Bytes& record : entry.changes) {
      Change change = read_change(record);
      if (change.operation == Operation::kCreate) group_of(change).name = to_bytes(change.name);
      if (change.operation == Operation::kAdd) list(change.people, group_of(change).doubtful);
      if (change.operation == Operation::kGrant) list(change.people, found_.regranted);
    }
  }

  void note_lost(const Entry& entry) {
    for (auto record = entry.changes.rbegin(); record != entry.changes.rend(); ++record)
      note_lost(read_change(*record));
    for (auto epoch = entry.epochs.rbegin(); epoch != entry.epochs.rend(); ++epoch) {
      std::optional<Id>& last = group(group_of_epoch(team_, *epoch)).epoch;
      if (!last) last = *epoch;
    }
  }

  Divergence finish() {
    std::sort(found_.expelled.begin(), found_.expelled.end());
    for (auto& [id, each] : found_.groups) std::sort(each.doubtful.begin(), each.doubtful.end());
    return std::move(found_);
  }

 private:
  void note_lost(const Change& change) {
    switch (change.operation) {
      case Operation::kCreate:
        group_of(change).name = to_bytes(change.name);
        break;
      case Operation::kAdd:  // Its people hold the group's key, and may not be let in again.
      case Operation::kRotate:
        group_of(change);
        break;
      case Operation::kRemove:
        list(change.people, group_of(change).doubtful);
        break;
      case Operation::kRepartition:
        if (!group_of(change).fixed_size) group_of(change).fixed_size = change.partition_size;
        break;
      case Operation::kDelete:
        group_of(change).deleted = true;
        break;
      case Operation::kExpel:
        list(change.people, found_.expelled);
        [[fallthrough]];
      case Operation::kReset:
        for_each(change.people, [&](const Identity& person) {
          found_.voided.emplace(person.position, person);
          require(found_.voided.size() <= People::kMaxRenewalsPerEntry, Status::kBranchesTooLarge);
        });
        break;
      case Operation::kGrant:
      case Operation::kUngrant:
        list(change.people, found_.regranted);
        break;
      case Operation::kRotateAttributes:
      case Operation::kEnrol:
      case Operation::kReplicate:
        break;
    }
  }

  Divergence::OfGroup& group_of(const Change& change) { return group(change.group); }

  Divergence::OfGroup& group(const Id& id) {
    Divergence::OfGroup& found = found_.groups[id];
    require(found_.groups.size() <= Divergence::kMaxGroups, Status::kBranchesTooLarge);
    return found;
  }

  void list(const Named& people, Divergence::Positions& positions) {
    listed_ += people.count;
    require(listed_ <= Divergence::kMaxPositions, Status::kBranchesTooLarge);
    for_each(people, [&](const Identity& person) { positions.push_back(person.position); });
  }

  // They were checked when the change was applied.
  template <typename Visitor>
  void for_each(const Named& people, Visitor visit) const {
    auto visit_page = [&](ByteView page) {
      for (const Identity& person : read_identities(team_.id(), page)) visit(person);
    };
    visit_page(people.listed);
    for (const Id& roster : people.rosters) visit_page(records::read_sole_field(team_.load(roster), Kind::kRoster));
  }

  const Team& team_;
  Divergence found_;
  size_t listed_ = 0;
};

}  // namespace

Divergence trace(const Team& team, const Id& kept, const Id& lost) {
  struct Reached {
    Entry entry;
    bool by_kept = false;
  };
  // By height, so that an entry's turn comes after that of all which follow it.
  std::map<std::pair<uint64_t, Id>, Reached> frontier;
  auto reach = [&](const Id& id, bool by_kept) {
    Entry entry = load_entry(team, id);
    Reached& reached = frontier[{entry.lineage.height, id}];
    reached = {std::move(entry), reached.by_kept || by_kept};
  };
  reach(kept, true);
  reach(lost, false);

  // A host can have any number of first entries signed, so the last of them is no common ancestor.
  auto is_at_base = [&] { return frontier.size() == 1 && frontier.begin()->second.entry.lineage.height > 0; };
  Tracer tracer(team);
  while (!frontier.empty() && !is_at_base()) {
    auto highest = std::prev(frontier.end());
    Reached next = std::move(highest->second);
    frontier.erase(highest);
    next.by_kept ? tracer.note_kept(next.entry) : tracer.note_lost(next.entry);
    for (const Id& parent : next.entry.lineage.parents) reach(parent, next.by_kept);
  }
  return tracer.finish();
}

}  // namespace cloister::authority
