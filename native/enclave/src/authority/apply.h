#pragma once

#include "records/record.h"

namespace cloister::authority {

// What one log entry is to do. Each view is a concatenation: of ids, of changes, of approvals.
struct Proposal {
  uint64_t time;
  ByteView parents;
  ByteView changes;
  ByteView approvals;
  // Empty, or the one of two parents whose state is not to be read.
  ByteView lost = {};
};

// Applies the changes in order, and returns the id of the entry, which is stored last. A refusal
// may leave objects behind, but no entry names them. A change may load what an earlier one stored.
// A proposal with several parents merges them, and has no changes.
records::Id apply(Platform& platform, const SecretKey& pass_key, ByteView sealed_authority, const Proposal& proposal);

}  // namespace cloister::authority
