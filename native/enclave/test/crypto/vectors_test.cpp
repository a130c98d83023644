// The primitives against their published test vectors.
#include "crypto/ed25519.h"
#include "crypto/hkdf.h"
#include "crypto/hpke.h"
#include "crypto/sha256.h"
#include "support/test_platform.h"
#include "support/testing.h"

namespace cloister {
namespace {

SecretKey key(const std::string& hex) { return SecretKey(from_hex(hex)); }

TEST(Sha256, MatchesFips180) {
  EXPECT_EQ(to_hex(sha256(as_bytes("abc"))), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  EXPECT_EQ(to_hex(sha256({})), "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855");
}

TEST(Hkdf, MatchesRfc5869Case1) {
  SecretKey prk = hkdf::extract(from_hex("000102030405060708090a0b0c"), Bytes(22, 0x0b));
  EXPECT_EQ(to_hex(prk), "077709362c2e32df0ddc3f0dc47bba6390b6c73bb50f9c3122ec844ad7c2b3e5");
  Bytes out(42);
  hkdf::expand(prk, from_hex("f0f1f2f3f4f5f6f7f8f9"), out);
  EXPECT_EQ(to_hex(out), "3cb25f25faacd57a90434f64d0362f2a2d2d0a90cf1a5a4c5db02d56ecc4c5bf34007208d5b887185865");
}

TEST(Hkdf, MatchesRfc5869Case3WithNoSaltOrInfo) {
  Bytes out(42);
  hkdf::expand(hkdf::extract({}, Bytes(22, 0x0b)), {}, out);
  EXPECT_EQ(to_hex(out), "8da4e775a563c18f715f802a063c5a31b8a11f5c5ee1879ec3454e5f3c738d2d9d201395faa4b61a96c8");
}

TEST(Hkdf, RefusesToWrapItsCounter) {
  Bytes out(255 * 32 + 1);
  EXPECT_REFUSED(hkdf::expand({}, {}, out), Status::kMalformed);
}

TEST(X25519, MatchesRfc7748) {
  SecretKey alice = key("77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a");
  auto bob = to_array<32>(from_hex("de9edb7d7b7dc1b4d35b61c2ece435373f8343c85b78674dadfc7e146f882b4f"));
  EXPECT_EQ(to_hex(x25519::public_key(alice)), "8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a");
  EXPECT_EQ(to_hex(x25519::agree(alice, bob)), "4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742");
}

TEST(X25519, RefusesPeersOfSmallOrder) {
  auto secret = TestPlatform().random<SecretKey>();
  EXPECT_REFUSED(x25519::agree(secret, {0}), Status::kNotAuthentic);
  EXPECT_REFUSED(x25519::agree(secret, {1}), Status::kNotAuthentic);
}

TEST(Ed25519, MatchesRfc8032Test1) {
  ed25519::SigningKey signer(key("9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60"));
  EXPECT_EQ(to_hex(signer.public_key()), "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a");
  ed25519::Signature signature = signer.sign({});
  EXPECT_EQ(to_hex(signature),
            "e5564300c360ac729086e2cc806e828a84877f1eb8e5d974d873e06522490155"
            "5fb8821590a33bacc61e39701cf9b46bd25bf5f0595bbe24655141438e7a100b");
  EXPECT_TRUE(ed25519::verify(signer.public_key(), {}, signature));
  EXPECT_FALSE(ed25519::verify(signer.public_key(), as_bytes("r"), signature));
}

TEST(Ed25519, RefusesASignatureWhoseSIsNotReduced) {
  ed25519::SigningKey signer(TestPlatform().random<SecretKey>());
  ed25519::Signature signature = signer.sign({});
  Bytes order = from_hex("edd3f55c1a631258d69cf7a2def9de1400000000000000000000000000000010");
  for (unsigned i = 0, carry = 0; i < 32; i++, carry >>= 8) {
    carry += signature[32 + i] + order[i];
    signature[32 + i] = static_cast<uint8_t>(carry);
  }
  EXPECT_FALSE(ed25519::verify(signer.public_key(), {}, signature));
}

// Cases 13 and 16 of McGrew and Viega's specification.
TEST(AesGcm, MatchesTheEmptyCase) {
  Bytes sealed(AesGcm::kTagSize);
  AesGcm(SecretKey()).seal({}, {}, {}, sealed);
  EXPECT_EQ(to_hex(sealed), "530f8afbc74536b9a963b4f1c4cb738b");
}

TEST(AesGcm, MatchesTheCaseWithAssociatedDataAndReleasesNothingForged) {
  AesGcm cipher(key("feffe9928665731c6d6a8f9467308308feffe9928665731c6d6a8f9467308308"));
  auto nonce = to_array<12>(from_hex("cafebabefacedbaddecaf888"));
  Bytes aad = from_hex("feedfacedeadbeeffeedfacedeadbeefabaddad2");
  Bytes plain = from_hex(
      "d9313225f88406e5a55909c5aff5269a86a7a9531534f7da2e4c303d8a318a72"
      "1c3c0c95956809532fcf0e2449a6b525b16aedf5aa0de657ba637b39");
  Bytes sealed(plain.size() + AesGcm::kTagSize);
  cipher.seal(nonce, aad, plain, sealed);
  EXPECT_EQ(to_hex(sealed),
            "522dc1f099567d07f47f37a32a84427d643a8cdcbfe5c0c97598a2bd2555d1aa"
            "8cb08e48590dbb3da7b08b1056828838c5f61e6393ba7a0abcc9f662"
            "76fc6ece0f4e1768cddf8853bb2d551b");

  Bytes opened(plain.size());
  cipher.open(nonce, aad, sealed, opened);
  EXPECT_EQ(opened, plain);
  for (uint8_t& byte : sealed) {
    byte ^= 1;
    EXPECT_REFUSED(cipher.open(nonce, aad, sealed, opened), Status::kNotAuthentic);
    EXPECT_EQ(opened, Bytes(plain.size()));
    byte ^= 1;
  }
}

// From the full set of vectors that RFC 9180 cites: its appendix has none for AES-256 with X25519.
TEST(Hpke, MatchesTheCfrgVector) {
  struct : TestPlatform {
    void fill_random(MutableByteView out) override {
      copy_exactly(key("179d4b53b6365c45b600c4163b61d95cbc2f4d9e36f1695558dce265ab8bab11"), out);
    }
  } ephemeral;
  SecretKey recipient = key("497b4502664cfea5d5af0b39934dac72242a74f8480451e1aee7d6a53320333d");
  ByteView info = as_bytes("Ode on a Grecian Urn");
  ByteView aad = as_bytes("Count-0");
  ByteView plain = as_bytes("Beauty is truth, truth beauty");

  Bytes sealed = hpke::seal(ephemeral, x25519::public_key(recipient), info, aad, plain);
  EXPECT_EQ(to_hex(sealed),
            "6c93e09869df3402d7bf231bf540fadd35cd56be14f97178f0954db94b7fc256"
            "e5d84cd531cfb583096e7cfa9641bd3079cf3a91cda813c52deb5f512be9931980a41de125a925cdad859d5b7a");
  EXPECT_TRUE(equal(hpke::open(recipient, info, aad, sealed), plain));
}

}  // namespace
}  // namespace cloister
