#include "crypto/keys.h"

#include "support/test_platform.h"
#include "support/testing.h"

namespace cloister {
namespace {

class Keys : public testing::Test {
 protected:
  // `open` takes a key, a context and a box, and must accept only the three that made it.
  template <typename Open>
  void expect_opens_only_as_made(Bytes box, Open open) {
    EXPECT_TRUE(equal(open(key, purpose, box), secret));
    EXPECT_REFUSED(open(secret, purpose, box), Status::kNotAuthentic);
    EXPECT_REFUSED(open(key, context("other"), box), Status::kNotAuthentic);
    EXPECT_REFUSED(open(key, purpose, Writer().raw(box).u8(0)), Status::kNotAuthentic);
    for (size_t i = 0; i < box.size(); i++) {
      EXPECT_REFUSED(open(key, purpose, ByteView(box).first(i)), Status::kNotAuthentic);
      box[i] ^= 0x80;
      EXPECT_REFUSED(open(key, purpose, box), Status::kNotAuthentic);
      box[i] ^= 0x80;
    }
  }

  TestPlatform platform;
  SecretKey key = platform.random<SecretKey>();
  SecretKey secret = platform.random<SecretKey>();
  SecretBytes purpose = context("test");
};

TEST(Context, HasTheDocumentedBytes) {
  EXPECT_EQ(to_hex(context("a", {as_bytes("b"), {}})), to_hex(as_bytes("cloister/1/a")) +
                                                           "00"
                                                           "0000000162"
                                                           "00000000");
}

TEST_F(Keys, AWrappedKeyOpensOnlyAsMade) {
  expect_opens_only_as_made(to_bytes(keys::wrap(platform, key, purpose, secret)), keys::unwrap);
}

TEST_F(Keys, EncryptedDataOpensOnlyAsMade) {
  expect_opens_only_as_made(keys::encrypt(platform, key, purpose, secret), keys::decrypt);
}

TEST_F(Keys, ASealedMessageOpensOnlyAsMade) {
  expect_opens_only_as_made(keys::seal(platform, keys::recipient(keys::public_keys(key)), purpose, secret),
                            keys::unseal);
}

TEST_F(Keys, DecryptDoesNotRevealAWrappedKey) {
  EXPECT_REFUSED(keys::decrypt(key, purpose, keys::wrap(platform, key, purpose, secret)), Status::kNotAuthentic);
}

TEST_F(Keys, ACommitmentIsNotTheDerivedKey) {
  EXPECT_FALSE(equal(keys::commit(key, purpose), keys::derive(key, purpose)));
}

}  // namespace
}  // namespace cloister
