#include "authority/cutter.h"

#include <iterator>

#include "ibbe/ibbe.h"

namespace cloister::authority {
namespace {

constexpr size_t kLeastTarget = 8;
// Keeps the manifest of a group with a small fixed size inside a record.
constexpr size_t kMostTargetSlots = 4096;

size_t floor_sqrt(size_t n) {
  size_t root = 0;
  while ((root + 1) * (root + 1) <= n) root++;
  return root;
}

}  // namespace

size_t target_size(uint32_t members, uint32_t fixed_size) {
  size_t wanted = fixed_size != 0 ? fixed_size : floor_sqrt(size_t{4} * members);
  return std::min(std::max({wanted, kLeastTarget, members / kMostTargetSlots}), ibbe::kMaxMembers);
}

void Cutter::append(Identity member) {
  held_.push_back(std::move(member));
  if (held_.size() > 2 * target_) cut_near(target_);
}

void Cutter::prepend(Identities members) {
  Identities later = std::exchange(held_, {});
  for (Identity& member : members) append(std::move(member));
  for (Identity& member : later) append(std::move(member));
}

void Cutter::end_run() {
  size_t largest = std::min(3 * target_ / 2, ibbe::kMaxMembers);
  while (held_.size() > largest && cut_near(held_.size() / 2)) continue;
  if (!held_.empty()) sink_(std::exchange(held_, {}));
}

// Prefers a smaller partition to a larger one. Returns false if all prefixes are the same.
bool Cutter::cut_near(size_t size) {
  uint64_t prefix = held_[size].prefix();
  auto has_prefix = [&](const Identity& member) { return member.prefix() == prefix; };
  auto cut = held_.begin() + size;
  while (cut != held_.begin() && has_prefix(cut[-1])) --cut;
  if (cut == held_.begin()) cut = std::find_if_not(held_.begin(), held_.end(), has_prefix);
  if (cut == held_.end()) return false;

  sink_(Identities(std::make_move_iterator(held_.begin()), std::make_move_iterator(cut)));
  held_.erase(held_.begin(), cut);
  return true;
}

}  // namespace cloister::authority
