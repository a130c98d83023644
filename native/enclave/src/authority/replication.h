#pragma once

#include "authority/evidence.h"

// Copies an authority to another enclave: that one asks, the auditor permits, this one hands the
// root over, and that one takes it. See docs/trust.md.
namespace cloister::authority {

struct Candidacy {
  Reported request;
  Bytes sealed_receiver;
};

// Draws a key for the root to be sent to. It never gets a handle.
Candidacy request_authority(Platform& platform, const SecretKey& pass_key, const records::Id& team,
                            ByteView administrator, const Occasion& occasion);

// A claim that also holds the root, sealed to the request in the auditor's permit. `quote` is that
// request's.
Reported hand_over(Platform& platform, const SecretKey& pass_key, ByteView sealed_authority, ByteView permit,
                   ByteView quote, const Occasion& occasion);

// All that a receiver must be shown. `entry` logs the replication, and `quote` is the claim's.
struct Handover {
  ByteView charter;
  ByteView permit;
  ByteView entry;
  ByteView claim;
  ByteView quote;
};

// The authority, sealed to this enclave under the name in its request.
Bytes take_over(Platform& platform, const SecretKey& pass_key, ByteView sealed_receiver, const Handover& handover);

}  // namespace cloister::authority
