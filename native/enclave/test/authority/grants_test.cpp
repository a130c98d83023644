#include "authority/grants.h"

#include <ctime>

#include "abe/encoding.h"
#include "authority/observer.h"

namespace cloister::authority::test {
namespace {

using Terms = std::vector<Bytes>;
using Keys = std::multimap<Id, SecretBytes>;

const std::string kAlice = "alice@example.org";
const std::string kBob = "bob@example.org";

const Bytes kA = abe::attributes({abe::flag("a")});
const Bytes kB = abe::attributes({abe::flag("b")});
const Bytes kAB = abe::attributes({abe::flag("a"), abe::flag("b")});
const Bytes kNeedsA = abe::policy(abe::flag("a"));

Bytes level(uint64_t value) { return abe::attributes({abe::number("level", abe::kEqual, value)}); }

// A two-person team in which Alice and Bob have a device, and hold a and b.
class Granting : public testing::Test, protected Host {
 protected:
  Granting() : Host(true) {
    apply_approved({enrol(kAlice, device(kAlice)), enrol(kBob, device(kBob))});
    before_grants = head;
    apply_approved({grant(kAlice, {kAB}), grant(kBob, {kAB})});
    base = head;
  }

  static SecretKey secret(const std::string& address) { return SecretKey(sha256(as_bytes(address))); }
  static keys::PublicKeys device(const std::string& address) { return keys::public_keys(secret(address)); }

  Id epoch() { return Observer(*this).attribute_epoch.value(); }
  SecretBytes user_key(const std::string& address) { return Observer(*this).user_key(address, secret(address)); }

  Terms held(const std::string& address) {
    std::optional<Observer::Holder> holder = Observer(*this).holder(address);
    if (!holder) return {};
    EXPECT_EQ(holder->identity, identity(address));
    return holder->terms;
  }

  Keys keys_of(const std::string& address) {
    Observer observer(*this);
    return observer.held_keys(observer.holder(address).value(), user_key(address));
  }

  // With any of the keys, whichever epoch they are for.
  bool opens(const Keys& keys, const Id& epoch, const Bytes& sealed_to) {
    abe::Epoch public_side = Observer(*this).public_side(epoch);
    abe::Terms terms(sealed_to);
    Bytes sealed = abe::seal(platform, public_side, terms, {}, secret("data"));
    return std::any_of(keys.begin(), keys.end(), [&](const auto& key) {
      return status_of([&] { abe::unseal(key.second, public_side, terms, {}, sealed); }) == Status::kOk;
    });
  }

  void expect_a_in_every_epoch(const std::string& address, size_t count) {
    Keys keys = keys_of(address);
    std::set<Id> epochs = Observer(*this).attribute_epochs();
    EXPECT_EQ(epochs.size(), count);
    EXPECT_EQ(keys.size(), count);
    for (const Id& each : epochs) EXPECT_TRUE(opens({*keys.find(each)}, each, kNeedsA));
  }

  // Applies a change at the head, and goes back to the base. Returns the new entry.
  Bytes branch(const Bytes& change) {
    apply_approved({change});
    return std::exchange(head, base);
  }

  void merge(const std::vector<Bytes>& parents, const Bytes& lost = {}) {
    head =
        to_bytes(authority::apply(platform, pass_key, founding.sealed_authority, {kTime, join(parents), {}, {}, lost}));
  }

  Bytes before_grants;
  Bytes base;
};

TEST_F(Granting, NoKeyIsIssuedWithoutTheAuditor) {
  for (bool two_person : {false, true}) {
    Host host(two_person);
    Bytes change = host.grant(kBob, {kA});
    EXPECT_REFUSED(host.apply({change}), Status::kNotApproved);
    EXPECT_REFUSED(host.apply({change}, {host.approve({host.grant(kBob, {kB})})}), Status::kNotApproved);
    EXPECT_REFUSED(host.apply({change}, {host.approve({host.grant(kAlice, {kA})})}), Status::kNotApproved);
    EXPECT_TRUE(host.platform.stored.empty());
  }
}

TEST_F(Granting, AnUngrantGivesNothing) {
  apply_approved({grant(kBob, {level(5)})});
  apply({ungrant(kBob, {level(2), kNeedsA}), ungrant(kAlice, {abe::attributes({abe::flag("a"), abe::flag("c")})}),
         ungrant("mallory@example.org", {kA})});
  EXPECT_EQ(held(kBob), Terms());
  EXPECT_EQ(held(kAlice), Terms{kA});
  EXPECT_EQ(held("mallory@example.org"), Terms());
}

TEST_F(Granting, AnApprovalEndsWithItsEpochOrGeneration) {
  head = before_grants;
  Bytes from_before_any_epoch = grant(kBob, {kB});
  head = base;
  for (const Bytes& change : {from_before_any_epoch, grant(kBob, {kB})}) {
    Bytes approval = approve({change});
    for (const Bytes& withdrawal : {ungrant(kBob), ungrant(kAlice), rotate_attributes(), expel({kAlice})}) {
      apply({withdrawal});
      EXPECT_REFUSED(apply({change}, {approval}), Status::kStaleAttributeEpoch);
      head = base;
    }
    EXPECT_REFUSED(apply({ungrant(kBob), change}, {approval}), Status::kStaleAttributeEpoch);
    EXPECT_REFUSED(apply({reset({kBob}), change}, {approval}), Status::kStaleGeneration);
    apply({change}, {approval});
    head = base;
  }
  head = before_grants;
  apply({ungrant(kBob)});
  EXPECT_REFUSED(apply_approved({from_before_any_epoch}), Status::kStaleAttributeEpoch);
}

TEST_F(Granting, AllTheKeysThatSomeoneEverHadOpenNothingAfterAWithdrawal) {
  Keys hoard = keys_of(kBob);
  SecretBytes old_user_key = user_key(kBob);
  ASSERT_TRUE(opens(hoard, epoch(), kNeedsA));
  for (const Bytes& change : {ungrant(kBob), ungrant(kBob, {kB}), grant(kBob, {kB}), reset({kBob}), expel({kBob})}) {
    head = base;
    apply_approved({change});
    Keys all = hoard;
    Observer observer(*this);
    for (const std::string& address : {kAlice, kBob}) {
      if (auto holder = observer.holder(address)) {
        status_of([&] { all.merge(observer.held_keys(*holder, old_user_key)); });
      }
    }
    EXPECT_FALSE(opens(all, epoch(), kNeedsA));
    expect_a_in_every_epoch(kAlice, 2);
  }
}

TEST_F(Granting, MoreTermsStartNoEpochAndAKeyPolicyStandsBesideAttributes) {
  Id first = epoch();
  apply_approved({grant(kBob, {kAB, kNeedsA})});
  EXPECT_EQ(epoch(), first);
  EXPECT_TRUE(opens(keys_of(kBob), first, kA));
  EXPECT_TRUE(opens(keys_of(kBob), first, kNeedsA));
  EXPECT_FALSE(opens(keys_of(kAlice), first, kA));
  EXPECT_REFUSED(apply_approved({grant(kBob, {kAB, kNeedsA})}), Status::kAlreadyGranted);
}

TEST_F(Granting, GroupChangesTouchNoGrant) {
  for (const Bytes& change : {create(group_id(1), "Staff", {kAlice}), enrol(kBob, device("laptop"))}) {
    apply_approved({change});
    for (Kind kind : {Kind::kAttributeEpoch, Kind::kKeyPage}) {
      EXPECT_EQ(count_of(kind, platform.loaded) + count_of(kind, platform.stored), 0u);
    }
    EXPECT_EQ(count_of(Kind::kLeaf, platform.stored), 1u);
  }
  head = before_grants;
  apply({expel({kBob})});
  EXPECT_FALSE(Observer(*this).attribute_epoch);
}

TEST_F(Granting, KeysSharePagesAndRunOverThem) {
  std::vector<Bytes> flags = abe::flags(127);
  flags.insert(flags.begin(), abe::flag("a"));
  for (int i = 1; i < 7; i++) apply({rotate_attributes()});
  EXPECT_EQ(count_of(Kind::kKeyPage, platform.stored), 1u);
  apply_approved({grant(kAlice, {abe::attributes(flags)}), grant(kBob, {abe::attributes(flags)})});
  EXPECT_EQ(count_of(Kind::kKeyPage, platform.stored), 3u);
  expect_a_in_every_epoch(kAlice, 8);
  expect_a_in_every_epoch(kBob, 8);
}

TEST_F(Granting, AWithdrawalReadsNoOldEpoch) {
  for (int i = 0; i < 5; i++) apply({rotate_attributes()});
  apply({ungrant(kBob)});
  EXPECT_EQ(count_of(Kind::kAttributeEpoch, platform.loaded), 1u);
}

TEST_F(Granting, AMergeKeepsWhatEveryParentHasAndKeysEveryBranch) {
  Bytes narrowed = branch(ungrant(kBob, {kA}));
  Bytes widened = branch(grant(kBob, {kAB, kNeedsA}));
  Bytes newcomer = branch(grant("carol@example.org", {kA}));
  Bytes rotated = branch(rotate_attributes());
  merge({narrowed, widened, newcomer, rotated});
  EXPECT_EQ(held(kBob), Terms{kA});
  EXPECT_EQ(held("carol@example.org"), Terms());
  expect_a_in_every_epoch(kAlice, 4);
  expect_a_in_every_epoch(kBob, 4);

  merge({head, before_grants});
  EXPECT_EQ(held(kAlice), Terms());
}

TEST_F(Granting, AMergeOfLikeGrantsStartsNoEpoch) {
  Id first = epoch();
  merge({branch(create(group_id(1), "Staff", {})), branch(create(group_id(2), "Board", {}))});
  EXPECT_EQ(epoch(), first);
}

TEST_F(Granting, AMergeFollowsResetsAndRemovals) {
  SecretBytes voided = user_key(kBob);
  Bytes first = branch(reset({kBob}));
  for (const Bytes& second : {branch(reset({kBob})), branch(rotate_attributes())}) {
    for (const Bytes& lost : {Bytes(), first, second}) {
      merge({first, second}, lost);
      EXPECT_EQ(held(kBob), Terms{kAB});
      Observer observer(*this);
      EXPECT_REFUSED(observer.held_keys(observer.holder(kBob).value(), voided), Status::kNotAuthentic);
      apply_approved({enrol(kBob, device(kBob))});
      expect_a_in_every_epoch(kBob, 4);
    }
  }
}

TEST_F(Granting, CallingEitherBranchLostUndoesNoWithdrawal) {
  Bytes other = branch(grant("carol@example.org", {kA}));
  for (const Bytes& withdrawal : {ungrant(kBob), grant(kBob, {kB}), expel({kBob})}) {
    Bytes withdrawn = branch(withdrawal);
    for (const Bytes& lost : {withdrawn, other}) {
      merge({withdrawn, other}, lost);
      EXPECT_EQ(held(kBob), Terms());
      EXPECT_EQ(held("carol@example.org"), Terms());
      expect_a_in_every_epoch(kAlice, 3);
      head = base;
    }
  }
}

TEST_F(Granting, BadTermsAreRefused) {
  Bytes swapped = change(kGrant).field(6, big_endian<uint32_t>(1)).field(7, identity(kBob)).field(10, kNeedsA).finish();
  EXPECT_REFUSED(apply_approved({swapped}), Status::kMalformed);
  EXPECT_REFUSED(apply_approved({grant(kBob, {abe::attributes({abe::flag("b"), abe::flag("a")})})}),
                 Status::kMalformed);
  EXPECT_REFUSED(apply_approved({grant(kBob, {})}), Status::kNoChange);
  Terms long_ones;
  for (char name = 'a'; name <= 'z'; name++)
    long_ones.push_back(abe::text(std::string(40, name), std::string(128, 'x')));
  EXPECT_REFUSED(apply_approved({grant(kBob, {abe::attributes(long_ones)})}), Status::kHoldingTooLarge);
}

TEST_F(Granting, PastTheLimitsGrantsAreRefusedAndWithdrawalsAreNot) {
  std::vector<Bytes> crowd;
  for (const std::string& address : addresses(Grants::kMaxHolders - 1)) crowd.push_back(grant(address, {kA}));
  EXPECT_REFUSED(apply_approved(crowd), Status::kTooManyHolders);

  // The team's key stands in for thousands of rotations.
  Team signer(platform, team, unseal(platform, pass_key, founding.sealed_authority).root);
  Id newest = epoch();
  uint64_t height = Observer(*this).lineage.height;
  for (size_t count = 1; count < Grants::kMaxEpochs; count++) {
    newest =
        signer.sign_and_store(RecordWriter(Kind::kAttributeEpoch).field(1, Id()).field(2, {}), {++height, {newest}});
  }
  RecordWriter entry(Kind::kEntry);
  entry.field(1, big_endian(kTime)).field(2, as_bytes("Admin")).field(8, newest);
  head = to_bytes(signer.sign_and_store(entry, {height, {}}));
  EXPECT_REFUSED(apply_approved({grant(kBob, {kA})}), Status::kTooManyAttributeEpochs);
  apply({ungrant(kBob)});
}

TEST_F(Granting, DISABLED_Costs) {
  auto report = [&](const char* what, const std::vector<Bytes>& changes) {
    std::clock_t start = std::clock();
    apply_approved(changes);
    std::cout << what << ": " << 1000 * (std::clock() - start) / CLOCKS_PER_SEC << " ms, "
              << join(platform.stored).size() << " bytes in " << platform.stored.size() << " records\n";
  };
  Bytes ten = abe::attributes(abe::flags(10));
  report("grant, 1 epoch", {grant("carol@example.org", {ten})});
  for (int i = 1; i < 100; i++) apply({rotate_attributes()});
  report("grant, 100 epochs", {grant("dave@example.org", {ten})});
  for (size_t holders : {100, 2000}) {
    head = before_grants;
    std::vector<Bytes> crowd;
    for (const std::string& address : addresses(holders)) crowd.push_back(grant(address, {ten}));
    apply_approved(crowd);
    std::cout << holders << " holders, ";
    report("ungrant", {ungrant(*addresses(1).begin())});
  }
}

}  // namespace
}  // namespace cloister::authority::test
