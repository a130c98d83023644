#pragma once

#include <stdexcept>

#include "boundary/core.h"
#include "fuzz/world.h"

namespace cloister::fuzz {

// The core has broken a promise.
struct Violation : std::logic_error {
  using std::logic_error::logic_error;
};

// A core, and the promises that it must keep whatever it is asked. Each call throws Violation if one is broken:
//
// - A refusal zeroes the output, changes no handle and stores no log entry, and is never for a bug or for memory.
// - A call adds or releases no handle but the one that it names, and changes the key behind none.
// - No reply and no stored object holds part of a key.
// - Without the auditor's signature, no device, holder, machine or enclave is given a key.
// - A chunk opens only under the key and number that it was sealed for, and to the same data.
class Referee {
 public:
  struct Outcome {
    Status status;
    std::vector<Bytes> values;
  };

  // What the host has done besides calling.
  struct Conduct {
    bool has_approved = false;
    // The core trusts what the team's key has signed, and may call it a bug if that makes no sense.
    bool has_forged = false;
    std::vector<Bytes> written;
  };

  Referee(const World& world, UnreliablePlatform& platform, const Conduct& conduct);

  Outcome call(ByteView request, size_t room);
  Outcome seal_chunks(Handle key, uint64_t first, ByteView data, size_t room);
  Outcome open_chunks(Handle key, uint64_t first, ByteView sealed, size_t room);

 private:
  template <typename Ecall>
  Outcome watch(size_t room, Ecall ecall);
  void check_answer(ByteView request, const Outcome& outcome);
  void check_handles(bool one_is_new);
  void check_secrecy(ByteView output);

  const World& world_;
  UnreliablePlatform& platform_;
  const Conduct& conduct_;
  Core core_;
  Secrets secrets_;
  std::map<Handle, SecretKey> keys_;
  Handle last_handle_ = 0;
  // The data of each chunk, by the hash of its key, number and box.
  std::map<Hash, Bytes> chunks_;
};

}  // namespace cloister::fuzz
