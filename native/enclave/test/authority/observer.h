#pragma once

#include "abe/abe.h"
#include "authority/host.h"
#include "records/record_reader.h"

namespace cloister::authority::test {

// Reads a team's folder at its head, as a member would: from docs/formats.md, with no secret of
// the authority's and none of its code above the record envelope.
class Observer {
 public:
  struct Slot {
    uint64_t start;
    size_t size;
    Id partition;
    Bytes nonce;
    Bytes wrapped;
  };
  struct Group {
    std::string name;
    Id epoch;
    std::vector<Slot> slots;
    uint32_t members;
    uint32_t fixed_size;
    bool deleted;
  };
  struct Partition {
    ByteView list;
    std::vector<Bytes> identities;
    ByteView header;
    ByteView wrapped;
  };
  struct Person {
    Bytes identity;
    std::map<keys::PublicKeys, Id> deliveries;
  };
  struct Epoch {
    records::Lineage lineage;
    keys::PublicKeys keys;
    std::vector<ByteView> earlier;
  };

  struct Holder {
    Bytes identity;
    std::vector<Bytes> terms;
    ByteView header;
    Id page;
  };

  explicit Observer(const Host& host);

  Group group(const Id& id) const;
  Person person(const std::string& address) const;
  Partition partition(const Slot& slot) const;
  Epoch epoch(const Id& id) const;
  std::optional<Holder> holder(const std::string& address) const;
  abe::Epoch public_side(const Id& epoch) const;
  // The present attribute epoch and all before it.
  std::set<Id> attribute_epochs() const;
  const Slot& slot_of(const Group& group, const std::string& address) const;

  // Each of these is refused as not authentic for the wrong key.
  SecretBytes user_key(const std::string& address, const SecretKey& device) const;
  SecretKey broadcast_key(const Slot& slot, ByteView identity, ByteView user_key) const;
  SecretKey partition_key(const Id& group, const Slot& slot, const SecretKey& broadcast_key) const;
  SecretKey group_key(const Group& group, const Slot& slot, const SecretKey& partition_key) const;
  // A holder's keys, by epoch.
  std::multimap<Id, SecretBytes> held_keys(const Holder& holder, ByteView user_key) const;

  // The keys of an epoch and of all before it, newest first, each checked against its public keys.
  std::vector<SecretKey> history(const Id& group, Id epoch, SecretKey key) const;

  records::Lineage lineage;
  std::vector<ByteView> changes;
  std::vector<ByteView> approvals;
  std::vector<Id> epochs;
  std::optional<Id> attribute_epoch;

 private:
  const Bytes& object(ByteView id) const { return host_.platform.objects.at(to_array<32>(id)); }
  records::Verified verified(ByteView id, Kind kind) const;
  std::optional<ByteView> find(std::optional<ByteView> node, const Hash& key) const;

  const Host& host_;
  ed25519::PublicKey team_key_;
  ByteView powers_;
  std::optional<ByteView> groups_;
  std::optional<ByteView> people_;
  std::optional<ByteView> holders_;
};

std::string address_of(ByteView identity);

}  // namespace cloister::authority::test
