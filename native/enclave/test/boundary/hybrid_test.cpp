#include "crypto/hybrid.h"

#include "boundary/core_fixture.h"

namespace cloister {
namespace {

class Hybrid : public CoreFixture {
 protected:
  Status wrap_for(const Bytes& recipients) {
    return send(request(Operation::kHybrid, {{0}, handle, handle, recipients})).status;
  }

  const hybrid::Party sender{platform.random<SecretKey>()};
  const hybrid::Party recipient{platform.random<SecretKey>()};
};

TEST_F(Hybrid, OnlyTheRecipientUnwraps) {
  hybrid::Wrapped wrapped = sender.wrap(recipient.public_key(), key);
  EXPECT_TRUE(equal(recipient.unwrap(sender.public_key(), wrapped), key));
  EXPECT_REFUSED(hybrid::Party(key).unwrap(sender.public_key(), wrapped), Status::kNotAuthentic);
}

TEST_F(Hybrid, AgreesUnderNoKeyThatAnythingIsSealedTo) {
  EXPECT_NE(hybrid::Party(key).public_key(), keys::recipient(keys::public_keys(key)));
}

TEST_F(Hybrid, RefusesRecipientsThatAreBrokenOrTooMany) {
  EXPECT_EQ(wrap_for(Bytes(64 * 32, 9)), Status::kOk);
  EXPECT_EQ(wrap_for(Bytes(65 * 32, 9)), Status::kMalformed);
  EXPECT_EQ(wrap_for(Bytes(33, 9)), Status::kMalformed);
  EXPECT_EQ(wrap_for(Bytes(32, 0)), Status::kNotAuthentic);
}

}  // namespace
}  // namespace cloister
