#include "ibbe/scheme.h"

namespace cloister::ibbe {
namespace {

using Ibbe = Scheme;

TEST_F(Ibbe, EveryMemberDecrypts) {
  for (size_t size : {1, 2, 3, 7}) {
    Members members = people(size);
    Broadcast sent = master.encrypt(platform, members);
    for (size_t i = 0; i < size; i++) {
      EXPECT_EQ(decrypt_as(members, i, sent.header), to_hex(sent.key)) << i << " of " << size;
    }
  }
}

TEST_F(Ibbe, DecryptsWhereTheAlgorithmsChangeAndAtTheLargestSize) {
  for (size_t size : {32, 33, 34, 65, 257, 4000}) {
    Members members = people(size);
    Broadcast sent = master.encrypt(platform, members);
    EXPECT_EQ(decrypt_as(members, size / 2, sent.header), to_hex(sent.key)) << size;
  }
}

TEST_F(Ibbe, AnOutsiderGetsAnotherKey) {
  Members members = people(4);
  Broadcast sent = master.encrypt(platform, members);

  members.push_back(person());
  EXPECT_NE(decrypt_as(members, 4, sent.header), to_hex(sent.key));
  members.erase(members.begin());
  EXPECT_NE(decrypt_as(members, 3, sent.header), to_hex(sent.key));
}

TEST_F(Ibbe, AUserKeyOfAnotherTeamGetsAnotherKey) {
  Members members = people(3);
  Broadcast sent = master.encrypt(platform, members);
  UserKey foreign = MasterSecret(platform.random<SecretKey>()).extract(members[0]);

  EXPECT_NE(to_hex(decrypt(foreign, sent.header, all_but(members, 0), master.powers(2))), to_hex(sent.key));
}

TEST_F(Ibbe, RefusesAnEmptyOrOversizedSet) {
  EXPECT_REFUSED(master.encrypt(platform, {}), Status::kMalformed);
  EXPECT_REFUSED(master.encrypt(platform, people(kMaxMembers + 1)), Status::kMalformed);
}

TEST_F(Ibbe, PowersAndUserKeysAreThoseOfTheFormat) {
  Scalar gamma = secret("ibbe-gamma");
  G1 h = G1::generator();
  EXPECT_EQ(to_hex(master.powers(3)), to_hex(h.serialize()) + to_hex(h.times(gamma).serialize()) +
                                          to_hex(h.times(gamma).times(gamma).serialize()));

  IdentityHash u = person();
  EXPECT_EQ(to_hex(G2::decompress(master.extract(u)).times(gamma + Scalar::reduce(u)).compress()),
            to_hex(G2::generator().times(secret("ibbe-generator")).compress()));
}

// The expected value is from Python's hashlib. Its first byte was 0xeb before clearing.
TEST(IdentityHash, IsThatOfTheFormat) {
  EXPECT_EQ(to_hex(hash_identity(Bytes(32, 1), as_bytes("a@example.org"), Bytes(16, 3))),
            "2be274fc8af9db2cc18a254dc3219ab788e4553cf1df95431c9018d83d73f323");
}

// A decryption that works, for each test to spoil in one place.
class HostileInput : public Scheme {
 protected:
  Status status() const {
    return status_of([&] { decrypt(user_key, header, others, powers); });
  }

  // Writes `bytes` over part of an input, for one decryption.
  Status status_with(Bytes& input, size_t offset, const Bytes& bytes) {
    Bytes original = input;
    copy_exactly(bytes, MutableByteView(input).slice(offset, bytes.size()));
    Status result = status();
    input = original;
    return result;
  }

  static Bytes point(size_t size, uint8_t first, uint8_t last) {
    Bytes bytes(size);
    bytes.front() = first;
    bytes.back() = last;
    return bytes;
  }

  void SetUp() override { ASSERT_EQ(status(), Status::kOk); }

  Members members = people(3);
  Bytes user_key = to_bytes(master.extract(members[0]));
  Bytes header = to_bytes(master.encrypt(platform, members).header);
  Bytes others = all_but(members, 0);
  Bytes powers = master.powers(2);
};

TEST_F(HostileInput, RefusesEachWrongLength) {
  for (Bytes* input : {&user_key, &header, &others, &powers}) {
    Bytes original = *input;
    for (size_t size : {size_t{0}, original.size() - 1, original.size() + 1, original.size() * 2}) {
      input->resize(size);
      EXPECT_EQ(status(), Status::kNotAuthentic) << size << " for " << original.size();
      *input = original;
    }
  }
}

TEST_F(HostileInput, RefusesTooManyMembers) {
  others = all_but(people(kMaxMembers + 1), 0);
  Writer repeated;
  for (size_t i = 0; i < kMaxMembers; i++) repeated.raw(ByteView(powers).first(kPowerSize));
  powers = repeated.take();
  EXPECT_EQ(status(), Status::kNotAuthentic);
}

TEST_F(HostileInput, RefusesWhatNoIdentityHashesTo) {
  EXPECT_EQ(status_with(others, 32, Bytes(32, 0)), Status::kNotAuthentic);
  EXPECT_EQ(status_with(others, 32, {0x40}), Status::kNotAuthentic);
}

TEST_F(HostileInput, RefusesInvalidPointsOfG2) {
  Bytes outside = point(96, 0x80, 2);
  blst_p2_affine on_curve;
  ASSERT_EQ(blst_p2_uncompress(&on_curve, outside.data()), BLST_SUCCESS);
  Bytes identity = point(96, 0xc0, 0), off_curve = point(96, 0x80, 1);
  Bytes unflagged = point(96, 0, 2), unreduced = point(96, 0x9f, 0);

  for (const Bytes& bad : {outside, identity, off_curve, unflagged, unreduced}) {
    EXPECT_EQ(status_with(user_key, 0, bad), Status::kNotAuthentic) << to_hex(bad);
    EXPECT_EQ(status_with(header, 0, bad), Status::kNotAuthentic) << to_hex(bad);
  }
}

TEST_F(HostileInput, RefusesInvalidPointsOfG1) {
  Bytes outside = point(48, 0x80, 4);
  blst_p1_affine on_curve;
  ASSERT_EQ(blst_p1_uncompress(&on_curve, outside.data()), BLST_SUCCESS);
  Bytes identity = point(48, 0xc0, 0), off_curve = point(48, 0x80, 1);
  Bytes unflagged = point(48, 0, 4), unreduced = point(48, 0x9f, 0), order_3 = point(48, 0x80, 0);

  for (const Bytes& bad : {outside, identity, off_curve, unflagged, unreduced, order_3}) {
    EXPECT_EQ(status_with(header, 96, bad), Status::kNotAuthentic) << to_hex(bad);
  }
}

TEST_F(HostileInput, RefusesInvalidPowers) {
  blst_p1_affine on_curve;
  ASSERT_EQ(blst_p1_uncompress(&on_curve, point(48, 0x80, 4).data()), BLST_SUCCESS);
  Bytes outside(kPowerSize);
  blst_p1_affine_serialize(outside.data(), &on_curve);
  Bytes identity = point(96, 0x40, 0), off_curve = point(96, 1, 1), order_3 = point(96, 0, 2);
  Bytes compressed = to_bytes(G1::generator().compress());

  for (const Bytes& bad : {outside, identity, off_curve, order_3, compressed}) {
    EXPECT_EQ(status_with(powers, kPowerSize, bad), Status::kNotAuthentic) << to_hex(bad);
  }
}

}  // namespace
}  // namespace cloister::ibbe
