#include "authority/observer.h"
#include "authority/partition.h"
#include "authority/people.h"

namespace cloister::authority::test {
namespace {

const Id kGroup = group_id(1);
const Id kOther = group_id(2);
const std::string kAlice = "alice@example.org";

class Refusals : public testing::Test, protected Host {
 protected:
  Refusals() { apply({create(kGroup, "Staff", addresses(20))}); }

  Status status(const std::vector<Bytes>& changes) {
    Status result = status_of([&] { apply_approved(changes); });
    EXPECT_EQ(count_of(Kind::kEntry, platform.stored), result == Status::kOk ? 1u : 0u);
    return result;
  }

  static RecordWriter creating(uint32_t count) {
    return change(kCreate).field(2, kOther).field(3, as_bytes("Other")).field(6, big_endian(count));
  }

  Status status_with_pages(uint32_t count, const std::vector<std::vector<Bytes>>& pages) {
    RecordWriter record = creating(count);
    for (const auto& page : pages) record.field(8, roster(page));
    return status({record.finish()});
  }

  keys::PublicKeys new_device() { return keys::public_keys(platform.random<SecretKey>()); }
};

TEST_F(Refusals, NothingToChange) {
  EXPECT_EQ(status({}), Status::kNoChange);
  for (const Bytes& nobody : {add(kGroup, {}), remove(kGroup, {}), reset({}), expel({})}) {
    EXPECT_EQ(status({nobody}), Status::kNoChange);
  }
}

TEST_F(Refusals, GroupsThatAreTakenUnknownOrDeleted) {
  EXPECT_EQ(status({create(kGroup, "Other", {})}), Status::kGroupIdUsed);
  EXPECT_EQ(status({create(kOther, "Staff", {})}), Status::kGroupNameUsed);
  EXPECT_EQ(status({create(kOther, "Twin", {}), create(group_id(3), "Twin", {})}), Status::kGroupNameUsed);
  EXPECT_EQ(status({rotate(kOther)}), Status::kUnknownGroup);

  apply({erase(kGroup)});
  for (const Bytes& late :
       {add(kGroup, {kAlice}), remove(kGroup, addresses(1)), rotate(kGroup), repartition(kGroup, 8), erase(kGroup)}) {
    EXPECT_EQ(status({late}), Status::kGroupDeleted);
  }
  EXPECT_EQ(status({create(kGroup, "Other", {})}), Status::kGroupIdUsed);
  EXPECT_EQ(status({create(kOther, "Staff", {})}), Status::kOk);
}

TEST_F(Refusals, AddingAMember) { EXPECT_EQ(status({add(kGroup, addresses(5, 19))}), Status::kAlreadyMember); }

TEST_F(Refusals, AStaleOrInventedGeneration) {
  Addresses first = addresses(1);
  for (int round = 0; round < 2; round++) {
    std::vector<Bytes> stale{create(kOther, "Other", first), remove(kGroup, first), reset(first), expel(first),
                             enrol(*first.begin(), new_device())};
    apply({reset(first)});
    for (const Bytes& change : stale) EXPECT_EQ(status({change}), Status::kStaleGeneration);
  }
  Bytes invented = Writer().u8(3).raw(as_bytes("a@b")).u8(16).raw(Bytes(16)).take();
  EXPECT_EQ(status({creating(1).field(7, invented).finish()}), Status::kStaleGeneration);
}

TEST_F(Refusals, RostersThatAreMiscountedOrOutOfOrder) {
  std::vector<Bytes> all = ordered(addresses(100));
  std::vector<Bytes> low(all.begin(), all.begin() + 70), high(all.begin() + 70, all.end());
  EXPECT_EQ(status_with_pages(99, {low, high}), Status::kBadRoster);
  EXPECT_EQ(status_with_pages(101, {low, high}), Status::kBadRoster);
  EXPECT_EQ(status_with_pages(70, {low, high}), Status::kBadRoster);
  EXPECT_EQ(status_with_pages(100, {}), Status::kBadRoster);
  EXPECT_EQ(status_with_pages(100, {high, low}), Status::kBadRoster);
  EXPECT_EQ(status_with_pages(101, {low, {low.back()}, high}), Status::kBadRoster);
  EXPECT_EQ(status_with_pages(100, {low, {}, high}), Status::kBadRoster);
  EXPECT_EQ(status_with_pages(4001, {ordered(addresses(4001))}), Status::kBadRoster);
  EXPECT_EQ(status({creating(2).field(7, join({all[1], all[0]})).finish()}), Status::kBadRoster);
  EXPECT_EQ(status({creating(2).field(7, join({all[0], all[0]})).finish()}), Status::kBadRoster);
  EXPECT_EQ(status({creating(0).field(7, all[0]).finish()}), Status::kBadRoster);
  EXPECT_EQ(status({creating(100).field(8, kOther).finish()}), Status::kMissingObject);
  EXPECT_EQ(status({creating(100).field(8, head).finish()}), Status::kMalformed);
  EXPECT_EQ(status_with_pages(100, {low, high}), Status::kOk);
}

TEST_F(Refusals, ChangesWithOtherFieldsThanTheirRow) {
  std::vector<Bytes> all = ordered(addresses(65));
  for (const Bytes& wrong :
       {change(kRotate).finish(), change(kRotate).field(2, kGroup).field(3, as_bytes("x")).finish(),
        change(kRotate).field(2, Bytes(31)).finish(), change(kRepartition).field(2, kGroup).finish(),
        with_people(change(kAdd).field(2, kGroup), {kAlice}), with_people(change(kEnrol), {kAlice}),
        creating(0).finish(), creating(65).field(7, join(all)).finish(),
        creating(1).field(8, roster({all[0]})).finish(),
        creating(1).field(7, Writer().u8(3).raw(as_bytes("a@b")).u8(1).u8(0)).finish(),
        change(kEnrol).field(6, big_endian(2u)).field(7, join({all[0], all[1]})).field(9, new_device()).finish()}) {
    EXPECT_EQ(status({wrong}), Status::kMalformed) << to_hex(wrong);
  }
  EXPECT_EQ(status({change(static_cast<Op>(200)).finish()}), Status::kUnsupported);
}

TEST_F(Refusals, TextThatIsNotANameOrAnAddress) {
  for (const std::string& name : std::vector<std::string>{"", std::string(129, 'x'), "a\nb", "\x7f", "\xc2\x9b", "\xff",
                                                          "\xc3", "\xc0\xaf", "\xed\xa0\x80", "\xf4\x90\x80\x80"}) {
    EXPECT_EQ(status({create(kOther, name, {})}), Status::kBadName) << name;
  }
  for (const std::string& address :
       std::vector<std::string>{"", "a@", "@ab", "ab@", "alice", "Alice@b", "a b@c", "a\t@b", "a\u00a0@b", "a\u2028@b",
                                "a\x80@b", std::string(253, 'x') + "@b"}) {
    EXPECT_EQ(status({create(kOther, "Other", {address})}), Status::kBadAddress) << address;
  }
  EXPECT_EQ(status({create(kOther, "Équipe 東京 🔑", {"a@b", "zoë@例え.jp", std::string(252, 'x') + "@b"})}),
            Status::kOk);
}

TEST_F(Refusals, DevicesThatAreKnownUnusableOrTooMany) {
  std::vector<Bytes> changes;
  for (int i = 0; i < 64; i++) changes.push_back(enrol(kAlice, new_device()));
  EXPECT_EQ(status({enrol(kAlice, {})}), Status::kBadDevice);
  EXPECT_EQ(status(changes), Status::kOk);
  EXPECT_EQ(status({changes[7]}), Status::kAlreadyEnrolled);
  EXPECT_EQ(status({enrol(kAlice, new_device())}), Status::kTooManyDevices);
}

TEST_F(Refusals, GroupsPastTheLimitBeforeAnyPartitionIsWritten) {
  EXPECT_EQ(status({creating(10'000'001).field(8, kOther).finish()}), Status::kGroupTooLarge);
  RecordWriter adding = change(kAdd).field(2, kGroup).field(4, Observer(*this).group(kGroup).epoch);
  adding.field(6, big_endian(9'999'981u)).field(8, roster(ordered({kAlice}))).field(8, kOther);
  EXPECT_EQ(status({adding.finish()}), Status::kGroupTooLarge);
  EXPECT_TRUE(platform.stored.empty());
}

TEST_F(Refusals, AnEntryPastTwoMebibytesBeforeAnythingIsStored) {
  Bytes change = rotate(kGroup);
  // These fit until each is made a field.
  EXPECT_REFUSED(apply(std::vector<Bytes>(kMaxObjectSize / change.size(), change)), Status::kTooLarge);
  EXPECT_TRUE(platform.stored.empty());
}

TEST_F(Refusals, TooManyResetsOrPartitions) {
  Team secrets(platform, team, pass_key);
  People people(secrets, std::nullopt);
  Identity alice = read_identities(team, identity(kAlice)).at(0);
  for (int i = 0; i < 20'000; i++) people.renew(alice);
  EXPECT_REFUSED(people.renew(alice), Status::kTooManyResets);

  EXPECT_REFUSED(write_manifest(secrets, std::vector<Slot>(17'772)), Status::kOk);
  EXPECT_REFUSED(write_manifest(secrets, std::vector<Slot>(17'773)), Status::kTooManyPartitions);
}

}  // namespace
}  // namespace cloister::authority::test
