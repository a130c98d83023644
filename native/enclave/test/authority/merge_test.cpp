#include "authority/forked.h"

namespace cloister::authority::test {
namespace {

// A two-person team, so that every merge here also shows that it needs no approval.
class Merge : public Forked {
 protected:
  Bytes merge(const std::vector<Bytes>& parents) {
    head = join(parents);
    apply({});
    return head;
  }

  Id epoch_at(const Bytes& entry) { return group_at(entry).epoch; }

  size_t devices(const std::string& address) { return Observer(*this).person(address).deliveries.size(); }
};

TEST_F(Merge, KeepsWhomEveryParentHasUnderAnEpochThatWrapsEachParents) {
  SecretBytes alice = Observer(*this).user_key(kAlice, secret(1)), bob = Observer(*this).user_key(kBob, secret(2));
  apply({rotate(kGroup)});
  Bytes left = branch(add(kGroup, {kCarol})), right = branch(remove(kGroup, {kBob}));
  merge({left, right});

  EXPECT_EQ(members(), Addresses{kAlice});
  Observer observer(*this);
  EXPECT_EQ(observer.lineage.height, 4u);
  EXPECT_EQ(observer.lineage.parents.size(), 2u);
  std::vector<Id> wrapped = observer.epoch(epoch_at(head)).lineage.parents;
  EXPECT_EQ(std::set<Id>(wrapped.begin(), wrapped.end()), (std::set<Id>{epoch_at(left), epoch_at(right)}));
  EXPECT_EQ(observer.history(kGroup, epoch_at(head), key_for(kAlice, identity(kAlice), alice)).size(), 4u);
  EXPECT_REFUSED(key_for(kBob, identity(kBob), bob), Status::kNotAuthentic);
}

TEST_F(Merge, DroppingAnAdditionEndsTheEpochAndVoidsItsApproval) {
  Bytes addition = add(kGroup, {kCarol});
  merge({branch(addition), branch(add(kGroup, addresses(1)))});
  EXPECT_EQ(members(), (Addresses{kAlice, kBob}));
  EXPECT_REFUSED(apply_approved({addition}), Status::kStaleEpoch);
  EXPECT_REFUSED(apply({add(kGroup, {kCarol})}), Status::kNotApproved);
}

TEST_F(Merge, RemovingSomeoneWhoIsOutAlreadyVoidsTheApprovalThatWouldLetThemIn) {
  Bytes addition = add(kGroup, {kCarol});
  Addresses leaving = addresses(5);
  leaving.insert({kBob, kCarol});
  apply({remove(kGroup, leaving)});
  EXPECT_EQ(members(), Addresses{kAlice});
  EXPECT_REFUSED(apply_approved({addition}), Status::kStaleEpoch);
}

TEST_F(Merge, AGroupOfOneSideStaysButEmptyAndTwoMayShareAName) {
  merge({branch(create(kOther, "New", {kAlice})), branch(create(group_id(3), "New", {kAlice}))});
  for (const Id& id : {kOther, group_id(3)}) {
    EXPECT_EQ(members(id), Addresses{});
    EXPECT_EQ(Observer(*this).epoch(Observer(*this).group(id).epoch).lineage.parents.size(), 1u);
  }
  EXPECT_EQ(epoch_at(head), epoch_at(base));
  apply_approved({add(kOther, {kAlice})});
  EXPECT_EQ(members(kOther), Addresses{kAlice});
}

TEST_F(Merge, ADeletionBeatsAnything) {
  merge({branch(erase(kGroup)), branch(add(kGroup, {kCarol})), branch(repartition(kGroup, 9))});
  EXPECT_TRUE(Observer(*this).group(kGroup).deleted);
  EXPECT_EQ(members(), Addresses{});
}

TEST_F(Merge, AResetOnOneSideKeepsItsGenerationAndTheGroups) {
  for (int round = 0; round < 3; round++) {
    apply({reset({kAlice})});
    Bytes renewed = identity(kAlice);
    Bytes left = std::exchange(head, base);
    base = merge({left, branch(enrol(kAlice, device(10 + round)))});
    EXPECT_EQ(identity(kAlice), renewed);
    EXPECT_EQ(devices(kAlice), 0u);
    EXPECT_EQ(devices(kBob), 1u);
    EXPECT_EQ(members(), (Addresses{kAlice, kBob}));
  }
}

TEST_F(Merge, ResetsOnBothSidesVoidWhatEitherEnrolled) {
  std::vector<Bytes> parents, identities;
  std::vector<SecretBytes> user_keys;
  for (int side = 0; side < 2; side++) {
    apply({reset({kAlice})});
    apply_approved({enrol(kAlice, device(3))});
    identities.push_back(identity(kAlice));
    user_keys.push_back(Observer(*this).user_key(kAlice, secret(3)));
    parents.push_back(std::exchange(head, base));
  }
  Bytes merged = merge(parents), fresh = identity(kAlice);
  EXPECT_EQ(members(), (Addresses{kAlice, kBob}));
  EXPECT_EQ(devices(kAlice), 0u);
  for (int side = 0; side < 2; side++) {
    EXPECT_NE(fresh, identities[side]);
    EXPECT_REFUSED(key_for(kAlice, fresh, user_keys[side]), Status::kNotAuthentic);
    merge({merged, parents[side]});
    EXPECT_EQ(identity(kAlice), fresh);
  }
}

TEST_F(Merge, AGenerationTooOldToBeRememberedDoesNotComeBack) {
  apply({reset({kAlice})});
  Bytes old = head, stolen = identity(kAlice);
  for (int i = 0; i < 20; i++) apply({reset({kAlice})});
  merge({old, head});
  EXPECT_NE(identity(kAlice), stolen);
}

TEST_F(Merge, ADeviceStaysOnlyIfEveryParentHasIt) {
  Bytes both = enrol(kAlice, device(3)), one = enrol(kCarol, device(4));
  apply_approved({one});
  merge({branch(both), branch(both)});
  EXPECT_EQ(devices(kAlice), 2u);
  EXPECT_EQ(devices(kCarol), 0u);
  apply_approved({one});
  EXPECT_EQ(devices(kCarol), 1u);
}

TEST_F(Merge, AReplayedCreationLeadsToNoKeyOfTheRealGroup) {
  Bytes creation = create(kOther, "Board", {kAlice, kBob});
  Bytes replayed = branch(creation);
  apply_approved({creation});
  apply({remove(kOther, {kBob})});
  merge({head, replayed});
  EXPECT_EQ(members(kOther), Addresses{kAlice});
  EXPECT_REFUSED(apply_approved({creation}), Status::kGroupIdUsed);
}

TEST_F(Merge, TakesNoChangesAndOnlyThisTeamsEntries) {
  Bytes left = branch(rotate(kGroup)), foreign = to_bytes(records::store(platform, Host().platform.stored.back()));
  head = join({left, base});
  EXPECT_REFUSED(apply({rotate(kGroup)}), Status::kMalformed);
  EXPECT_REFUSED(merge({left, foreign}), Status::kForeignParent);
}

TEST_F(Merge, ReadsAndWritesOnlyWhatDiffers) {
  page_size = 4000;
  apply_approved({add(kGroup, addresses(2000)), create(kOther, "Other", addresses(100))});
  apply({expel(addresses(3000, 5000))});
  base = head;
  apply({reset(addresses(1, 9000))});
  merge({branch(remove(kGroup, addresses(1, 7))), branch(add(kGroup, {kCarol}))});
  EXPECT_LE(count_of(Kind::kPartition, platform.loaded), 4u);
  EXPECT_LE(count_of(Kind::kPartition, platform.stored), 2u);
  EXPECT_EQ(count_of(Kind::kManifest, platform.stored), 1u);
  EXPECT_EQ(count_of(Kind::kLeaf, platform.loaded), 4u);
  EXPECT_EQ(members().size(), 2001u);
}

// Any entries at all are merged: ancestors, criss-cross merges, up to four at once.
TEST_F(Merge, NoChoiceOfParentsBringsBackAMemberOrAGeneration) {
  struct Model {
    Bytes entry;
    Addresses members;
    std::set<Bytes> voided;
  };
  const Addresses everyone = addresses(60);
  apply_approved({remove(kGroup, {kAlice, kBob})});
  apply_approved({add(kGroup, everyone)});
  std::vector<Model> states{{head, everyone, {}}};
  std::mt19937_64 random(7);
  auto any_state = [&] { return states[states.size() - 1 - random() % std::min<size_t>(states.size(), 8)]; };

  for (int step = 0; step < 150 && !HasFailure(); step++) {
    SCOPED_TRACE("step " + std::to_string(step));
    Model next = any_state();
    head = next.entry;
    std::string who = *addresses(1, random() % (random() % 2 ? 4 : 60)).begin();
    if (size_t draw = random() % 6; draw < 2) {
      std::set<Bytes> parents{head};
      for (size_t more = 1 + random() % 3; more > 0; more--) {
        Model other = any_state();
        parents.insert(other.entry);
        next.voided.insert(other.voided.begin(), other.voided.end());
        for (const std::string& address : everyone) {
          if (other.members.count(address) == 0) next.members.erase(address);
        }
      }
      if (parents.size() == 1) continue;
      merge({parents.begin(), parents.end()});
    } else if (draw < 4) {
      next.voided.insert(identity(who));
      bool expels = random() % 3 == 0;
      apply({expels ? expel({who}) : reset({who})});
      if (expels) next.members.erase(who);
    } else if (next.members.erase(who) > 0) {
      apply({remove(kGroup, {who})});
    } else {
      apply_approved({add(kGroup, {who})});
      next.members.insert(who);
    }
    next.entry = head;
    EXPECT_EQ(members(), next.members);
    for (const Bytes& current : ordered(everyone)) EXPECT_EQ(next.voided.count(current), 0u);
    states.push_back(next);
  }
}

}  // namespace
}  // namespace cloister::authority::test
