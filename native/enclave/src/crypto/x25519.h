#pragma once

#include "util/bytes.h"
#include "util/secret.h"

// X25519 (RFC 7748).
namespace cloister::x25519 {

using PublicKey = ByteArray<32>;

PublicKey public_key(const SecretKey& private_key);

// Refuses a peer of small order as not authentic.
SecretKey agree(const SecretKey& private_key, const PublicKey& peer);

}  // namespace cloister::x25519
