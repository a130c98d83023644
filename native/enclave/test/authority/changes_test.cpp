#include "authority/observer.h"

namespace cloister::authority::test {
namespace {

const Id kGroup = group_id(1);
const std::string kAlice = "alice@example.org";

class Changes : public testing::Test, protected Host {
 protected:
  Observer::Group group() const { return Observer(*this).group(kGroup); }

  Addresses members_of(size_t slot, size_t leaving_out = 0) const {
    Addresses members;
    std::vector<Bytes> identities = Observer(*this).partition(group().slots.at(slot)).identities;
    for (size_t i = leaving_out; i < identities.size(); i++) members.insert(address_of(identities[i]));
    return members;
  }

  SecretBytes enrolled_key(const std::string& address) {
    auto device = platform.random<SecretKey>();
    apply_approved({enrol(address, keys::public_keys(device))});
    return Observer(*this).user_key(address, device);
  }

  // The group's keys, newest first.
  std::vector<SecretKey> open(const Bytes& identity, ByteView user_key) const {
    Observer observer(*this);
    Observer::Group state = group();
    const Observer::Slot& slot = observer.slot_of(state, address_of(identity));
    SecretKey partition_key = observer.partition_key(kGroup, slot, observer.broadcast_key(slot, identity, user_key));
    return observer.history(kGroup, state.epoch, observer.group_key(state, slot, partition_key));
  }
};

TEST_F(Changes, TheFirstEntryIsEmptyAndEachNextOneIsHigher) {
  ASSERT_EQ(platform.stored.size(), 1u);
  EXPECT_EQ(Observer(*this).lineage.height, 0u);
  EXPECT_TRUE(Observer(*this).lineage.parents.empty());

  Id first = to_array<32>(head);
  Bytes change = create(kGroup, "Staff", {kAlice});
  apply({change});
  Observer observer(*this);
  EXPECT_EQ(observer.lineage.height, 1u);
  EXPECT_EQ(observer.lineage.parents, std::vector<Id>{first});
  EXPECT_TRUE(equal(observer.changes.at(0), change));
  EXPECT_EQ(observer.epoch(group().epoch).lineage.height, 1u);
  EXPECT_TRUE(equal(sha256(platform.stored.back()), head));
}

TEST_F(Changes, AGroupMayStartEmptyAndEmptyAgainWithoutLosingItsPast) {
  SecretBytes key = enrolled_key(kAlice);
  apply({create(kGroup, "Staff", {})});
  EXPECT_TRUE(group().slots.empty());
  apply({add(kGroup, {kAlice})});
  apply({remove(kGroup, {kAlice})});
  EXPECT_TRUE(group().slots.empty());
  apply({add(kGroup, {kAlice})});
  EXPECT_EQ(open(identity(kAlice), key).size(), 2u);
}

TEST_F(Changes, ARemovalReadsAndWritesOnePartition) {
  apply({create(kGroup, "Staff", addresses(400))});
  ASSERT_EQ(group().slots.size(), 10u);
  std::string leaver = *members_of(4).begin(), bystander = *members_of(7).begin();
  SecretBytes leavers_key = enrolled_key(leaver), bystanders_key = enrolled_key(bystander);
  ASSERT_EQ(open(identity(leaver), leavers_key).size(), 1u);

  apply({remove(kGroup, {leaver})});
  EXPECT_EQ(count_of(Kind::kPartition, platform.loaded), 1u);
  EXPECT_EQ(count_of(Kind::kPartition, platform.stored), 1u);
  // An epoch, the partition, a manifest, a leaf and the entry.
  EXPECT_EQ(platform.stored.size(), 5u);
  EXPECT_EQ(open(identity(bystander), bystanders_key).size(), 2u);
  EXPECT_REFUSED(open(identity(leaver), leavers_key), Status::kNotAuthentic);
}

TEST_F(Changes, ASparsePartitionJoinsANeighbourAtEitherEnd) {
  apply({create(kGroup, "Staff", addresses(400))});
  Bytes full = head;
  for (size_t slot : {0, 4, 9}) {
    head = full;
    apply({remove(kGroup, members_of(slot, 3))});
    EXPECT_EQ(count_of(Kind::kPartition, platform.loaded), 2u);
    EXPECT_EQ(count_of(Kind::kPartition, platform.stored), 1u);
    EXPECT_EQ(group().slots.size(), 9u);
    EXPECT_EQ(group().slots.at(std::min<size_t>(slot, 8)).size, 43u);
  }
}

TEST_F(Changes, TheNextSlotStartsAtZeroWhenTheFirstEmpties) {
  apply({create(kGroup, "Staff", addresses(400))});
  apply({remove(kGroup, members_of(0))});
  EXPECT_EQ(count_of(Kind::kPartition, platform.stored), 0u);
  EXPECT_EQ(group().slots.at(0).start, 0u);
}

TEST_F(Changes, RotatingRenewsEveryPartitionAndRepartitioningKeepsTheEpoch) {
  apply({create(kGroup, "Staff", addresses(100))});
  Id first = group().epoch;
  apply({repartition(kGroup, 10)});
  EXPECT_EQ(group().epoch, first);
  EXPECT_EQ(group().slots.size(), 10u);
  apply({rotate(kGroup)});
  EXPECT_NE(group().epoch, first);
  EXPECT_EQ(count_of(Kind::kPartition, platform.stored), 10u);
  apply({repartition(kGroup, 0)});
  EXPECT_EQ(group().fixed_size, 0u);
  EXPECT_EQ(group().slots.size(), 5u);
}

TEST_F(Changes, AFullPartitionOpensAndSplitsAtTheNextAdd) {
  page_size = 4000;
  apply({create(kGroup, "Staff", {}), repartition(kGroup, 4000)});
  apply({add(kGroup, addresses(4000))});
  ASSERT_EQ(group().slots.size(), 1u);
  SecretBytes key = enrolled_key("user0@example.org");
  EXPECT_EQ(open(identity("user0@example.org"), key).size(), 1u);
  apply({add(kGroup, {kAlice})});
  EXPECT_EQ(group().slots.size(), 2u);
}

TEST_F(Changes, AResetVoidsTheOldKeyAndTouchesOnlyThePersonsGroups) {
  SecretBytes old_key = enrolled_key(kAlice);
  Bytes old_identity = identity(kAlice);
  apply({create(kGroup, "Staff", {kAlice, "bob@example.org"}), create(group_id(2), "Others", addresses(3))});
  apply({reset({kAlice})});
  EXPECT_EQ(count_of(Kind::kEpoch, platform.stored), 1u);
  EXPECT_TRUE(Observer(*this).person(kAlice).deliveries.empty());
  EXPECT_REFUSED(open(old_identity, old_key), Status::kNotAuthentic);
  EXPECT_REFUSED(open(identity(kAlice), old_key), Status::kNotAuthentic);
  SecretBytes new_key = enrolled_key(kAlice);
  EXPECT_EQ(open(identity(kAlice), new_key).size(), 2u);
}

TEST_F(Changes, ChangesOfOneEntrySeeEachOtherAndStoreEachNodeOnce) {
  apply({create(kGroup, "Staff", addresses(5)), remove(kGroup, addresses(2)), erase(kGroup),
         create(group_id(2), "Staff", addresses(2)), expel(addresses(1))});
  EXPECT_EQ(count_of(Kind::kLeaf, platform.stored), 2u);
  EXPECT_TRUE(group().deleted);
  EXPECT_EQ(Observer(*this).group(group_id(2)).members, 1u);
}

TEST_F(Changes, GenerationsAreFoundInAPeoplesTreeThatHasSplit) {
  apply({reset(addresses(800))});
  EXPECT_EQ(count_of(Kind::kBranch, platform.stored), 1u);
  apply({create(kGroup, "Staff", addresses(200, 700))});
  EXPECT_EQ(count_of(Kind::kLeaf, platform.loaded), 16u);
  EXPECT_EQ(group().members, 200u);
}

TEST_F(Changes, NothingStoredOrRepliedHoldsASecret) {
  apply({create(kGroup, "Staff", addresses(30))});
  SecretBytes user_key = enrolled_key("user9@example.org");
  apply({remove(kGroup, addresses(3)), rotate(kGroup), reset({"user5@example.org"})});

  SecretKey root = unseal(platform, pass_key, founding.sealed_authority).root;
  SecretKey team_key = keys::derive(root, context("team-key"));
  std::vector<SecretKey> secrets = open(identity("user9@example.org"), user_key);
  ASSERT_EQ(secrets.size(), 4u);
  secrets.insert(secrets.end(), {root, team_key, keys::kdf(team_key, "ed25519", {}), pass_key,
                                 SecretKey(ByteView(user_key).from(64))});
  Observer observer(*this);
  Observer::Group state = group();
  for (const Observer::Slot& slot : state.slots) {
    secrets.push_back(keys::derive(root, context("partition-key", {team, kGroup, slot.nonce})));
    EXPECT_TRUE(equal(observer.group_key(state, slot, secrets.back()), secrets[0]));
  }
  secrets.push_back(
      observer.broadcast_key(observer.slot_of(state, "user9@example.org"), identity("user9@example.org"), user_key));

  std::vector<Bytes> seen{founding.charter, founding.sealed_authority};
  for (const auto& object : platform.objects) seen.push_back(object.second);
  Bytes everything = join(seen);
  for (const SecretKey& secret : secrets) EXPECT_FALSE(contains(everything, ByteView(secret).first(8)));
}

}  // namespace
}  // namespace cloister::authority::test
