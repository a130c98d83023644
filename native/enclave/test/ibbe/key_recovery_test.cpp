// Why every header has a k of its own, where the IBBE-SGX paper keeps k when it adds a member.
//
// Take two headers under one k, for sets with the polynomials A and B, and an outsider v. The
// combination B(−H(v))·A − A(−H(v))·B vanishes at −H(v), so it is (x + H(v))·Q for some polynomial
// Q. The same combination of the two C2 is then a header that v decrypts as any member would, with
// Q in the place of the other members' polynomial.
#include "ibbe/scheme.h"

namespace cloister::ibbe {
namespace {

// What storage shows of a partition.
struct Published {
  Members members;
  Header header;

  G2 c1() const { return G2::decompress(ByteView(header).first(G2::kCompressedSize)); }
  G1 c2() const { return G1::decompress(ByteView(header).from(G2::kCompressedSize)); }

  Polynomial polynomial() const {
    std::vector<Scalar> terms;
    for (const IdentityHash& member : members) terms.push_back(Scalar::reduce(member));
    return expand(terms);
  }
};

// The key of `a`, from public values and the outsider's own user key alone.
std::string recover(const Published& a, const Published& b, ByteView powers, const IdentityHash& outsider,
                    const UserKey& user_key) {
  Scalar root = -Scalar::reduce(outsider);
  Polynomial pa = a.polynomial(), pb = b.polynomial();
  Scalar weight_a = evaluate(pb, root), weight_b = -evaluate(pa, root);
  G1 c2 = G1::sum_of_multiples(Writer().raw(a.c2().serialize()).raw(b.c2().serialize()), {weight_a, weight_b});

  size_t size = std::max(pa.size(), pb.size());
  pa.resize(size);
  pb.resize(size);
  Polynomial q(size - 1);
  Scalar carry;
  for (size_t i = size - 1; i > 0; i--) {
    carry = q[i - 1] = weight_a * pa[i] + weight_b * pb[i] + carry * root;
  }

  Scalar exponent = q.front().inverse();
  G1 sum = G1::sum_of_multiples(powers, {q.begin() + 1, q.end()});
  Gt shared = Gt::pair({{sum.times(exponent), a.c1()}, {c2.times(exponent), G2::decompress(user_key)}});
  return to_hex(hkdf::extract(context("broadcast-key"), shared.serialize()));
}

class KeyRecovery : public Scheme {
 protected:
  // The paper's add: C1 and the key stay, and C2 is raised to γ + H(u).
  Published add_as_in_the_paper(Published partition, const IdentityHash& member) const {
    G1 c2 = partition.c2().times(secret("ibbe-gamma") + Scalar::reduce(member));
    copy_exactly(c2.compress(), MutableByteView(partition.header).from(G2::kCompressedSize));
    partition.members.push_back(member);
    return partition;
  }

  std::string recover_as_outsider(const Published& a, const Published& b) {
    IdentityHash outsider = person();
    return recover(a, b, master.powers(10), outsider, master.extract(outsider));
  }

  void expect_no_recovery(const Members& other_members) {
    Broadcast other = master.encrypt(platform, other_members);
    Published second{other_members, other.header};
    for (const std::string& guess : {recover_as_outsider(first, second), recover_as_outsider(second, first)}) {
      EXPECT_NE(guess, to_hex(sent.key));
      EXPECT_NE(guess, to_hex(other.key));
    }
  }

  Members members = people(5);
  // Encrypting with this draws the same k as `sent` did.
  TestPlatform replay = platform;
  Broadcast sent = master.encrypt(platform, members);
  Published first{members, sent.header};
};

TEST_F(KeyRecovery, SucceedsAgainstThePapersAdd) {
  Published grown = add_as_in_the_paper(first, person());
  ASSERT_EQ(decrypt_as(grown.members, 5, grown.header), to_hex(sent.key));

  EXPECT_EQ(recover_as_outsider(first, grown), to_hex(sent.key));
}

TEST_F(KeyRecovery, FailsAgainstOurAdd) {
  members.push_back(person());
  expect_no_recovery(members);
}

TEST_F(KeyRecovery, SucceedsAgainstPartitionsThatShareK) {
  Members strangers = people(8);
  Published second{strangers, master.encrypt(replay, strangers).header};

  EXPECT_EQ(recover_as_outsider(first, second), to_hex(sent.key));
}

TEST_F(KeyRecovery, FailsAgainstOurPartitions) { expect_no_recovery(people(8)); }

}  // namespace
}  // namespace cloister::ibbe
