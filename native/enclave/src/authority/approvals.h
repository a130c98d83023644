#pragma once

#include <map>

#include "authority/seal.h"

namespace cloister::authority {

// The auditor's signatures that come with a proposal. It points into the records that it was given.
class Approvals {
 public:
  // Refuses them all if any is not this auditor's, for this team.
  Approvals(const Authority& authority, ByteView records);

  // Whether an approval holds these very bytes. If so, that approval counts as used.
  bool use(ByteView change);

  // By id.
  const std::map<records::Id, ByteView>& used() const { return used_; }

 private:
  struct Approval {
    records::Id id;
    ByteView record;
  };

  std::map<Hash, Approval> by_change_;
  std::map<records::Id, ByteView> used_;
};

}  // namespace cloister::authority
