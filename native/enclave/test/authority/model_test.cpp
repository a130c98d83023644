#include <cmath>

#include "authority/observer.h"

namespace cloister::authority::test {
namespace {

// Makes random changes to a team and to plain sets, and compares the two by what keys open.
class Model : public testing::TestWithParam<uint64_t> {
 protected:
  struct Group {
    Addresses members;
    size_t epochs = 1;
    bool deleted = false;
    size_t slots = 0;
  };

  // A person keeps every key that they ever derived.
  struct Person {
    Bytes identity;
    SecretBytes user_key;
    std::map<Id, SecretKey> partition_keys;
    std::set<Bytes> group_keys;
  };

  size_t below(size_t bound) { return random_() % bound; }

  Addresses some_of(const Addresses& all, size_t most) {
    std::vector<std::string> shuffled(all.begin(), all.end());
    std::shuffle(shuffled.begin(), shuffled.end(), random_);
    return {shuffled.begin(), shuffled.begin() + 1 + below(std::min(most, all.size()))};
  }

  void enrol(const Addresses& who) {
    auto device = host_.platform.random<SecretKey>();
    std::vector<Bytes> changes;
    for (const std::string& address : who) changes.push_back(host_.enrol(address, keys::public_keys(device)));
    host_.apply_approved(changes);
    Observer observer(host_);
    for (const std::string& address : who) {
      Person& person = people_[address];
      if (!person.identity.empty()) voided_.push_back(person);
      person = {observer.person(address).identity, observer.user_key(address, device), {}, {}};
      EXPECT_EQ(observer.person(address).deliveries.size(), 1u);
    }
  }

  void create() {
    Id id = group_id(groups_.size());
    groups_[id].members = some_of(everyone_, 24);
    host_.apply_approved({host_.create(id, to_hex(id), groups_[id].members)});
    live_.push_back(id);
  }

  void add(const Id& id) {
    Addresses outsiders = everyone_;
    for (const std::string& member : groups_[id].members) outsiders.erase(member);
    if (outsiders.empty()) return;
    Addresses who = some_of(outsiders, 10);
    host_.apply_approved({host_.add(id, who)});
    groups_[id].members.merge(who);
    splits_ += Observer(host_).group(id).slots.size() > std::max<size_t>(groups_[id].slots, 1);
  }

  // Takes neighbours, since that is what leaves a partition sparse.
  void remove(const Id& id) {
    Group& group = groups_[id];
    if (group.members.empty()) return;
    std::vector<Bytes> ordered = host_.ordered(group.members);
    Addresses who;
    for (size_t i = below(ordered.size()), count = 1 + below(8); i < ordered.size() && who.size() < count; i++) {
      who.insert(address_of(ordered[i]));
    }
    host_.apply({host_.remove(id, who)});
    for (const std::string& address : who) group.members.erase(address);
    group.epochs++;
    merges_ += !group.members.empty() && Observer(host_).group(id).slots.size() < group.slots;
  }

  void renew(bool expel) {
    Addresses who = some_of(everyone_, 3);
    host_.apply({expel ? host_.expel(who) : host_.reset(who)});
    for (auto& [id, group] : groups_) {
      group.epochs += std::any_of(who.begin(), who.end(), [&in = group.members](auto& one) { return in.count(one); });
      for (const std::string& address : expel ? who : Addresses()) group.members.erase(address);
    }
    enrol(who);
  }

  void erase(const Id& id) {
    host_.apply({Host::erase(id)});
    groups_[id] = {{}, groups_[id].epochs + 1, true};
    live_.erase(std::find(live_.begin(), live_.end(), id));
    create();
  }

  void step(size_t number) {
    Id id = live_[below(live_.size())];
    switch (number % 16) {
      case 3:
        groups_[id].epochs++;
        return host_.apply({Host::rotate(id)});
      case 5:
        return renew(false);
      case 8:
        return host_.apply({Host::repartition(id, below(2) * 8)});
      case 11:
        return renew(true);
      default:
        return number == 31 ? erase(id) : below(2) ? add(id) : remove(id);
    }
  }

  void check_slots(const Observer& observer, const Observer::Group& group, const Addresses& members) {
    size_t target = std::max<size_t>(8, group.fixed_size ? group.fixed_size : 2 * std::sqrt(members.size()));
    std::vector<Bytes> listed;
    for (const Observer::Slot& slot : group.slots) {
      EXPECT_TRUE(&slot == &group.slots[0] ? slot.start == 0 : slot.start > (&slot)[-1].start);
      Observer::Partition partition = observer.partition(slot);
      EXPECT_EQ(slot.size, partition.identities.size());
      listed.insert(listed.end(), partition.identities.begin(), partition.identities.end());
      if (!partitions_.insert(slot.partition).second) continue;
      EXPECT_LE(2 * slot.size, 3 * target);
      EXPECT_TRUE(3 * slot.size >= target || group.slots.size() == 1);
      EXPECT_TRUE(used_once_.insert(slot.nonce).second);
      // C1 depends on k alone.
      EXPECT_TRUE(used_once_.insert(to_bytes(partition.header.first(96))).second);
    }
    EXPECT_EQ(listed, host_.ordered(members));
  }

  // A partition never changes, so each member decrypts it once.
  Bytes open_as_member(const Observer& observer, const Id& id, const Observer::Group& group,
                       const std::string& address) {
    Person& person = people_[address];
    const Observer::Slot& slot = observer.slot_of(group, address);
    if (person.partition_keys.count(slot.partition) == 0) {
      person.partition_keys[slot.partition] =
          observer.partition_key(id, slot, observer.broadcast_key(slot, person.identity, person.user_key));
    }
    return to_bytes(observer.group_key(group, slot, person.partition_keys[slot.partition]));
  }

  void check_shut_out(const Observer& observer, const Observer::Group& group, const std::vector<Person>& outsiders) {
    std::set<Bytes> partition_keys, group_keys;
    for (const Person& person : outsiders) {
      for (const auto& kept : person.partition_keys) partition_keys.insert(to_bytes(kept.second));
      group_keys.insert(person.group_keys.begin(), person.group_keys.end());
    }
    for (const Bytes& key : partition_keys) {
      for (const Observer::Slot& slot : group.slots) {
        EXPECT_REFUSED(observer.group_key(group, slot, SecretKey(key)), Status::kNotAuthentic);
      }
    }
    keys::PublicKeys current = observer.epoch(group.epoch).keys;
    for (const Bytes& key : group_keys) EXPECT_NE(keys::public_keys(SecretKey(key)), current);
  }

  void check(const Id& id, Group& expected) {
    Observer observer(host_);
    Observer::Group group = observer.group(id);
    EXPECT_EQ(group.members, expected.members.size());
    EXPECT_EQ(group.deleted, expected.deleted);
    check_slots(observer, group, expected.members);
    expected.slots = group.slots.size();

    std::vector<SecretKey> history;
    for (const std::string& address : expected.members) {
      Bytes key = open_as_member(observer, id, group, address);
      if (history.empty()) history = observer.history(id, group.epoch, SecretKey(key));
      EXPECT_TRUE(equal(key, history[0]));
      EXPECT_EQ(history.size(), expected.epochs);
      for (const SecretKey& earlier : history) people_[address].group_keys.insert(to_bytes(earlier));
    }

    std::vector<Person> outsiders = voided_;
    for (const auto& [address, person] : people_) {
      if (expected.members.count(address) == 0) outsiders.push_back(person);
    }
    check_shut_out(observer, group, outsiders);
  }

  Host host_{true, GetParam()};
  std::mt19937_64 random_{GetParam()};
  Addresses everyone_ = addresses(36);
  std::map<std::string, Person> people_;
  std::vector<Person> voided_;
  std::map<Id, Group> groups_;
  std::vector<Id> live_;
  std::set<Id> partitions_;
  std::set<Bytes> used_once_;
  size_t splits_ = 0;
  size_t merges_ = 0;
};

TEST_P(Model, MembersAndNobodyElseReachEachGroupsKeys) {
  enrol(everyone_);
  create();
  create();
  for (size_t number = 0; number < 48 && !HasFailure(); number++) {
    SCOPED_TRACE("step " + std::to_string(number));
    step(number);
    for (auto& [id, group] : groups_) check(id, group);
  }
  EXPECT_GT(splits_, 0u);
  EXPECT_GT(merges_, 0u);
}

INSTANTIATE_TEST_SUITE_P(Authority, Model, testing::Values(1, 2));

}  // namespace
}  // namespace cloister::authority::test
