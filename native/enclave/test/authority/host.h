#pragma once

#include <set>

#include "authority/apply.h"
#include "authority/seal.h"
#include "authority/set_up.h"
#include "crypto/keys.h"
#include "records/record_writer.h"
#include "support/test_platform.h"
#include "support/testing.h"

namespace cloister::authority::test {

using records::Id;
using records::Kind;
using records::RecordWriter;
using Addresses = std::set<std::string>;

enum Op : uint8_t {
  kCreate = 1,
  kAdd,
  kRemove,
  kRotate,
  kRepartition,
  kDelete,
  kEnrol,
  kReset,
  kExpel,
  kGrant = 11,
  kUngrant,
  kRotateAttributes,
};

constexpr uint64_t kTime = 1'800'000'000;

// Notes the traffic of the last call.
class WatchedPlatform : public TestPlatform {
 public:
  using TestPlatform::TestPlatform;

  Bytes load(const ObjectId& id) override {
    loaded.push_back(TestPlatform::load(id));
    return loaded.back();
  }

  void store(ByteView object) override {
    stored.push_back(to_bytes(object));
    TestPlatform::store(object);
  }

  std::vector<Bytes> loaded;
  std::vector<Bytes> stored;
};

size_t count_of(Kind kind, const std::vector<Bytes>& objects);
Bytes join(const std::vector<Bytes>& parts);
Addresses addresses(size_t count, size_t first = 0);
Id group_id(uint8_t number);

// An administrator's host and an auditor, with a team that has its first entry. Tests may change
// any member, to play a host that lies.
struct Host {
  explicit Host(bool two_person = false, uint64_t seed = 1);

  Hash position(const std::string& address) const;
  // With the generation that the head gives.
  Bytes identity(const std::string& address) const;
  std::vector<Bytes> ordered(const Addresses& people) const;
  Id roster(const std::vector<Bytes>& identities);

  static RecordWriter change(Op operation);
  Bytes with_people(RecordWriter change, const Addresses& people);
  Bytes create(const Id& group, const std::string& name, const Addresses& people);
  Bytes add(const Id& group, const Addresses& people);
  Bytes remove(const Id& group, const Addresses& people);
  static Bytes rotate(const Id& group);
  static Bytes repartition(const Id& group, uint32_t size);
  static Bytes erase(const Id& group);
  Bytes enrol(const std::string& address, const keys::PublicKeys& device) const;
  Bytes reset(const Addresses& people);
  Bytes expel(const Addresses& people);

  // The terms are attributes, a key policy, or the one and then the other.
  Bytes grant(const std::string& address, const std::vector<Bytes>& terms) const;
  Bytes ungrant(const std::string& address, const std::vector<Bytes>& kept = {}) const;
  static Bytes rotate_attributes();

  Bytes approve(const std::vector<Bytes>& changes) const;

  // Moves the head.
  void apply(const std::vector<Bytes>& changes, const std::vector<Bytes>& approvals = {});
  void apply_approved(const std::vector<Bytes>& changes) { apply(changes, {approve(changes)}); }

  mutable WatchedPlatform platform;
  SecretKey pass_key;
  SecretKey auditor;
  Founding founding;
  Id team;
  Bytes head;
  size_t page_size = 50;
};

}  // namespace cloister::authority::test
