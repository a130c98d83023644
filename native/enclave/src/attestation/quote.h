#pragma once

#include "util/bytes.h"

namespace cloister::attestation {

// What an SGX processor says of an enclave.
struct Quoted {
  ByteArray<32> measurement;
  bool debug;
  ByteArray<64> report_data;
};

// The key of Intel's SGX root certificate, uncompressed.
ByteView intel_root_key();

// Verifies a version 3 DCAP quote: the root certifies the platform, the platform vouches for Intel's quoting enclave,
// and that for the key that signed. Refuses as malformed, unsupported or not authentic.
//
// Revocation, expiry and patch levels need a clock and current lists. They are the auditor's to check.
Quoted verify_quote(ByteView quote, ByteView root_key = intel_root_key());

}  // namespace cloister::attestation
