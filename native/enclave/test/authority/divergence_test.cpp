#include "authority/divergence.h"

#include "authority/host.h"

namespace cloister::authority::test {
namespace {

// Signs entries with a root of its own, since applying so many changes would take minutes.
class DivergenceLimits : public testing::Test, protected Host {
 protected:
  Id entry(const records::Lineage& lineage, const std::vector<Bytes>& changes) {
    RecordWriter fields(Kind::kEntry);
    fields.field(1, big_endian(kTime)).field(2, as_bytes("Admin"));
    for (const Bytes& each : changes) fields.field(5, each);
    return secrets.sign_and_store(fields, lineage);
  }

  Divergence trace_lost(const std::vector<Bytes>& changes) {
    Id base = entry({1, {entry({}, {})}}, {});
    return trace(secrets, entry({2, {base}}, {}), entry({2, {base}}, changes));
  }

  Team secrets{platform, team, pass_key};
};

TEST_F(DivergenceLimits, Groups) {
  std::vector<Bytes> changes;
  for (uint32_t number = 0; number < 5000; number++) changes.push_back(rotate(sha256(big_endian(number))));
  EXPECT_EQ(trace_lost(changes).groups.size(), 5000u);
  changes.push_back(rotate(group_id(1)));
  EXPECT_REFUSED(trace_lost(changes), Status::kBranchesTooLarge);
}

TEST_F(DivergenceLimits, Resets) {
  std::vector<Bytes> changes{reset(addresses(20'000))};
  EXPECT_EQ(trace_lost(changes).voided.size(), 20'000u);
  changes.push_back(reset({"one.more@example.org"}));
  EXPECT_REFUSED(trace_lost(changes), Status::kBranchesTooLarge);
}

// People are counted before their rosters are read, so these need none.
TEST_F(DivergenceLimits, PeopleOfAllChangesTogether) {
  Bytes half = change(kRemove).field(2, group_id(1)).field(6, big_endian<uint32_t>(500'000)).finish();
  EXPECT_REFUSED(trace_lost({half, half}), Status::kOk);
  EXPECT_REFUSED(trace_lost({half, half, remove(group_id(2), addresses(1))}), Status::kBranchesTooLarge);
}

}  // namespace
}  // namespace cloister::authority::test
