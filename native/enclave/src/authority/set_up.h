#pragma once

#include "crypto/ed25519.h"
#include "platform/platform.h"

namespace cloister::authority {

struct Terms {
  ByteView team_name;
  ByteView administrator;
  ed25519::PublicKey auditor;
  bool two_person;
};

struct Founding {
  Bytes charter;
  Bytes sealed_authority;
};

// Draws a new team's root, and stores its public powers.
Founding set_up(Platform& platform, const SecretKey& pass_key, const Terms& terms, uint64_t time);

}  // namespace cloister::authority
