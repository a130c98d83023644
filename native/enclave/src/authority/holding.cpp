#include "authority/holding.h"

namespace cloister::authority {
namespace {

Bytes read_terms(records::Fields& fields, uint8_t tag, bool is_policy) {
  std::optional<ByteView> terms = fields.maybe(tag);
  if (!terms) return {};
  require(abe::Terms(*terms).is_policy() == is_policy, Status::kMalformed);
  return to_bytes(*terms);
}

Bytes intersect(ByteView ours, ByteView theirs) {
  if (ours.empty() || theirs.empty()) return {};
  std::set<Bytes> others = abe::each_attribute(theirs);
  Writer shared;
  for (const Bytes& attribute : abe::each_attribute(ours)) {
    if (others.count(attribute) > 0) shared.raw(attribute);
  }
  return shared.size() == 0 ? Bytes() : Writer().raw(ours.first(1)).raw(shared).take();
}

}  // namespace

Holding Holding::read(records::Fields& fields, uint8_t tag) {
  Holding holding{read_terms(fields, tag, false), read_terms(fields, tag + 1, true)};
  require(holding.attributes.size() + holding.policy.size() <= kMaxSize, Status::kHoldingTooLarge);
  return holding;
}

void Holding::write(records::RecordWriter& record, uint8_t tag) const {
  if (!attributes.empty()) record.field(tag, attributes);
  if (!policy.empty()) record.field(tag + 1, policy);
}

std::vector<abe::Terms> Holding::terms() const {
  std::vector<abe::Terms> all;
  if (!attributes.empty()) all.emplace_back(attributes);
  if (!policy.empty()) all.emplace_back(policy);
  return all;
}

Holding Holding::shared_with(const Holding& other) const {
  return {intersect(attributes, other.attributes), policy == other.policy ? policy : Bytes()};
}

}  // namespace cloister::authority
