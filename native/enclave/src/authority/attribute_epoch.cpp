#include "authority/attribute_epoch.h"

namespace cloister::authority {

AttributeEpoch load_attribute_epoch(const Team& team, const Id& id) {
  Bytes record = team.load(id);
  auto [lineage, fields] = team.verify(record, Kind::kAttributeEpoch);
  auto nonce = fields.array<sizeof(Team::EpochNonce)>(1);
  fields.one(2);
  bool is_opening = fields.flag(3);
  fields.all(4);
  fields.finish();
  return {id, lineage.height, lineage.parents, is_opening, abe::MasterSecret(team.attribute_master_key(nonce))};
}

const AttributeEpoch& AttributeEpochs::get(const Id& id) {
  auto found = loaded_.find(id);
  return (found != loaded_.end() ? found : loaded_.emplace(id, load_attribute_epoch(team_, id)).first)->second;
}

Id AttributeEpochs::start(const records::Lineage& lineage, bool is_opening, const std::vector<Id>& register_heads) {
  auto nonce = team_.platform().random<Team::EpochNonce>();
  abe::MasterSecret master(team_.attribute_master_key(nonce));
  RecordWriter record(Kind::kAttributeEpoch);
  record.field(1, nonce).field(2, master.public_key()).flag(3, is_opening);
  for (const Id& head : register_heads) record.field(4, head);
  Id id = team_.sign_and_store(record, lineage);
  loaded_.emplace(id, AttributeEpoch{id, lineage.height, lineage.parents, is_opening, master});
  return id;
}

const AttributeEpochs::List& AttributeEpochs::between(const std::optional<Id>& known, const Id& newest) {
  auto found = walked_.find({known, newest});
  if (found == walked_.end()) found = walked_.emplace(std::make_pair(known, newest), walk(known, newest)).first;
  return found->second;
}

AttributeEpochs::List AttributeEpochs::walk(const std::optional<Id>& known, const Id& newest) {
  // By height, so that an epoch's turn comes after that of all which follow it. True if `known` leads to it.
  std::map<std::pair<uint64_t, Id>, bool> frontier;
  auto reach = [&](const Id& id, bool is_known) { frontier[{get(id).height, id}] |= is_known; };
  reach(newest, false);
  if (known) reach(*known, true);

  List found;
  while (std::any_of(frontier.begin(), frontier.end(), [](const auto& reached) { return !reached.second; })) {
    auto [place, is_known] = *frontier.rbegin();
    frontier.erase(place);
    const AttributeEpoch& epoch = get(place.second);
    if (!is_known) found.push_back(&epoch);
    for (const Id& parent : epoch.parents) reach(parent, is_known);
  }
  std::reverse(found.begin(), found.end());
  return found;
}

}  // namespace cloister::authority
