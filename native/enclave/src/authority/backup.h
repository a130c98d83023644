#pragma once

#include "records/record.h"

// An unprotected authority under a key that the host knows. Protected hardware refuses both ways: it
// lets no root out (R1), and takes in none that it could then attest.
namespace cloister::authority {

Bytes back_up(Platform& platform, const SecretKey& pass_key, ByteView sealed_authority, const SecretKey& backup_key);

// The authority, sealed to this enclave.
Bytes restore(Platform& platform, const SecretKey& pass_key, const records::Id& team, ByteView backup,
              const SecretKey& backup_key);

}  // namespace cloister::authority
