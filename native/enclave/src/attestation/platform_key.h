#pragma once

#include "util/bytes.h"

namespace cloister::attestation {

// A P-256 public key, uncompressed: 0x04, x, y.
using P256Key = ByteArray<65>;

// The key of the first of three PEM certificates, if the second and `root_key` vouch for it in turn.
// An enclave has no clock, so the chain need only have been valid when that certificate was issued.
P256Key platform_key(ByteView pem_chain, ByteView root_key);

}  // namespace cloister::attestation
