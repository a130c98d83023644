#include "authority/identity.h"

#include "authority/text.h"
#include "crypto/context.h"
#include "ibbe/ibbe.h"

namespace cloister::authority {

Identity Identity::with_generation(const Generation& generation) const {
  return {position, Writer().u8(encoded[0]).raw(address()).u8(sizeof generation).raw(generation).take()};
}

Identities read_identities(const Id& team, ByteView list) {
  Identities identities;
  for (Reader in(list); in.remaining() > 0;) {
    ByteView start = list.from(list.size() - in.remaining());
    ByteView address = in.raw(in.u8());
    ByteView generation = in.raw(in.u8());
    check_address(address);
    require(generation.empty() || generation.size() == sizeof(Generation), Status::kMalformed);

    Position position = sha256(context("position", {team, address}));
    require(identities.empty() || identities.back().position < position, Status::kBadRoster);
    require(identities.size() < ibbe::kMaxMembers, Status::kBadRoster);
    identities.push_back({position, to_bytes(start.first(start.size() - in.remaining()))});
  }
  return identities;
}

Bytes write_identities(const Identities& identities) {
  Bytes list;
  for (const Identity& identity : identities) list.insert(list.end(), identity.encoded.begin(), identity.encoded.end());
  return list;
}

}  // namespace cloister::authority
