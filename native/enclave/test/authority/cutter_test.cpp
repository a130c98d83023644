#include "authority/cutter.h"

#include "support/testing.h"
#include "util/writer.h"

namespace cloister::authority {
namespace {

using Sizes = std::vector<size_t>;

// Cuts a run in which, for each of `ties`, that many members share a prefix.
Sizes cut(size_t target, const Sizes& ties) {
  Sizes sizes;
  Cutter cutter(target, [&](const Identities& members) { sizes.push_back(members.size()); });
  for (uint64_t prefix = 0; prefix < ties.size(); prefix++) {
    for (uint64_t i = 0; i < ties[prefix]; i++) {
      cutter.append({to_array<32>(Writer().u64(prefix).u64(i).u64(0).u64(0)), {}});
    }
  }
  cutter.end_run();
  return sizes;
}

TEST(Cutter, TheTargetFollowsTheGroupWithinItsBounds) {
  EXPECT_EQ(target_size(0, 0), 8u);
  EXPECT_EQ(target_size(1000, 0), 63u);
  EXPECT_EQ(target_size(1'000'000, 0), 2000u);
  EXPECT_EQ(target_size(10'000'000, 0), 4000u);
  EXPECT_EQ(target_size(1000, 250), 250u);
  EXPECT_EQ(target_size(1000, 1), 8u);
  EXPECT_EQ(target_size(1'000'000, 8), 244u);
  EXPECT_EQ(target_size(1000, UINT32_MAX), 4000u);
}

TEST(Cutter, SplitsPastOneAndAHalfTargetsOrFourThousand) {
  EXPECT_EQ(cut(8, {}), Sizes{});
  EXPECT_EQ(cut(8, Sizes(12, 1)), Sizes{12});
  EXPECT_EQ(cut(8, Sizes(13, 1)), (Sizes{6, 7}));
  EXPECT_EQ(cut(8, Sizes(25, 1)), (Sizes{8, 8, 9}));
  EXPECT_EQ(cut(3000, Sizes(4000, 1)), Sizes{4000});
  EXPECT_EQ(cut(3000, Sizes(4001, 1)), (Sizes{2000, 2001}));
  EXPECT_EQ(cut(4000, Sizes(8001, 1)), (Sizes{4000, 2000, 2001}));
}

TEST(Cutter, NeverCutsBetweenEqualPrefixes) {
  EXPECT_EQ(cut(8, {5, 3, 5}), (Sizes{5, 8}));
  EXPECT_EQ(cut(8, {7, 2, 8}), (Sizes{7, 10}));
  EXPECT_EQ(cut(8, {10, 3}), (Sizes{10, 3}));
  EXPECT_EQ(cut(8, {30, 4}), (Sizes{30, 4}));
  EXPECT_EQ(cut(8, {30}), Sizes{30});
}

}  // namespace
}  // namespace cloister::authority
