#include "authority/machine_key.h"

#include <algorithm>
#include <set>

#include "authority/attribute_epoch.h"
#include "authority/refusing.h"
#include "authority/seal.h"

namespace cloister::authority {
namespace {

constexpr uint8_t kNode = 1;
constexpr uint8_t kSoftware = 2;

std::set<Bytes> read_attributes(ByteView encoded) {
  require(!abe::Terms(encoded).is_policy(), Status::kMalformed);
  return abe::each_attribute(encoded);
}

std::set<Bytes> certified_by(const Authority& authority, ByteView certificates) {
  std::set<Bytes> attributes;
  for (ByteView record : records::split(certificates)) {
    records::Fields fields =
        records::read_signed(record, Kind::kMachineRecord, authority.team, authority.auditor).fields;
    fields.u64(1);
    uint8_t subject = fields.u8(2);
    require(subject == kNode || subject == kSoftware, Status::kMalformed);
    fields.one(3);
    attributes.merge(read_attributes(fields.one(4)));
    fields.one(subject == kNode ? 5 : 6);
    fields.finish();
  }
  return attributes;
}

}  // namespace

Bytes issue_to_machine(Platform& platform, const SecretKey& pass_key, ByteView sealed_authority,
                       const MachineRequest& request) {
  Authority authority = unseal(platform, pass_key, sealed_authority);
  require(!authority.two_person, Status::kNoMonitor);
  std::set<Bytes> wanted = read_attributes(request.attributes);
  std::set<Bytes> certified =
      refusing_as(Status::kNotCertified, [&] { return certified_by(authority, request.certificates); });
  require(std::includes(certified.begin(), certified.end(), wanted.begin(), wanted.end()), Status::kNotCertified);

  Team team(platform, authority.team, authority.root);
  SecretBytes key = load_attribute_epoch(team, request.epoch).master.issue(platform, abe::Terms(request.attributes));
  return keys::seal(platform, request.holder, context("machine-key", {team.id(), request.epoch}), key);
}

}  // namespace cloister::authority
