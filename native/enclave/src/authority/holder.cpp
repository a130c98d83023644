#include "authority/holder.h"

#include "records/trie.h"

namespace cloister::authority {
namespace {

Holder::Keys none_yet(const Team& team, const Identity& identity) {
  ibbe::Broadcast broadcast = team.broadcast_to({identity});
  return {broadcast.header, {keys::public_keys(broadcast.key), {}}, {}};
}

Holder read_holder(const Position& position, ByteView record, const std::optional<Id>& epoch) {
  records::Fields fields = records::read_unsigned(record, Kind::kHolder);
  Holder holder{{position, to_bytes(fields.one(1))}, Holding::read(fields, 2), {}};
  auto header = fields.array<sizeof(ibbe::Header)>(4);
  holder.keys = {header, {fields.array<sizeof(keys::PublicKeys)>(5), fields.id(6)}, epoch};
  fields.finish();
  return holder;
}

}  // namespace

void Holder::supply(const Team& team, AttributeEpochs& epochs, const Id& epoch, KeyPages& pages) {
  if (!keys) keys = none_yet(team, identity);
  std::vector<abe::Terms> held = holding.terms();
  for (const AttributeEpoch* lacking : epochs.between(keys->epoch, epoch)) {
    for (const abe::Terms& terms : held) {
      Bytes sealed = keys::seal(team.platform(), keys::recipient(keys->chain.recipient),
                                context("attribute-key", {team.id(), identity.encoded, lacking->id, terms.encoded()}),
                                lacking->master.issue(team.platform(), terms));
      pages.add(keys->chain, Writer().raw(lacking->id).raw(terms.encoded().first(1)).raw(sealed).take());
    }
  }
  keys->epoch = epoch;
}

Bytes Holder::write() const {
  RecordWriter record(Kind::kHolder);
  holding.write(record.field(1, identity.encoded), 2);
  const KeyChain& chain = keys.value().chain;
  return record.field(4, keys->header).field(5, chain.recipient).field(6, chain.newest_page.value()).finish();
}

Holders load_holders(const Team& team, const GrantState& state) {
  Holders holders;
  records::Trie(team.platform(), state.holders).for_each([&](const Position& position, ByteView record) {
    holders.emplace(position, read_holder(position, record, state.epoch));
  });
  return holders;
}

}  // namespace cloister::authority
