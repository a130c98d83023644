#include "authority/observer.h"

namespace cloister::authority::test {
namespace {

const Id kGroup = group_id(1);
const std::string kAlice = "alice@example.org";

class TwoPerson : public testing::Test, protected Host {
 protected:
  TwoPerson() : Host(true) { apply_approved({create(kGroup, "Staff", addresses(5))}); }
};

TEST(OnePerson, OnlyEnrolmentNeedsTheAuditor) {
  Host host;
  host.apply({host.create(kGroup, "Staff", {})});
  host.apply({host.add(kGroup, {kAlice})});
  EXPECT_REFUSED(host.apply({host.enrol(kAlice, keys::public_keys(host.pass_key))}), Status::kNotApproved);
}

TEST_F(TwoPerson, NobodyIsLetInWithoutTheAuditorAndNothingIsStored) {
  for (const Bytes& change :
       {create(group_id(2), "Other", {}), add(kGroup, {kAlice}), enrol(kAlice, keys::public_keys(pass_key))}) {
    EXPECT_REFUSED(apply({repartition(kGroup, 8), change}), Status::kNotApproved);
    EXPECT_TRUE(platform.stored.empty());
  }
}

TEST_F(TwoPerson, ShuttingOutNeverWaits) {
  apply({remove(kGroup, addresses(1)), reset(addresses(1, 1)), expel(addresses(1, 2)), rotate(kGroup),
         repartition(kGroup, 8), erase(kGroup)});
  EXPECT_TRUE(Observer(*this).group(kGroup).deleted);
}

TEST_F(TwoPerson, AnApprovalCoversOnlyItsOwnBytes) {
  EXPECT_REFUSED(apply({add(kGroup, {"mallory@example.org"})}, {approve({add(kGroup, {kAlice})})}),
                 Status::kNotApproved);
}

TEST_F(TwoPerson, TheEntryNamesAndStoresTheApprovalsThatItUsed) {
  Bytes first = add(kGroup, {kAlice}), second = add(kGroup, {"bob@example.org"});
  Bytes used = approve({first, second}), unused = approve({add(kGroup, {"carol@example.org"})});
  apply({first, second}, {unused, used, used});
  Observer observer(*this);
  ASSERT_EQ(observer.approvals.size(), 1u);
  EXPECT_EQ(platform.objects.at(to_array<32>(observer.approvals[0])), used);
  EXPECT_EQ(platform.objects.count(sha256(unused)), 0u);
}

TEST_F(TwoPerson, AnApprovalOfAnotherSignerOrTeamIsRefused) {
  Bytes change = add(kGroup, {kAlice});
  RecordWriter approval = RecordWriter(Kind::kApproval).field(1, big_endian(kTime)).field(2, change);
  ed25519::SigningKey key = keys::signing_key(auditor);
  Bytes altered = approval.sign(key, team);
  altered.back() ^= 1;
  for (const Bytes& wrong :
       {approval.sign(keys::signing_key(pass_key), team), approval.sign(key, Host(false).team), altered,
        approval.sign(key, team, {1, {}}), RecordWriter(Kind::kEntry).field(2, change).sign(key, team), change}) {
    EXPECT_REFUSED(apply({change}, {wrong}), Status::kBadApproval);
  }
  EXPECT_REFUSED(apply({change}, {approval.sign(key, team)}), Status::kOk);
}

TEST_F(TwoPerson, AnApprovedAddCannotBeReplayedAfterARemoval) {
  Bytes change = add(kGroup, {kAlice});
  apply_approved({change});
  Bytes removal = remove(kGroup, {kAlice});
  EXPECT_REFUSED(apply_approved({removal, change}), Status::kStaleEpoch);
  apply({removal});
  EXPECT_REFUSED(apply_approved({change}), Status::kStaleEpoch);
}

TEST_F(TwoPerson, AnApprovedCreateReplayedOnAnOldStateGivesAnotherKey) {
  Bytes before = head, change = create(group_id(2), "Other", {kAlice});
  auto created_keys = [&] {
    head = before;
    apply_approved({change});
    Observer observer(*this);
    return observer.epoch(observer.group(group_id(2)).epoch).keys;
  };
  EXPECT_NE(created_keys(), created_keys());
}

}  // namespace
}  // namespace cloister::authority::test
