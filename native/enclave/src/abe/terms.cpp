#include "abe/terms.h"

#include <map>

#include "abe/condition.h"

namespace cloister::abe {
namespace {

constexpr uint8_t kPolicyForm = 1;
constexpr uint8_t kAttributesForm = 2;
constexpr uint8_t kGateTag = 0;

constexpr size_t kMaxConditions = 128;
constexpr size_t kMaxNumbers = 16;
constexpr size_t kMaxDepth = 16;

// Reads conditions for as long as the limits allow.
class Conditions {
 public:
  Condition read(uint8_t relation, Reader& in) {
    Condition condition = Condition::read(relation, in);
    numbers_ += condition.is_numeric();
    require(++count_ <= kMaxConditions && numbers_ <= kMaxNumbers, Status::kMalformed);
    return condition;
  }

 private:
  size_t count_ = 0;
  size_t numbers_ = 0;
};

class PolicyReader {
 public:
  explicit PolicyReader(Reader& in) : in_(in) {}

  Policy read() && {
    policy_.root = node(0, Gate::kOther);
    return std::move(policy_);
  }

 private:
  enum class Gate { kAnd, kOr, kOther };

  Policy::Node node(size_t depth, Gate parent) {
    uint8_t tag = in_.u8();
    if (tag != kGateTag) return any_of(conditions_.read(tag, in_).accepted_labels());

    size_t threshold = in_.u8();
    size_t count = in_.u8();
    require(depth < kMaxDepth && count >= 2 && threshold >= 1 && threshold <= count, Status::kMalformed);
    Gate gate = threshold == count ? Gate::kAnd : threshold == 1 ? Gate::kOr : Gate::kOther;
    require(gate == Gate::kOther || gate != parent, Status::kMalformed);
    Policy::Node result{threshold, {}};
    while (count-- > 0) result.children.push_back(node(depth + 1, gate));
    return result;
  }

  Policy::Node any_of(const std::vector<Label>& labels) {
    Policy::Node result{1, {}};
    for (const Label& label : labels) {
      size_t use = uses_[label]++;
      policy_.uses = std::max(policy_.uses, use + 1);
      result.children.push_back({0, {}, policy_.rows.size()});
      policy_.rows.push_back({label, use});
    }
    return result;
  }

  Reader& in_;
  Conditions conditions_;
  std::map<Label, size_t> uses_;
  Policy policy_;
};

// A name has one number at most: with two, their holder would be both above and below a bound.
Attributes read_attributes(Reader& in) {
  Conditions conditions;
  Attributes labels;
  ByteView previous;
  ByteView previous_number;
  do {
    ByteView rest = Reader(in).rest();
    Condition attribute = conditions.read(in.u8(), in);
    ByteView encoded = rest.first(rest.size() - in.remaining());
    require(attribute.relation <= Relation::kEqual && !equal(attribute.name, previous_number) &&
                std::lexicographical_compare(previous.begin(), previous.end(), encoded.begin(), encoded.end()),
            Status::kMalformed);
    previous = encoded;
    if (attribute.is_numeric()) previous_number = attribute.name;
    for (Label& label : attribute.held_labels()) labels.push_back(std::move(label));
  } while (in.remaining() > 0);
  return labels;
}

}  // namespace

Terms::Terms(ByteView encoded) : encoded_(encoded) {
  Reader in(encoded);
  uint8_t form = in.u8();
  require(form == kPolicyForm || form == kAttributesForm, Status::kMalformed);
  if (form == kPolicyForm) {
    policy_ = PolicyReader(in).read();
  } else {
    attributes_ = read_attributes(in);
  }
  in.finish();
}

std::set<Bytes> each_attribute(ByteView encoded) {
  std::set<Bytes> each;
  for (Reader in(encoded.from(1)); in.remaining() > 0;) {
    ByteView rest = Reader(in).rest();
    Condition::read(in.u8(), in);
    each.insert(to_bytes(rest.first(rest.size() - in.remaining())));
  }
  return each;
}

}  // namespace cloister::abe
