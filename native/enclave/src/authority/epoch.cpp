#include "authority/epoch.h"

namespace cloister::authority {

Epoch load_epoch(const Team& team, const Id& group, const Id& id) {
  Bytes record = team.load(id);
  records::Fields fields = team.verify(record, Kind::kEpoch).fields;
  require(fields.id(1) == group, Status::kNotAuthentic);
  auto nonce = fields.array<sizeof(Team::EpochNonce)>(2);
  fields.one(3);
  fields.all(4);
  fields.finish();
  return {id, team.group_key(group, nonce)};
}

Epoch start_epoch(const Team& team, const Id& group, uint64_t height, const std::vector<Epoch>& previous) {
  auto nonce = team.platform().random<Team::EpochNonce>();
  SecretKey key = team.group_key(group, nonce);
  RecordWriter record(Kind::kEpoch);
  record.field(1, group).field(2, nonce).field(3, keys::public_keys(key));
  records::Lineage lineage{height, {}};
  for (const Epoch& parent : previous) {
    lineage.parents.push_back(parent.id);
    record.field(4, keys::wrap(team.platform(), key, context("earlier-group-key", {team.id(), group, parent.id}),
                               parent.group_key));
  }
  return {team.sign_and_store(record, lineage), key};
}

}  // namespace cloister::authority
