#include "abe/abe.h"
#include "abe/encoding.h"
#include "boundary/core_fixture.h"

namespace cloister::abe {
namespace {

// The fixture's key is both the device's and the one that is sealed.
class AbeCall : public CoreFixture {
 protected:
  Bytes sealing(const Bytes& terms) {
    return request(Operation::kSealToTerms, {id, id, public_key, terms, purpose, handle});
  }

  Bytes unsealing(const Bytes& terms) {
    return request(Operation::kUnsealWithTerms,
                   {handle, purpose, delivered, id, id, public_key, terms, purpose, sealed});
  }

  const MasterSecret master{SecretKey(Bytes(32, 1))};
  const Bytes id = Bytes(32, 2);
  const Bytes public_key = to_bytes(master.public_key());
  const Bytes purpose = to_bytes(context("test"));
  const Bytes wanted = policy(flag("a"));
  const Bytes delivered = keys::seal(platform, keys::recipient(keys::public_keys(key)), purpose,
                                     master.issue(platform, Terms(attributes({flag("a")}))));
  const Bytes sealed = value(Operation::kSealToTerms, {id, id, public_key, wanted, purpose, handle});
};

TEST_F(AbeCall, ADeliveredKeyOpensToAHandle) {
  Result result = send(unsealing(wanted));
  ASSERT_EQ(result.status, Status::kOk);
  Bytes opened = to_bytes(Reader(result.buffer).bytes());
  EXPECT_EQ(value(Operation::kCommit, {opened, purpose}), to_bytes(keys::commit(key, purpose)));
}

TEST_F(AbeCall, ADeliveredKeyDoesNotComeOut) {
  EXPECT_EQ(send(request(Operation::kUnseal, {handle, purpose, delivered})).status, Status::kNotAuthentic);
}

TEST_F(AbeCall, ATrialKeyOpensItsOwnEpochAndNoneThatTheHandleIsMasterOf) {
  Bytes recipient = to_bytes(keys::recipient(keys::public_keys(key)));
  Bytes issued = value(Operation::kTrialKey, {handle, attributes({flag("a")}), recipient, purpose});
  auto opening = [&](const Bytes& epoch) {
    Bytes box = value(Operation::kSealToTerms, {id, id, epoch, wanted, purpose, handle});
    return send(request(Operation::kUnsealWithTerms, {handle, purpose, issued, id, id, epoch, wanted, purpose, box}));
  };
  EXPECT_EQ(opening(value(Operation::kTrialEpoch, {handle})).status, Status::kOk);
  EXPECT_EQ(opening(to_bytes(MasterSecret(key).public_key())).status, Status::kNotAuthentic);
}

TEST_F(AbeCall, BadRequestsAddNoHandle) {
  for (const Bytes& good : {sealing(wanted), unsealing(wanted)}) {
    for (size_t size = 0; size < good.size(); size++) {
      EXPECT_EQ(send(ByteView(good).first(size)).status, Status::kMalformed) << size;
    }
    EXPECT_EQ(send(joined(good, {{0}})).status, Status::kMalformed);
  }
  EXPECT_EQ(send(sealing(policy(flag("A")))).status, Status::kMalformed);
  EXPECT_EQ(send(unsealing(policy(flag("A")))).status, Status::kMalformed);
  EXPECT_EQ(send(sealing(policy(gate(1, flags(100))))).status, Status::kMalformed) << "the reply has too little room";
  EXPECT_EQ(number(value(Operation::kGenerate, {})), number(handle) + 1);
}

}  // namespace
}  // namespace cloister::abe
