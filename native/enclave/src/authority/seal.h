#pragma once

#include "crypto/ed25519.h"
#include "records/record.h"

namespace cloister::authority {

// All that the enclave keeps of a team. The terms are sealed with the root, so that the host can
// change neither the auditor nor the two-person rule.
struct Authority {
  records::Id team;
  SecretKey root;
  ed25519::PublicKey auditor;
  bool two_person;
  Bytes administrator;
};

Bytes seal(Platform& platform, const SecretKey& pass_key, const Authority& authority);

// Another pass key, another enclave, another machine and damage are refused alike.
Authority unseal(Platform& platform, const SecretKey& pass_key, ByteView sealed);

}  // namespace cloister::authority
