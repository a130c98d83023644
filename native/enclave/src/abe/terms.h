#pragma once

#include <set>

#include "util/bytes.h"

// Policies and sets of attributes, in the binary form that docs/formats.md gives. Reading one turns
// its conditions into labels, the plain strings that the schemes know, and its numbers into prefixes.
namespace cloister::abe {

using Label = Bytes;

// A monotone formula over labels.
struct Policy {
  // A gate, which `threshold` of its children satisfy, or with no children a leaf.
  struct Node {
    size_t threshold = 0;
    std::vector<Node> children;
    size_t row = 0;
  };

  // `use` counts the earlier rows with the same label.
  struct Row {
    Label label;
    size_t use;
  };

  Node root;
  // One for each leaf, from left to right.
  std::vector<Row> rows;
  // How often the commonest label stands in the rows.
  size_t uses = 0;
};

// Distinct labels.
using Attributes = std::vector<Label>;

// What a key is issued for, or a ciphertext sealed to. One of the two has a policy, and the other attributes.
class Terms {
 public:
  // Refuses, as malformed, whatever is not canonical or passes a limit. The caller keeps `encoded` alive.
  explicit Terms(ByteView encoded);

  ByteView encoded() const { return encoded_; }
  bool is_policy() const { return !policy_.rows.empty(); }

  // Each is empty if the terms are of the other form.
  const Policy& policy() const { return policy_; }
  const Attributes& attributes() const { return attributes_; }

 private:
  ByteView encoded_;
  Policy policy_;
  Attributes attributes_;
};

// The bytes of each attribute in terms that are known to be a set. They sort as a set is written.
std::set<Bytes> each_attribute(ByteView encoded);

}  // namespace cloister::abe
