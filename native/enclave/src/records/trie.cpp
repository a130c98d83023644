#include "records/trie.h"

#include "records/record_reader.h"
#include "records/record_writer.h"

namespace cloister::records {
namespace {

uint8_t digit(const Trie::Key& key, size_t depth) {
  require(depth < 2 * key.size(), Status::kMalformed);
  return depth % 2 == 0 ? key[depth / 2] >> 4 : key[depth / 2] & 0x0f;
}

bool fits_a_leaf(const std::map<Trie::Key, Bytes>& entries) {
  size_t size = kPrefixSize;
  for (const auto& [key, value] : entries) size += kFieldOverhead + key.size() + value.size();
  return size <= Trie::kMaxLeafSize || entries.size() == 1;
}

template <typename Map>
void append_in_order(Map& map, const typename Map::key_type& key, typename Map::mapped_type value) {
  require(map.empty() || map.rbegin()->first < key, Status::kMalformed);
  map.emplace_hint(map.end(), key, std::move(value));
}

}  // namespace

std::optional<ByteView> Trie::find(const Key& key) {
  if (auto changed = changes_.find(key); changed != changes_.end()) return ByteView(changed->second);
  if (!root_) return std::nullopt;
  Id id = *root_;
  for (size_t depth = 0;; depth++) {
    const Node& node = node_on_path(depth, id);
    if (auto entry = node.entries.find(key); entry != node.entries.end()) return ByteView(entry->second);
    if (node.children.empty()) return std::nullopt;
    auto child = node.children.find(digit(key, depth));
    if (child == node.children.end()) return std::nullopt;
    id = child->second;
  }
}

void Trie::for_each(const Visitor& visit) const {
  if (root_) visit_stored(*root_, visit);
  for (const auto& [key, value] : changes_) visit(key, value);
}

std::optional<Id> Trie::commit() {
  if (!changes_.empty()) root_ = rewrite(root_ ? node_on_path(0, *root_) : Node(), 0, std::exchange(changes_, {}));
  return root_;
}

Trie::Node Trie::load_node(const Id& id) const {
  Bytes record = load(platform_, id);
  bool is_branch = kind_of(record) == Kind::kBranch;
  Fields fields = read_unsigned(record, is_branch ? Kind::kBranch : Kind::kLeaf);
  Node node{id, {}, {}};
  for (ByteView field : fields.all(1)) {
    Reader in(field);
    if (is_branch) {
      uint8_t child = in.u8();
      append_in_order(node.children, child, to_array<sizeof(Id)>(in.rest()));
    } else {
      Key key = in.array<sizeof(Key)>();
      append_in_order(node.entries, key, to_bytes(in.rest()));
    }
  }
  fields.finish();
  return node;
}

const Trie::Node& Trie::node_on_path(size_t depth, const Id& id) {
  if (depth >= path_.size()) path_.resize(depth + 1);
  if (path_[depth].id != id) path_[depth] = load_node(id);
  return path_[depth];
}

void Trie::visit_stored(const Id& id, const Visitor& visit) const {
  Node node = load_node(id);
  for (const auto& child : node.children) visit_stored(child.second, visit);
  for (const auto& [key, value] : node.entries) {
    if (changes_.count(key) == 0) visit(key, value);
  }
}

Id Trie::rewrite(Node node, size_t depth, Entries changes) {
  // Where a key is in both, insert keeps the change.
  changes.insert(node.entries.begin(), node.entries.end());
  if (node.children.empty() && fits_a_leaf(changes)) {
    RecordWriter leaf(Kind::kLeaf);
    for (const auto& [key, value] : changes) leaf.field(1, Writer().raw(key).raw(value));
    return store(platform_, leaf.finish());
  }

  std::map<uint8_t, Entries> shares;
  for (auto next = changes.begin(); next != changes.end(); next = changes.erase(next)) {
    shares[digit(next->first, depth)].emplace(next->first, std::move(next->second));
  }
  for (auto& [child, share] : shares) {
    Node old = node.children.count(child) > 0 ? node_on_path(depth + 1, node.children[child]) : Node();
    node.children[child] = rewrite(std::move(old), depth + 1, std::move(share));
  }
  return store_branch(node.children);
}

Id Trie::store_branch(const Children& children) {
  RecordWriter branch(Kind::kBranch);
  for (const auto& [child, id] : children) branch.field(1, Writer().u8(child).raw(id));
  return store(platform_, branch.finish());
}

std::optional<Id> Trie::merge(Platform& platform, const std::vector<std::optional<Id>>& roots,
                              const Resolver& resolve) {
  std::vector<Node> nodes;
  for (const std::optional<Id>& root : roots) nodes.push_back({root, {}, {}});
  return Trie(platform, std::nullopt).merge_nodes(std::move(nodes), 0, resolve);
}

// A node with an id is still to be loaded. One without is a leaf's share of this subtree, or empty.
std::optional<Id> Trie::merge_nodes(std::vector<Node> nodes, size_t depth, const Resolver& resolve) {
  auto is_shared = [&](const Node& node) { return node.id == nodes[0].id && node.entries.empty(); };
  if (std::all_of(nodes.begin(), nodes.end(), is_shared)) return nodes[0].id;
  for (Node& node : nodes) {
    if (node.id) node = load_node(*node.id);
  }
  if (std::all_of(nodes.begin(), nodes.end(), [](const Node& node) { return node.children.empty(); })) {
    return rewrite(Node(), depth, merge_leaves(nodes, resolve));
  }

  Children children;
  for (uint8_t child = 0; child < 16; child++) {
    std::vector<Node> below;
    for (Node& node : nodes) below.push_back(take_child(node, depth, child));
    if (auto id = merge_nodes(std::move(below), depth + 1, resolve)) children[child] = *id;
  }
  return store_branch(children);
}

// Call it for each digit in turn.
Trie::Node Trie::take_child(Node& node, size_t depth, uint8_t child) {
  Node below;
  if (node.children.count(child) > 0) below.id = node.children[child];
  while (!node.entries.empty() && digit(node.entries.begin()->first, depth) == child) {
    below.entries.insert(std::move(*node.entries.begin()));
    node.entries.erase(node.entries.begin());
  }
  return below;
}

Trie::Entries Trie::merge_leaves(const std::vector<Node>& leaves, const Resolver& resolve) {
  Entries merged;
  for (const Node& leaf : leaves) merged.insert(leaf.entries.begin(), leaf.entries.end());
  for (auto& [key, value] : merged) {
    Versions versions;
    bool agreed = true;
    for (const Node& leaf : leaves) {
      auto found = leaf.entries.find(key);
      versions.push_back(found == leaf.entries.end() ? std::nullopt : std::optional<ByteView>(found->second));
      agreed = agreed && versions.back() && equal(*versions.back(), value);
    }
    if (!agreed) value = resolve(key, versions);
  }
  return merged;
}

}  // namespace cloister::records
