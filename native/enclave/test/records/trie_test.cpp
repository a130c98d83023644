#include "records/trie.h"

#include "authority/host.h"
#include "records/record_reader.h"

namespace cloister::records {
namespace {

using authority::test::count_of;

class TrieTest : public testing::Test {
 protected:
  // Puts the entries into the last trie, and checks the stored result against all so far.
  void put_all(const std::map<Trie::Key, Bytes>& entries) {
    Trie trie(platform_, root_);
    for (const auto& [key, value] : entries) trie.put(key, expected_[key] = value);
    expect_contents(trie);
    platform_.stored.clear();
    root_ = trie.commit();
    Trie reopened(platform_, root_);
    expect_contents(reopened);
  }

  void expect_contents(Trie& trie) {
    std::map<Trie::Key, Bytes> visited;
    trie.for_each(
        [&](const Trie::Key& key, ByteView value) { EXPECT_TRUE(visited.emplace(key, to_bytes(value)).second); });
    EXPECT_TRUE(visited == expected_);
    for (const auto& [key, value] : expected_) EXPECT_TRUE(equal(trie.find(key).value(), value));
    EXPECT_FALSE(trie.find(platform_.random<Trie::Key>()));
  }

  authority::test::WatchedPlatform platform_;
  std::optional<Id> root_;
  std::map<Trie::Key, Bytes> expected_;
};

TEST_F(TrieTest, AnEmptyTrieHasNoRootAndAnUnchangedOneStoresNothing) {
  put_all({});
  EXPECT_FALSE(root_);
  put_all({{{1}, {1}}});
  put_all({});
  EXPECT_TRUE(platform_.stored.empty());
}

TEST_F(TrieTest, AMergeOfALeafABranchAndNothingHasEveryKey) {
  put_all({{{0x1f}, {1}}, {{0xa0}, {2}}});
  std::optional<Id> leaf = root_;
  std::map<Trie::Key, Bytes> more{{{0x1f}, {3}}};
  for (int i = 0; i < 400; i++) more[platform_.random<Trie::Key>()] = platform_.random_bytes(4000);
  put_all(more);

  std::vector<Trie::Key> asked;
  auto take_second = [&](const Trie::Key& key, const Trie::Versions& versions) {
    asked.push_back(key);
    return to_bytes(versions[1].value());
  };
  EXPECT_EQ(Trie::merge(platform_, {leaf, root_}, take_second), root_);
  EXPECT_EQ(asked.size(), more.size());
  EXPECT_TRUE(std::is_sorted(asked.begin(), asked.end()));
  EXPECT_EQ(Trie::merge(platform_, {std::nullopt, root_, leaf}, take_second), root_);
  EXPECT_EQ(Trie::merge(platform_, {std::nullopt, std::nullopt}, take_second), std::nullopt);
}

TEST_F(TrieTest, ALeafSplitsByTheHighDigitOnlyPast64KiB) {
  // The envelope takes 10 bytes, and each entry 37 beside its value.
  put_all({{{0x1f}, Bytes(65536 - 10 - 2 * 37)}, {{0xa0}, {}}});
  EXPECT_EQ(platform_.stored.size(), 1u);
  put_all({{{0xa0}, {1}}});
  ASSERT_EQ(platform_.stored.size(), 3u);
  std::vector<ByteView> children = read_unsigned(platform_.stored.back(), Kind::kBranch).all(1);
  EXPECT_EQ(*children.at(0).begin(), 0x1);
  EXPECT_EQ(*children.at(1).begin(), 0xa);
}

TEST_F(TrieTest, OneKeyNeverSplitsAndTwoMayDifferInTheLastDigit) {
  Trie::Key twin{};
  twin.back() = 1;
  put_all({{{}, Bytes(70'000)}});
  EXPECT_EQ(platform_.stored.size(), 1u);
  put_all({{twin, {1}}});
  EXPECT_EQ(count_of(Kind::kBranch, platform_.stored), 64u);
}

TEST_F(TrieTest, GrowsByRandomBatchesAndRewritesOnlyChangedPaths) {
  for (int batch = 0; batch < 4; batch++) {
    std::map<Trie::Key, Bytes> entries;
    for (int i = 0; i < 40; i++) entries[platform_.random<Trie::Key>()] = Bytes(8000, i);
    if (batch > 0) entries[expected_.begin()->first] = Bytes(8000, batch);
    put_all(entries);
    for (const Bytes& node : platform_.stored) EXPECT_LE(node.size(), Trie::kMaxLeafSize);
  }
  EXPECT_GT(count_of(Kind::kBranch, platform_.stored), 1u);
  put_all({{expected_.begin()->first, {}}});
  EXPECT_EQ(count_of(Kind::kLeaf, platform_.stored), 1u);
  EXPECT_LE(platform_.stored.size(), 3u);
}

}  // namespace
}  // namespace cloister::records
