#pragma once

#include "attestation/test_quotes.h"
#include "authority/host.h"
#include "fuzz/secrets.h"
#include "fuzz/unreliable_platform.h"

namespace cloister::fuzz {

// Where every script starts: a team with groups, devices and grants, whose log has forked. The same in every process.
struct World {
  // The handles of the three keys that a core starts with.
  enum Key : uint64_t { kPass = 1, kDevice, kBackup };

  static const World& get();

  const SecretKey& key(Key handle) const { return keys.at(handle - 1); }
  Bytes quote(ByteView statement) const;

  authority::test::Host host;
  authority::Authority authority;
  authority::Team team;
  std::vector<SecretKey> keys;
  Bytes purpose;
  Bytes quote_root;

  records::Id staff;
  records::Id board;
  // Its device is kDevice. It is in `staff`, and holds `attributes` and `policy`.
  std::string member;
  Bytes attributes;
  Bytes policy;

  // The host's head is `trunk`. The other two follow it.
  Bytes trunk;
  Bytes left;
  Bytes right;

  Bytes sealed_two_person;
  Bytes sealed_on_hardware;

  // What a script can name in one byte: the sealed authorities, and the ids that calls ask for.
  std::vector<Bytes> known;
  Secrets secrets;

 private:
  World();
  void grow_team();
  void collect();
};

}  // namespace cloister::fuzz
