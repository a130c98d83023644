#include "authority/grants.h"

namespace cloister::authority {

Grants::Grants(const Team& team, uint64_t height, const GrantState& before)
    : team_(team), before_(before), epochs_(team), lineage_{height, {}} {
  if (before.epoch) lineage_.parents.push_back(*before.epoch);
}

void Grants::grant(const Identity& identity, const std::optional<Id>& epoch, const Holding& holding) {
  require(is_current(epoch) && ungranted_.count(identity.position) == 0, Status::kStaleAttributeEpoch);
  require(!before_.epoch || epochs_.between({}, *before_.epoch).size() < kMaxEpochs, Status::kTooManyAttributeEpochs);
  Holder& holder = holders()[identity.position];
  require(holders().size() <= kMaxHolders, Status::kTooManyHolders);
  require(!(holder.holding == holding), Status::kAlreadyGranted);
  if (!holding.covers(holder.holding)) ends_epoch_ = true;
  // Keys do not add up, so more terms take a whole new set too.
  holder = {identity, holding, {}};
}

void Grants::ungrant(const Identity& identity, const Holding& kept) {
  narrow(identity.position, kept);
  ungranted_.insert(identity.position);
  ends_epoch_ = true;
}

void Grants::rotate(const std::vector<Id>& register_heads) {
  register_heads_.insert(register_heads_.end(), register_heads.begin(), register_heads.end());
  ends_epoch_ = true;
}

void Grants::reset(const Identities& people) {
  for (const Identity& person : people) {
    if (auto found = holders().find(person.position); found != holders().end()) {
      found->second = {person, found->second.holding, {}};
      ends_epoch_ = true;
    }
  }
}

void Grants::expel(const Identities& people) {
  for (const Identity& person : people) ends_epoch_ |= holders().erase(person.position) > 0;
}

void Grants::meet(const GrantState& other) {
  if (other == before_) return;
  Holders theirs = load_holders(team_, other);
  for (auto next = holders().begin(); next != holders().end();) {
    Position position = next++->first;
    narrow(position, theirs[position].holding);
  }
  end_epoch_of(other);
}

void Grants::meet_lost(const GrantState& lost, const Divergence& divergence) {
  if (lost == before_) return;
  for (const Position& position : divergence.regranted) holders().erase(position);
  for (const Position& position : divergence.expelled) holders().erase(position);
  end_epoch_of(lost);
}

void Grants::follow(People& people) {
  // Parents that agree on their holders agree on those people's generations.
  if (!ends_epoch_) return;
  for (auto& [position, holder] : holders()) {
    Identity current = people.current(holder.identity);
    if (current.encoded != holder.identity.encoded) holder = {current, holder.holding, {}};
  }
}

GrantState Grants::commit() {
  if (!ends_epoch_ && (!holders_ || holders_->empty())) return before_;
  bool starts_epoch = ends_epoch_ || !before_.epoch;
  Id epoch = starts_epoch ? epochs_.start(lineage_, !ends_epoch_, register_heads_) : *before_.epoch;

  KeyPages pages(team_);
  std::vector<const Holder*> supplied;
  for (auto& [position, holder] : holders()) {
    if (holder.keys && !starts_epoch) continue;
    holder.supply(team_, epochs_, epoch, pages);
    supplied.push_back(&holder);
  }
  pages.flush();

  // A new epoch changes every record, so its tree starts empty, and thus lacks those who have left.
  records::Trie tree(team_.platform(), starts_epoch ? std::nullopt : before_.holders);
  for (const Holder* holder : supplied) tree.put(holder->identity.position, holder->write());
  return {epoch, tree.commit()};
}

Holders& Grants::holders() {
  if (!holders_) holders_ = load_holders(team_, before_);
  return *holders_;
}

// An approval holds the epoch, so the next withdrawal voids it. One from before there was any lasts as long.
bool Grants::is_current(const std::optional<Id>& approved_epoch) {
  return approved_epoch == before_.epoch || (!approved_epoch && epochs_.get(*before_.epoch).is_opening);
}

void Grants::narrow(const Position& position, const Holding& kept) {
  auto found = holders().find(position);
  if (found == holders().end() || kept.covers(found->second.holding)) return;
  found->second = {found->second.identity, found->second.holding.shared_with(kept), {}};
  if (found->second.holding.empty()) holders().erase(found);
}

void Grants::end_epoch_of(const GrantState& other) {
  std::vector<Id>& ended = lineage_.parents;
  if (other.epoch && std::find(ended.begin(), ended.end(), *other.epoch) == ended.end()) ended.push_back(*other.epoch);
  ends_epoch_ = true;
}

}  // namespace cloister::authority
