#include "fuzz/player.h"
#include "fuzz/seeds.h"

namespace cloister::fuzz {
namespace {

Script mutated(Script script, std::mt19937_64& random) {
  auto place = script.begin() + random() % script.size();
  switch (random() % 4) {
    // clang-format off
    case 0: script.erase(place); break;
    case 1: script.insert(place, static_cast<uint8_t>(random())); break;
    case 2: *place = static_cast<uint8_t>(random() % 16); break;
    default: *place ^= 1 << random() % 8;
      // clang-format on
  }
  return script;
}

// The referee throws if the core breaks a promise.
void play_with_mutations(const std::vector<Script>& seeds, size_t rounds) {
  std::mt19937_64 random(1);
  std::set<Status> seen;
  for (size_t i = 0; i < seeds.size(); i++) {
    std::vector<Status> statuses = play(seeds[i], SetUp::kWhole);
    EXPECT_EQ(std::set(statuses.begin(), statuses.end()), std::set{Status::kOk}) << "seed " << i;
    for (size_t round = 0; round < rounds; round++) {
      Script script = mutated(seeds[i], random);
      ASSERT_NO_THROW(statuses = play(script, SetUp::kCutShort)) << to_hex(script);
      seen.insert(statuses.begin(), statuses.end());
    }
  }
  EXPECT_GE(seen.size(), 4u) << "the mutations are answered, and refused for several reasons";
}

TEST(Fuzz, CallsOnKeysKeepTheirPromises) { play_with_mutations(key_seeds(), 12); }

TEST(Fuzz, TheAuthorityKeepsItsPromises) { play_with_mutations(authority_seeds(), 4); }

TEST(Fuzz, ForgedStateBreaksNoPromise) { play_with_mutations(forged_seeds(), 3); }

TEST(Fuzz, ALeakIsSeenUnlessTheHostWroteItItself) {
  const World& world = World::get();
  Bytes output = Writer().u8(0).raw(ByteView(world.authority.root).slice(8, 8)).take();
  EXPECT_TRUE(world.secrets.leak_in(output, {}));
  EXPECT_FALSE(world.secrets.leak_in(output, {output}));
}

}  // namespace
}  // namespace cloister::fuzz
