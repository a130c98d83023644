#include "authority/forked.h"

namespace cloister::authority::test {
namespace {

// A two-person team, whose host merges with no approval and calls lost whatever it likes.
class Rescue : public Forked {
 protected:
  Bytes propose(const Bytes& parents, const Bytes& lost, const Bytes& changes = {}) {
    platform.loaded.clear();
    platform.stored.clear();
    Proposal proposal{kTime, parents, changes, {}, lost};
    return head = to_bytes(authority::apply(platform, pass_key, founding.sealed_authority, proposal));
  }

  Bytes rescue(const Bytes& kept, const Bytes& lost) { return propose(join({kept, lost}), lost); }

  // The group's present epoch, and all whose keys that one's leads to.
  std::set<Id> epochs(const Id& id = kGroup) {
    Observer observer(*this);
    std::set<Id> found;
    for (std::vector<Id> next{observer.group(id).epoch}; !next.empty();) {
      Id epoch = next.back();
      next.pop_back();
      if (!found.insert(epoch).second) continue;
      for (const Id& parent : observer.epoch(epoch).lineage.parents) next.push_back(parent);
    }
    return found;
  }

  void delete_all_state() {
    for (auto object = platform.objects.begin(); object != platform.objects.end();) {
      Kind kind = records::kind_of(object->second);
      bool is_state = kind == Kind::kLeaf || kind == Kind::kManifest || kind == Kind::kPartition;
      object = is_state ? platform.objects.erase(object) : std::next(object);
    }
  }
};

TEST_F(Rescue, NeedsNoneOfTheLostStateAndWrapsItsKeys) {
  SecretBytes alice = Observer(*this).user_key(kAlice, secret(1)), bob = Observer(*this).user_key(kBob, secret(2));
  auto before = platform.objects;
  apply({rotate(kGroup)});
  Bytes lost = branch(remove(kGroup, {kBob}));
  Id lost_epoch = group_at(lost).epoch;
  delete_all_state();
  platform.objects.merge(before);
  Bytes kept = branch(rotate(kGroup));

  EXPECT_REFUSED(propose(join({kept, lost}), {}), Status::kMissingObject);
  rescue(kept, lost);
  EXPECT_EQ(members(), Addresses{kAlice});
  Observer observer(*this);
  Id epoch = observer.group(kGroup).epoch;
  EXPECT_EQ(observer.epochs, std::vector<Id>{epoch});
  EXPECT_EQ(observer.epoch(epoch).lineage.parents, (std::vector<Id>{group_at(kept).epoch, lost_epoch}));
  EXPECT_GE(observer.history(kGroup, epoch, key_for(kAlice, identity(kAlice), alice)).size(), 3u);
  EXPECT_REFUSED(key_for(kBob, identity(kBob), bob), Status::kNotAuthentic);
}

TEST_F(Rescue, ALostResetOrExpulsionVoidsDevicesOfEitherBranch) {
  SecretBytes alice = Observer(*this).user_key(kAlice, secret(1));
  apply({reset({kAlice})});
  Bytes lost = branch(expel({kBob}));
  Bytes enrolment = enrol(kAlice, device(3));
  rescue(branch(enrolment), lost);
  EXPECT_EQ(members(), Addresses{kAlice});
  EXPECT_TRUE(Observer(*this).person(kAlice).deliveries.empty());
  EXPECT_TRUE(Observer(*this).person(kBob).deliveries.empty());
  EXPECT_REFUSED(key_for(kAlice, identity(kAlice), alice), Status::kNotAuthentic);
  EXPECT_REFUSED(apply_approved({enrolment}), Status::kStaleGeneration);
}

TEST_F(Rescue, AResetThatTheKeptBranchHasIsNotMadeAgain) {
  apply({reset({kAlice})});
  Bytes shared = head, lost = propose(join({shared, base}), {});
  head = shared;
  rescue(branch(enrol(kAlice, device(3))), lost);
  EXPECT_EQ(Observer(*this).person(kAlice).deliveries.size(), 1u);
}

TEST_F(Rescue, GroupsKeepTheirDeletionsNamesSizesAndKeys) {
  apply({repartition(kGroup, 30), repartition(kGroup, 9)});
  apply_approved({create(kOther, "New", {kAlice})});
  Bytes lost = branch(erase(kGroup));
  rescue(branch(add(kGroup, {kCarol})), lost);
  EXPECT_TRUE(group_at(head).deleted);
  EXPECT_EQ(group_at(head).fixed_size, 9u);
  EXPECT_EQ(members(), Addresses{});
  EXPECT_EQ(group_at(head, kOther).name, "New");
  EXPECT_EQ(members(kOther), Addresses{});
  EXPECT_EQ(epochs(kOther).count(group_at(lost, kOther).epoch), 1u);
}

TEST_F(Rescue, ALostAdditionEndsTheEpochWhoseKeyItGave) {
  Bytes lost = branch(add(kGroup, {kCarol}));
  rescue(branch(enrol(kAlice, device(3))), lost);
  EXPECT_EQ(members(), (Addresses{kAlice, kBob}));
  EXPECT_NE(group_at(head).epoch, group_at(base).epoch);
}

TEST_F(Rescue, AVoidedApprovalThatIsUsedInSecretLeadsToNoRealKey) {
  Bytes addition = add(kGroup, {kCarol});
  Bytes real = branch(rotate(kGroup));
  rescue(branch(addition), real);
  EXPECT_EQ(members(), (Addresses{kAlice, kBob}));
  EXPECT_REFUSED(apply_approved({addition}), Status::kStaleEpoch);
}

TEST_F(Rescue, ACreationThatIsReplayedInAFirstEntryLeadsToNoRealKey) {
  Bytes creation = create(kOther, "Board", {kAlice, kBob});
  head = {};
  Bytes replayed = branch(creation);
  Bytes real = branch(creation);
  rescue(replayed, real);
  EXPECT_EQ(members(kOther), Addresses{});
}

TEST_F(Rescue, NoHistoryCanBeWithheldOrAltered) {
  apply({remove(kGroup, addresses(70))});
  apply({remove(kGroup, {kBob})});
  Bytes lost = branch(rotate(kGroup));
  rescue(base, lost);
  std::vector<Bytes> needed = platform.loaded;
  for (Kind kind : {Kind::kEntry, Kind::kEpoch, Kind::kRoster}) EXPECT_GT(count_of(kind, needed), 1u);
  for (const Bytes& object : needed) {
    Id id = sha256(object);
    platform.objects[id].back() ^= 1;
    EXPECT_REFUSED(rescue(base, lost), Status::kNotAuthentic);
    platform.objects.erase(id);
    EXPECT_REFUSED(rescue(base, lost), Status::kMissingObject);
    EXPECT_EQ(count_of(Kind::kEntry, platform.stored), 0u);
    platform.objects[id] = object;
  }
}

TEST_F(Rescue, TakesExactlyTwoParentsOfWhichOneIsLostAndNoChange) {
  Bytes left = branch(rotate(kGroup)), right = branch(rotate(kGroup));
  EXPECT_REFUSED(propose(join({left, right}), base), Status::kMalformed);
  EXPECT_REFUSED(propose(join({left, right}), join({left, right})), Status::kMalformed);
  EXPECT_REFUSED(propose(join({left, right, base}), left), Status::kMalformed);
  EXPECT_REFUSED(propose(left, left, rotate(kGroup)), Status::kMalformed);
  EXPECT_REFUSED(propose(join({left, right}), left, rotate(kGroup)), Status::kMalformed);
}

// Any two entries at all: ancestors, criss-cross merges, earlier rescues.
TEST_F(Rescue, NoChoiceOfParentsGivesMoreThanAMergeOrLosesAKey) {
  struct Model {
    Bytes entry;
    Addresses members;
    std::set<Bytes> voided;
    std::set<Id> epochs;
  };
  const Addresses everyone = addresses(30);
  apply_approved({add(kGroup, everyone)});
  apply({rotate(kGroup)});
  std::vector<Model> states{{head, members(), {}, epochs()}};
  std::mt19937_64 random(11);
  auto any_state = [&] { return states[states.size() - 1 - random() % std::min<size_t>(states.size(), 6)]; };

  for (int step = 0; step < 120 && !HasFailure(); step++) {
    SCOPED_TRACE("step " + std::to_string(step));
    Model next = any_state();
    head = next.entry;
    std::string who = *addresses(1, random() % (random() % 2 ? 4 : 30)).begin();
    if (size_t draw = random() % 7; draw < 3) {
      Model other = any_state();
      if (other.entry == next.entry) continue;
      propose(join({next.entry, other.entry}), draw == 0 ? Bytes() : other.entry);
      for (const std::string& member : members())
        EXPECT_TRUE(next.members.count(member) && other.members.count(member));
      next.voided.merge(other.voided);
      next.epochs.merge(other.epochs);
    } else if (draw < 5) {
      next.voided.insert(identity(who));
      apply({random() % 3 == 0 ? expel({who}) : reset({who})});
    } else {
      apply_approved({next.members.count(who) > 0 ? remove(kGroup, {who}) : add(kGroup, {who})});
    }
    std::set<Id> reached = epochs();
    EXPECT_TRUE(std::includes(reached.begin(), reached.end(), next.epochs.begin(), next.epochs.end()));
    for (const Bytes& current : ordered(everyone)) EXPECT_EQ(next.voided.count(current), 0u);
    states.push_back({head, members(), next.voided, reached});
    EXPECT_TRUE(states.back().members.count(kAlice) && states.back().members.count(kBob));
  }
}

}  // namespace
}  // namespace cloister::authority::test
