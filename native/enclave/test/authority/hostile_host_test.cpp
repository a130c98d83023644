#include "authority/observer.h"
#include "boundary/core.h"

namespace cloister::authority::test {
namespace {

const Id kGroup = group_id(1);

class HostileHost : public testing::Test, protected Host {
 protected:
  HostileHost() { apply({create(kGroup, "Staff", addresses(100)), reset(addresses(1))}); }
};

TEST_F(HostileHost, EveryObjectThatIsLoadedIsCheckedAgainstItsId) {
  Bytes before = head, change = remove(kGroup, addresses(70));
  apply({change});
  std::vector<Bytes> needed = platform.loaded;
  for (Kind kind : {Kind::kEntry, Kind::kLeaf, Kind::kEpoch, Kind::kManifest, Kind::kPartition, Kind::kRoster}) {
    EXPECT_GT(count_of(kind, needed), 0u);
  }
  head = before;
  for (const Bytes& object : needed) {
    Id id = sha256(object);
    platform.objects[id].back() ^= 1;
    EXPECT_REFUSED(apply({change}), Status::kNotAuthentic);
    platform.objects.erase(id);
    EXPECT_REFUSED(apply({change}), Status::kMissingObject);
    EXPECT_EQ(count_of(Kind::kEntry, platform.stored), 0u);
    platform.objects[id] = object;
  }
}

TEST_F(HostileHost, AParentMustBeAnEntryThatThisTeamSigned) {
  Host other(true);
  Bytes altered = platform.objects.at(to_array<32>(head));
  altered[altered.size() - 65] ^= 1;
  RecordWriter forged = RecordWriter(Kind::kEntry).field(1, big_endian(kTime)).field(2, as_bytes("Admin"));
  for (const Bytes& parent : {other.platform.stored.back(), forged.sign(keys::signing_key(auditor), team), altered,
                              founding.charter, platform.objects.at(Observer(*this).group(kGroup).epoch), Bytes()}) {
    head = to_bytes(records::store(platform, parent));
    EXPECT_REFUSED(apply({rotate(kGroup)}), Status::kForeignParent);
  }
}

TEST_F(HostileHost, ParentsAreWholeDistinctAndFew) {
  Bytes one = head;
  head = join(std::vector<Bytes>(9, one));
  EXPECT_REFUSED(apply({}), Status::kTooManyParents);
  head = join({one, one});
  EXPECT_REFUSED(apply({}), Status::kMalformed);
  head.pop_back();
  EXPECT_REFUSED(apply({rotate(kGroup)}), Status::kMalformed);
}

TEST_F(HostileHost, TheAuthorityOpensOnlyWithItsPassKeyOnItsMachine) {
  EXPECT_REFUSED(unseal(platform, auditor, founding.sealed_authority), Status::kAuthorityDoesNotOpen);
  platform.machine_key.data()[0] = 1;
  EXPECT_REFUSED(apply({rotate(kGroup)}), Status::kAuthorityDoesNotOpen);
}

TEST_F(HostileHost, NoByteOfTheSealedAuthorityCanBeChanged) {
  constexpr size_t kVersionOffset = 4;
  for (size_t i = 0; i < founding.sealed_authority.size(); i++) {
    Bytes sealed = founding.sealed_authority;
    sealed[i] ^= 1;
    EXPECT_REFUSED(unseal(platform, pass_key, sealed),
                   i == kVersionOffset ? Status::kUnsupported : Status::kAuthorityDoesNotOpen);
    EXPECT_REFUSED(unseal(platform, pass_key, ByteView(founding.sealed_authority).first(i)),
                   Status::kAuthorityDoesNotOpen);
  }
}

TEST_F(HostileHost, AMutatedChangeIsRefusedOrLeavesAStateThatReads) {
  std::mt19937_64 random(1);
  Bytes before = head;
  size_t refused = 0;
  for (const Bytes& original : {add(kGroup, addresses(2, 100)), remove(kGroup, addresses(2)), expel(addresses(2)),
                                create(group_id(2), "Other", addresses(2))}) {
    for (int round = 0; round < 100; round++) {
      Bytes change = original;
      change[random() % change.size()] ^= 1 << random() % 8;
      head = before;
      Status status = status_of([&] { apply({change}); });
      EXPECT_NE(status, Status::kInternal);
      refused += status != Status::kOk;
      size_t members = 0;
      Observer::Group group = Observer(*this).group(kGroup);
      for (const Observer::Slot& slot : group.slots) members += slot.size;
      EXPECT_EQ(members, group.members);
    }
  }
  EXPECT_GT(refused, 200u);
}

// Goes through the general call, as Java does.
class AuthorityCalls : public testing::Test {
 protected:
  Status call(uint8_t operation, std::initializer_list<ByteView> arguments) {
    Writer request;
    request.u8(1).u8(operation);
    for (ByteView argument : arguments) request.bytes(argument);
    Bytes reply(Core::kReplyCapacity);
    size_t size = 0;
    Status status = core_.call(request, reply, &size);
    values_.clear();
    for (Reader in(ByteView(reply).first(size)); in.remaining() > 0;) values_.push_back(to_bytes(in.bytes()));
    return status;
  }

  TestPlatform platform_;
  Core core_{platform_};
  std::vector<Bytes> values_;
};

TEST_F(AuthorityCalls, SetUpAndApplyFollowTheTermsAndMakeNoHandle) {
  ASSERT_EQ(call(2, {}), Status::kOk);
  Bytes pass = values_[0];
  auto time = big_endian(kTime);
  auto name = as_bytes("Acme");
  Bytes auditor(32, 7), no{0}, yes{1};
  EXPECT_EQ(call(32, {pass, time, name, name, auditor, Bytes{2}}), Status::kMalformed);
  EXPECT_EQ(call(32, {pass, time, {}, name, auditor, no}), Status::kBadName);
  EXPECT_EQ(call(32, {pass, time, name, as_bytes("\n"), auditor, no}), Status::kBadName);
  ASSERT_EQ(call(32, {pass, time, name, as_bytes("Admin"), auditor, yes}), Status::kOk);
  Bytes charter = values_.at(0), sealed = values_.at(1);

  auto signer = to_array<32>(ByteView(charter).slice(52, 32));
  records::Fields fields = records::read_signed(charter, Kind::kCharter, Id{}, signer).fields;
  EXPECT_EQ(fields.u64(1), kTime);
  EXPECT_TRUE(equal(fields.one(2), name));
  EXPECT_TRUE(equal(fields.one(3), auditor));
  EXPECT_TRUE(fields.flag(4));
  EXPECT_EQ(fields.u8(5), 4);
  EXPECT_EQ(records::read_sole_field(platform_.objects.at(fields.id(6)), Kind::kPowers).size(), 4000u * 96);

  ASSERT_EQ(call(33, {pass, sealed, time, {}, {}, {}, {}}), Status::kOk);
  ASSERT_EQ(values_.size(), 1u);
  EXPECT_REFUSED(
      records::read_signed(platform_.objects.at(to_array<32>(values_[0])), Kind::kEntry, sha256(charter), signer),
      Status::kOk);

  // Handles count up.
  ASSERT_EQ(call(2, {}), Status::kOk);
  EXPECT_EQ(Reader(values_[0]).u64(), Reader(pass).u64() + 1);
}

}  // namespace
}  // namespace cloister::authority::test
