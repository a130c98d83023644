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

Id group_of_epoch(const Team& team, const Id& id) {
  Bytes record = team.load(id);
  return team.verify(record, Kind::kEpoch).fields.id(1);
}

Epoch Epochs::start(const Id& group, const std::vector<Epoch>& previous) {
  auto nonce = team_.platform().random<Team::EpochNonce>();
  SecretKey key = team_.group_key(group, nonce);
  RecordWriter record(Kind::kEpoch);
  record.field(1, group).field(2, nonce).field(3, keys::public_keys(key));
  records::Lineage lineage{height_, {}};
  for (const Epoch& parent : previous) {
    lineage.parents.push_back(parent.id);
    record.field(4, keys::wrap(team_.platform(), key, context("earlier-group-key", {team_.id(), group, parent.id}),
                               parent.group_key));
  }
  started_.push_back(team_.sign_and_store(record, lineage));
  return {started_.back(), key};
}

}  // namespace cloister::authority
