#include "authority/holder.h"

#include "records/trie.h"

namespace cloister::authority {
namespace {

// A page ends with the key that passes this, which keeps most small enough for an archive.
constexpr size_t kPageSize = 32 << 10;

// Collects sealed keys into pages, each of which names the one before.
class Pages {
 public:
  Pages(const Team& team, const std::optional<Id>& newest) : team_(team), newest_(newest) {}

  void add(Bytes key) {
    size_ += key.size();
    keys_.push_back(std::move(key));
    if (size_ >= kPageSize) finish();
  }

  // Returns the newest page.
  std::optional<Id> finish() {
    if (keys_.empty()) return newest_;
    RecordWriter page(Kind::kAttributeKeys);
    if (newest_) page.field(1, *newest_);
    for (const Bytes& key : std::exchange(keys_, {})) page.field(2, key);
    size_ = 0;
    return newest_ = team_.store(page.finish());
  }

 private:
  const Team& team_;
  std::optional<Id> newest_;
  std::vector<Bytes> keys_;
  size_t size_ = 0;
};

Holder::Keys none_yet(const Team& team, const Identity& identity) {
  ibbe::Broadcast broadcast = team.broadcast_to({identity});
  return {broadcast.header, keys::public_keys(broadcast.key), {}, {}};
}

Holder read_holder(const Position& position, ByteView record, const std::optional<Id>& epoch) {
  records::Fields fields = records::read_unsigned(record, Kind::kHolder);
  Holder holder{{position, to_bytes(fields.one(1))}, Holding::read(fields, 2), {}};
  holder.keys = {fields.array<sizeof(ibbe::Header)>(4), fields.array<sizeof(keys::PublicKeys)>(5), fields.id(6), epoch};
  fields.finish();
  return holder;
}

}  // namespace

Bytes Holder::supply(const Team& team, AttributeEpochs& epochs, const Id& epoch) {
  if (!keys) keys = none_yet(team, identity);
  Pages pages(team, keys->page);
  for (const abe::Terms& terms : holding.terms()) {
    for (const AttributeEpoch* lacking : epochs.between(keys->epoch, epoch)) {
      Bytes sealed = keys::seal(team.platform(), keys::recipient(keys->recipient),
                                context("attribute-key", {team.id(), identity.encoded, lacking->id, terms.encoded()}),
                                lacking->master.issue(team.platform(), terms));
      pages.add(Writer().raw(lacking->id).raw(terms.encoded().first(1)).raw(sealed).take());
    }
  }
  keys->page = pages.finish();
  keys->epoch = epoch;

  RecordWriter record(Kind::kHolder);
  holding.write(record.field(1, identity.encoded), 2);
  return record.field(4, keys->header).field(5, keys->recipient).field(6, keys->page.value()).finish();
}

Holders load_holders(const Team& team, const GrantState& state) {
  Holders holders;
  records::Trie(team.platform(), state.holders).for_each([&](const Position& position, ByteView record) {
    holders.emplace(position, read_holder(position, record, state.epoch));
  });
  return holders;
}

}  // namespace cloister::authority
