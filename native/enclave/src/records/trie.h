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

  // What each of several tries has under one key.
  using Versions = std::vector<std::optional<ByteView>>;
  using Resolver = std::function<Bytes(const Key&, const Versions&)>;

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

  // Stores a trie with every key of these, and returns its root. The resolver gives the value
  // wherever they differ, in ascending order of key. A subtree that all of them share is not read.
  static std::optional<Id> merge(Platform& platform, const std::vector<std::optional<Id>>& roots,
                                 const Resolver& resolve);

 private:
  using Entries = std::map<Key, Bytes>;
  using Children = std::map<uint8_t, Id>;

  // A branch has children, and a leaf has entries.
  struct Node {
    std::optional<Id> id;
    Children children;
    Entries entries;
  };

  Node load_node(const Id& id) const;
  const Node& node_on_path(size_t depth, const Id& id);
  void visit_stored(const Id& id, const Visitor& visit) const;
  Id rewrite(Node node, size_t depth, Entries changes);
  Id store_branch(const Children& children);
  std::optional<Id> merge_nodes(std::vector<Node> nodes, size_t depth, const Resolver& resolve);
  static Node take_child(Node& node, size_t depth, uint8_t child);
  static Entries merge_leaves(const std::vector<Node>& leaves, const Resolver& resolve);

  Platform& platform_;
  std::optional<Id> root_;
  Entries changes_;
  std::vector<Node> path_;
};

}  // namespace cloister::records
