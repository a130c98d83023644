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
  // The other enclaves that the root came through, oldest first. Any of them could have leaked it.
  std::vector<Measurement> earlier{};
};

SecretBytes write_authority(const Authority& authority);
Authority read_authority(const records::Id& team, ByteView record);

Bytes seal(Platform& platform, const SecretKey& pass_key, const Authority& authority);

// Another pass key, another enclave, another machine and damage are refused alike.
Authority unseal(Platform& platform, const SecretKey& pass_key, ByteView sealed);

// Whether the processor has been updated since this was sealed. Whoever broke its earlier version
// has the sealing key, and so could have sealed a root of their own choosing.
bool has_outdated_seal(const Platform& platform, ByteView sealed);

// The key that a replication request asks the root to be sent to. It opens for that request alone.
Bytes seal_receiver(Platform& platform, const SecretKey& pass_key, const records::Id& request, const SecretKey& key);
SecretKey unseal_receiver(Platform& platform, const SecretKey& pass_key, const records::Id& request, ByteView sealed);

}  // namespace cloister::authority
