#pragma once

#include "crypto/x25519.h"
#include "records/record.h"

namespace cloister::authority {

struct MachineRequest {
  records::Id epoch;
  // A concatenation of the auditor's machine records.
  ByteView certificates;
  ByteView attributes;
  x25519::PublicKey holder;
};

// A user's key for a monitor to pass on, sealed to the holder. The host decides which node gets it
// and nothing is logged, so a two-person team is refused. A host that lies can still get only
// attributes that the auditor has at some time given to a machine.
Bytes issue_to_machine(Platform& platform, const SecretKey& pass_key, ByteView sealed_authority,
                       const MachineRequest& request);

}  // namespace cloister::authority
