#include "abe/scheme.h"
#include "crypto/keys.h"
#include "ibbe/curve.h"

namespace cloister::abe {
namespace {

using ibbe::G1;
using ibbe::Gt;
using ibbe::Scalar;

const Bytes kA = flag("a"), kB = flag("b"), kC = flag("c"), kD = flag("d");

// Every kind of gate, a label that is used twice, and an `or` whose leaves are parted by a gate.
const Bytes kPolicy = policy(
    gate(2, {gate(1, {kA, gate(2, {kB, kC}), kD}), number("n", kAtLeast, 3), gate(2, {kA, text("t", "é")}), kD}));
const Bytes kAttributes = attributes({kB, kC, text("t", "é"), number("n", kEqual, 5)});

struct Sevens : TestPlatform {
  void fill_random(MutableByteView out) override { std::fill(out.begin(), out.end(), 7); }
};

// AbeVectorsTest.java pins the same values for the second implementation.
TEST_F(AbeScheme, MatchesThePinnedVectors) {
  Sevens sevens;
  auto capsule = [&](const Bytes& terms) {
    Bytes sealed = seal(sevens, epoch, Terms(terms), c, key);
    return to_hex(sha256(ByteView(sealed).first(sealed.size() - sizeof(keys::Wrapped))));
  };
  EXPECT_EQ(to_hex(sha256(epoch.public_key)), "b5d855947e4176eb21a425b23a57e83faaa725cad28dbdd5a61104509cecf0b5");
  EXPECT_EQ(to_hex(sha256(master.issue(sevens, Terms(kAttributes)))),
            "6ba8ad2e96c08a04debea2b0fd1d4aaae9e873a2c8b824c453eb954834e88a07");
  EXPECT_EQ(to_hex(sha256(master.issue(sevens, Terms(kPolicy)))),
            "3d719381dfc87c1f2132b139a8b65d4b8895ae2525e70e0419c7e94c31020d76");
  EXPECT_EQ(capsule(kPolicy), "9800f88b8576ce67afe12ae70e9b58fc325271f8e192ff89d9aec2d6f77f4bc6");
  EXPECT_EQ(capsule(kAttributes), "a828bebe4c5b2bdea0f14497ba24619df90b517688d9c674fed74d1e3a9e958b");
}

TEST_F(AbeScheme, OpensForExactlyTheSubsetsThatMeetThePolicy) {
  Bytes wanted = policy(gate(2, {gate(1, {kA, gate(2, {kB, kC}), kD}), gate(2, {kA, kC}), kB, gate(2, {kA, kB, kD})}));
  Bytes sealed = seal_to(wanted);
  Bytes policy_key = issue(wanted);
  for (int subset = 1; subset < 16; subset++) {
    bool a = subset & 1, b = subset & 2, c = subset & 4, d = subset & 8;
    Bytes held = attributes({a ? kA : Bytes(), b ? kB : Bytes(), c ? kC : Bytes(), d ? kD : Bytes()});
    bool expected = (a || (b && c) || d) + (a && c) + b + (a + b + d >= 2) >= 2;
    EXPECT_EQ(opens(issue(held), wanted, sealed), expected) << subset;
    EXPECT_EQ(opens(policy_key, held, seal_to(held)), expected) << subset;
  }
}

// Every key that takes each of its points from one of two. Only a key that is wholly one of them may open.
std::vector<Bytes> mixtures(const Bytes& terms, ByteView first, ByteView second, const std::vector<size_t>& sizes) {
  std::vector<Bytes> keys;
  for (size_t choice = 0; choice < 1u << sizes.size(); choice++) {
    Writer key;
    key.bytes(terms);
    for (size_t i = 0, offset = 0; i < sizes.size(); offset += sizes[i++]) {
      key.raw(((choice >> i & 1) != 0 ? second : first).slice(offset, sizes[i]));
    }
    keys.push_back(key.take());
  }
  return keys;
}

ByteView last(const Bytes& bytes, size_t size) { return ByteView(bytes).from(bytes.size() - size); }

TEST_F(AbeScheme, AttributesOfTwoKeysDoNotCombine) {
  Bytes wanted = policy(gate(2, {kB, kC}));
  Bytes sealed = seal_to(wanted);
  auto count_opening = [&](const Bytes& first, const Bytes& second) {
    std::vector<Bytes> keys = mixtures(attributes({kB, kC}), last(first, 240), last(second, 240), {48, 96, 48, 48});
    return std::count_if(keys.begin(), keys.end(), [&](const Bytes& mixed) { return opens(mixed, wanted, sealed); });
  };
  // Each has one of the two attributes, in the place that it has in the mixture.
  EXPECT_EQ(count_opening(issue(attributes({kB, kD})), issue(attributes({kA, kC}))), 0);
  EXPECT_EQ(count_opening(issue(attributes({kB, kC})), issue(attributes({kB, kC}))), 2);
}

TEST_F(AbeScheme, RowsOfTwoPolicyKeysDoNotCombine) {
  Bytes held = attributes({kA, kB});
  Bytes sealed = seal_to(held);
  Bytes both = policy(gate(2, {kA, kB}));
  auto count_opening = [&](const Bytes& first, const Bytes& second) {
    std::vector<Bytes> keys = mixtures(both, last(first, 192), last(second, 192), {96, 48, 48});
    return std::count_if(keys.begin(), keys.end(), [&](const Bytes& mixed) { return opens(mixed, held, sealed); });
  };
  EXPECT_EQ(count_opening(issue(policy(gate(2, {kA, kC}))), issue(policy(gate(2, {kC, kB})))), 0);
  EXPECT_EQ(count_opening(issue(both), issue(both)), 2);
}

TEST_F(AbeScheme, RowsOfOneLabelAndOneShareStillDiffer) {
  Bytes sealed = seal_to(policy(gate(1, {kA, kA})));
  EXPECT_FALSE(equal(ByteView(sealed).slice(3 * 96, 48), ByteView(sealed).slice(3 * 96 + 48, 48)));
}

// The sign flag gives another valid point. In a row that the reader does not use, only encrypting again notices.
TEST_F(AbeScheme, AChangeToAnyPartIsRefused) {
  Bytes either = policy(gate(1, {kA, kB}));
  for (const auto& [held, terms] : {std::pair(attributes({kA}), either), {either, attributes({kA, kC})}}) {
    Bytes user_key = issue(held);
    Bytes sealed = seal_to(terms);
    ASSERT_TRUE(opens(user_key, terms, sealed));
    for (size_t i = 0; i < sealed.size(); i += 8) {
      Bytes altered = sealed;
      altered[i] ^= 0x20;
      EXPECT_FALSE(opens(user_key, terms, altered)) << i;
    }
    EXPECT_FALSE(opens(user_key, terms, joined(sealed, {{0}})));
    EXPECT_FALSE(opens(user_key, terms, Bytes(sealed.begin(), sealed.end() - 1)));
  }
}

TEST_F(AbeScheme, BindsTermsTeamEpochAndContext) {
  Bytes terms = policy(gate(1, {kA, kB}));
  Bytes user_key = issue(attributes({kA}));
  Bytes sealed = seal_to(terms);
  EXPECT_FALSE(opens(user_key, policy(gate(1, {kA, kC})), sealed));
  for (uint8_t* byte : {&epoch.team[0], &epoch.id[0], &epoch.public_key.back(), &c[0]}) {
    *byte ^= 1;
    EXPECT_FALSE(opens(user_key, terms, sealed));
    *byte ^= 1;
  }
  EXPECT_TRUE(opens(user_key, terms, sealed));
}

TEST_F(AbeScheme, AKeyOfAnotherEpochOrFormOpensNothing) {
  Bytes sealed = seal_to(policy(kA));
  Bytes stale = to_bytes(MasterSecret(key).issue(platform, Terms(attributes({kA}))));
  EXPECT_FALSE(opens(stale, policy(kA), sealed));
  EXPECT_FALSE(opens(issue(policy(kA)), policy(kA), sealed));
}

TEST_F(AbeScheme, APublicKeyOutsideTheGroupIsRefused) {
  epoch.public_key[100] ^= 1;
  EXPECT_REFUSED(seal_to(policy(kA)), Status::kNotAuthentic);
  epoch.public_key = {};
  EXPECT_REFUSED(seal_to(policy(kA)), Status::kNotAuthentic);
  epoch.public_key[47] = 1;
  EXPECT_REFUSED(seal_to(policy(kA)), Status::kNotAuthentic);
}

TEST(AbeCurve, ASumOutsideTheGroupIsRefused) {
  // x = 4 is on the curve, and not in G1.
  Bytes outside(48);
  outside.front() = 0x80;
  outside.back() = 4;
  blst_p1_affine point;
  ASSERT_EQ(blst_p1_uncompress(&point, outside.data()), BLST_SUCCESS);
  EXPECT_REFUSED(G1::decompress_sum({{G1::generator().compress(), Scalar(1)}, {outside, Scalar(1)}}),
                 Status::kNotAuthentic);
}

TEST(AbeCurve, TablesAgreeWithPlainMultiplication) {
  const ibbe::FixedBase& table = ibbe::FixedBase::generator();
  Gt base = Gt::pair({{G1::generator(), ibbe::G2::generator()}});
  for (const Scalar& x : {Scalar(0), Scalar(1), Scalar(0xfedcba9876543210), -Scalar(1)}) {
    EXPECT_EQ(to_hex(table.times(x).compress()), to_hex(G1::generator().times(x).compress()));
    EXPECT_EQ(to_hex(ibbe::G2::generator_times(x).compress()), to_hex(ibbe::G2::generator().times(x).compress()));
    EXPECT_EQ(to_hex(base.power(x).serialize()),
              to_hex(Gt::pair({{G1::generator().times(x), ibbe::G2::generator()}}).serialize()));
  }
}

}  // namespace
}  // namespace cloister::abe
