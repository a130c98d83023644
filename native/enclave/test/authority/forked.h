#pragma once

#include "authority/observer.h"

namespace cloister::authority::test {

// A two-person team with Alice and Bob in one group, and an entry to branch from.
class Forked : public testing::Test, protected Host {
 protected:
  static inline const Id kGroup = group_id(1);
  static inline const Id kOther = group_id(2);
  static inline const std::string kAlice = "alice@example.org";
  static inline const std::string kBob = "bob@example.org";
  static inline const std::string kCarol = "carol@example.org";

  Forked() : Host(true) {
    apply_approved({create(kGroup, "Staff", {kAlice, kBob}), enrol(kAlice, device(1)), enrol(kBob, device(2))});
    base = head;
  }

  static SecretKey secret(uint8_t number) { return SecretKey(group_id(number)); }
  static keys::PublicKeys device(uint8_t number) { return keys::public_keys(secret(number)); }

  // Applies a change at the head, and goes back to the base. Returns the new entry.
  Bytes branch(const Bytes& change) {
    apply_approved({change});
    return std::exchange(head, base);
  }

  // Also checks that the slots are in order, and list current identities.
  Addresses members(const Id& id = kGroup) {
    Observer observer(*this);
    Observer::Group group = observer.group(id);
    Addresses found;
    std::vector<Bytes> listed;
    for (const Observer::Slot& slot : group.slots) {
      for (const Bytes& member : observer.partition(slot).identities) {
        found.insert(address_of(member));
        listed.push_back(member);
        EXPECT_EQ(observer.slot_of(group, address_of(member)).partition, slot.partition);
      }
    }
    EXPECT_EQ(listed, ordered(found));
    EXPECT_EQ(group.members, found.size());
    return found;
  }

  SecretKey key_for(const std::string& address, const Bytes& identity, const SecretBytes& user_key) {
    Observer observer(*this);
    Observer::Group group = observer.group(kGroup);
    const Observer::Slot& slot = observer.slot_of(group, address);
    return observer.group_key(group, slot,
                              observer.partition_key(kGroup, slot, observer.broadcast_key(slot, identity, user_key)));
  }

  Observer::Group group_at(Bytes entry, const Id& id = kGroup) {
    Bytes was = std::exchange(head, entry);
    Observer::Group group = Observer(*this).group(id);
    head = was;
    return group;
  }

  Bytes base;
};

}  // namespace cloister::authority::test
