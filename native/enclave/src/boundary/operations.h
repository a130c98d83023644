#pragma once

#include "boundary/call.h"

namespace cloister {

constexpr uint8_t kProtocolVersion = 1;

// The operations of the general call, as docs/enclave.md lists them. Never renumber.
enum class Operation : uint8_t {
  kDescribe = 1,
  kGenerate = 2,
  kImport = 3,
  kRelease = 4,
  kDerive = 5,
  kCommit = 6,
  kPublicKeys = 7,
  kSign = 8,
  kWrap = 9,
  kUnwrap = 10,
  kEncrypt = 11,
  kDecrypt = 12,
  kSeal = 13,
  kUnseal = 14,
  kOpenBroadcast = 15,
  kHybrid = 16,
  kSealToTerms = 17,
  kUnsealWithTerms = 18,
  kTrialEpoch = 22,
  kTrialKey = 23,
  kPair = 24,
  kSetUp = 32,
  kApply = 33,
  kAttest = 34,
  kRequestAuthority = 35,
  kHandOver = 36,
  kTakeOver = 37,
  kBackUp = 38,
  kRestore = 39,
  kIssueToMachine = 44,
};

void dispatch(Operation operation, Call& call);

}  // namespace cloister
