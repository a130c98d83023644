#include "authority/approvals.h"

#include "authority/refusing.h"
#include "records/record_reader.h"

namespace cloister::authority {
namespace {

std::vector<ByteView> approved_changes(const Authority& authority, ByteView record) {
  auto [lineage, fields] = records::read_signed(record, records::Kind::kApproval, authority.team, authority.auditor);
  require(lineage.height == 0 && lineage.parents.empty(), Status::kMalformed);
  fields.u64(1);
  std::vector<ByteView> changes = fields.all(2);
  fields.maybe(3);
  fields.finish();
  return changes;
}

}  // namespace

Approvals::Approvals(const Authority& authority, ByteView records) {
  refusing_as(Status::kBadApproval, [&] {
    for (ByteView record : records::split(records)) {
      Approval approval{sha256(record), record};
      for (ByteView change : approved_changes(authority, record)) by_change_.emplace(sha256(change), approval);
    }
  });
}

bool Approvals::use(ByteView change) {
  auto found = by_change_.find(sha256(change));
  if (found == by_change_.end()) return false;
  used_.emplace(found->second.id, found->second.record);
  return true;
}

}  // namespace cloister::authority
