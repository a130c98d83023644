#include "abe/terms.h"

#include "abe/encoding.h"
#include "abe/sharing.h"
#include "support/testing.h"

namespace cloister::abe {
namespace {

Status reading(const Bytes& encoded) {
  return status_of([&] { Terms terms(encoded); });
}

Bytes nested(size_t depth) { return depth == 0 ? flag("a") : gate(1 + depth % 2, {flag("a"), nested(depth - 1)}); }

TEST(Terms, ComparisonsHoldExactlyAtEveryEdge) {
  std::vector<uint64_t> edges{0, 1, 2, 3, 4, 5, 6, 7, 8, 1'700'000'000, 1'700'000'001, UINT64_MAX - 1, UINT64_MAX};
  for (int bit : {8, 32, 63}) edges.insert(edges.end(), {(1ull << bit) - 1, 1ull << bit, (1ull << bit) + 1});
  for (uint64_t bound : edges) {
    for (Comparison comparison : {kEqual, kLess, kAtMost, kGreater, kAtLeast}) {
      if ((comparison == kLess && bound == 0) || (comparison == kGreater && bound == UINT64_MAX)) continue;
      Policy wanted = Terms(policy(number("n", comparison, bound))).policy();
      for (uint64_t value : edges) {
        bool expected[] = {value == bound, (value < bound), value <= bound, (value > bound), value >= bound};
        Attributes held = Terms(attributes({number("n", kEqual, value)})).attributes();
        EXPECT_EQ(!solve(wanted, held).empty(), expected[comparison - kEqual])
            << value << " " << int{comparison} << " " << bound;
      }
    }
  }
}

TEST(Terms, EachUseOfALabelIsCounted) {
  Policy read = Terms(policy(gate(2, {flag("a"), flag("b"), flag("a"), text("a", "b")}))).policy();
  std::vector<size_t> uses;
  for (const Policy::Row& row : read.rows) uses.push_back(row.use);
  EXPECT_EQ(uses, (std::vector<size_t>{0, 0, 1, 0}));
  EXPECT_EQ(read.uses, 2u);
}

TEST(Terms, LimitsAreExact) {
  for (size_t over : {0, 1}) {
    Status expected = over == 0 ? Status::kOk : Status::kMalformed;
    EXPECT_EQ(reading(policy(gate(2, flags(128 + over)))), expected);
    EXPECT_EQ(reading(attributes(flags(128 + over))), expected);
    EXPECT_EQ(reading(policy(gate(2, std::vector<Bytes>(16 + over, number("n", kLess, 9))))), expected);
    EXPECT_EQ(reading(policy(nested(16 + over))), expected);
    EXPECT_EQ(reading(policy(flag(std::string(64 + over, 'a')))), expected);
    EXPECT_EQ(reading(policy(text("a", std::string(128 + over, 'a')))), expected);
  }
}

TEST(Terms, WhatIsNotCanonicalIsRefused) {
  Bytes a = flag("a");
  Bytes b = flag("b");
  for (const Bytes& encoded : {Bytes{},
                               joined({3}, {a}),
                               joined({1}, {a, b}),
                               policy(gate(0, {a, b})),
                               policy(gate(3, {a, b})),
                               policy(gate(1, {a})),
                               policy(gate(1, {a, gate(1, {a, b})})),
                               policy(gate(2, {a, gate(2, {a, b})})),
                               policy(condition(8, "a", Bytes(8))),
                               policy(flag("")),
                               policy(flag("A")),
                               policy(flag("1a")),
                               policy(flag("or")),
                               policy(text("a", "")),
                               policy(text("a", "\x1b")),
                               policy(text("a", "\xc0\xaf")),
                               policy(number("a", kLess, 0)),
                               policy(number("a", kGreater, UINT64_MAX)),
                               attributes({}),
                               attributes({b, a}),
                               attributes({a, a}),
                               attributes({gate(1, {a, b})}),
                               attributes({number("a", kAtLeast, 1)}),
                               attributes({number("a", kEqual, 1), number("a", kEqual, 2)})}) {
    EXPECT_EQ(reading(encoded), Status::kMalformed) << to_hex(encoded);
  }
}

TEST(Terms, EveryCutPolicyIsRefused) {
  Bytes whole = policy(gate(2, {text("a", "b"), gate(1, {flag("c"), number("d", kLess, 9)})}));
  ASSERT_EQ(reading(whole), Status::kOk);
  for (size_t size = 0; size < whole.size(); size++) {
    EXPECT_EQ(reading(to_bytes(ByteView(whole).first(size))), Status::kMalformed) << size;
  }
}

}  // namespace
}  // namespace cloister::abe
