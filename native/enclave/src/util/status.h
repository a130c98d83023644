#pragma once

#include <cstdint>

namespace cloister {

// The result of an ecall. Java knows these numbers: add to them, never renumber.
// Numbers from 32 are the authority's.
enum class Status : uint32_t {
  kOk = 0,
  kMalformed = 1,      // Input that does not parse, or is out of bounds.
  kNotAuthentic = 2,   // A tag, signature or hash that does not match.
  kUnknownKey = 3,     // A handle that was never issued, or was released.
  kMissingObject = 4,  // The host does not have an object.
  kHostFailed = 5,     // An ocall failed, or answered nonsense.
  kOutOfMemory = 6,
  kPlatformFailed = 7,  // No randomness, or no sealing key.
  kUnsupported = 8,     // A version or an operation that this core does not know.
  kInternal = 9,        // A bug in the core.

  kAuthorityDoesNotOpen = 32,
  kForeignParent = 33,  // Not a log entry that this team signed.
  kTooManyParents = 34,
  kNoChange = 35,
  kTooLarge = 36,  // An entry that would not fit in a record.
  kBadName = 37,
  kBadAddress = 38,
  kBadRoster = 39,  // Out of order, or of another length than its change says.
  kStaleGeneration = 40,
  kBadApproval = 41,  // Not this auditor's, or not for this team.
  kNotApproved = 42,
  kStaleEpoch = 43,
  kGroupIdUsed = 44,
  kGroupNameUsed = 45,
  kUnknownGroup = 46,
  kGroupDeleted = 47,
  kAlreadyMember = 48,
  kGroupTooLarge = 50,
  kTooManyPartitions = 51,
  kAlreadyEnrolled = 52,
  kTooManyDevices = 53,
  kBadDevice = 54,  // A key that nothing can be sealed to.
  kTooManyResets = 55,
  kBranchesTooLarge = 56,  // For a merge without the state of one of them.

  kUntrustedPeer = 80,  // Not shown to be the approved enclave, on real hardware and outside debug mode.
  kUnapprovedSender = 81,
  kNotThisReceiver = 82,
  kBadHandover = 83,
  kTooManyEnclaves = 84,
  kProtected = 85,  // Only an unprotected engine does this.
  kBadBackup = 86,

  kStaleAttributeEpoch = 97,
  kAlreadyGranted = 98,
  kHoldingTooLarge = 99,
  kTooManyHolders = 100,
  kTooManyAttributeEpochs = 101,

  kNoMonitor = 112,     // In a two-person team.
  kNotCertified = 113,  // An attribute that the auditor has given to no machine.
};

// The one exception that the core throws. The ecall boundary turns it into its status.
struct Refusal {
  Status status;
};

inline void require(bool condition, Status otherwise) {
  if (!condition) throw Refusal{otherwise};
}

}  // namespace cloister
