#pragma once

#include <functional>
#include <map>
#include <optional>

#include "records/record.h"

namespace cloister::records {

// A map from 32-byte keys to records, stored as a hash trie. It trusts whatever its root leads to.
//
// Only the changed values and the path last walked are in memory, so a trie may be far larger than
// the heap, and looking keys up in ascending order loads each node once.
class Trie {
 public:
  using Key = ByteArray<32>;
  using Visitor = std::function<void(const Key&, ByteView)>;

  static constexpr size_t kMaxLeafSize = 64 << 10;

  // An empty trie has no root.
  Trie(Platform& platform, std::optional<Id> root) : platform_(platform), root_(root) {}

  // The view lasts until the next call of find, put or commit.
  std::optional<ByteView> find(const Key& key);

  void put(const Key& key, Bytes value) { changes_[key] = std::move(value); }

  // In no particular order. The visitor must not change the trie.
  void for_each(const Visitor& visit) const;

  // Stores each node that the puts have changed, once and children first, and returns the root.
  std::optional<Id> commit();

 private:
  using Entries = std::map<Key, Bytes>;
  using Children = std::map<uint8_t, Id>;

  // A branch has children, and a leaf has entries.
  struct Node {
    Id id{};
    Children children;
    Entries entries;
  };

  Node load_node(const Id& id) const;
  const Node& node_on_path(size_t depth, const Id& id);
  void visit_stored(const Id& id, const Visitor& visit) const;
  Id rewrite(Node node, size_t depth, Entries changes);

  Platform& platform_;
  std::optional<Id> root_;
  Entries changes_;
  std::vector<Node> path_;
};

}  // namespace cloister::records
