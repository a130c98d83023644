#include "fuzz/world.h"

#include "abe/encoding.h"
#include "authority/evidence.h"
#include "authority/observer.h"

namespace cloister::fuzz {

using namespace authority::test;

const World& World::get() {
  static const World world;
  return world;
}

World::World()
    : authority(authority::unseal(host.platform, host.pass_key, host.founding.sealed_authority)),
      team(host.platform, host.team, authority.root),
      keys{host.pass_key, host.platform.random<SecretKey>(), host.platform.random<SecretKey>()},
      purpose(to_bytes(context("test"))),
      quote_root(attestation::TestQuotes().root_key()),
      staff(group_id(1)),
      board(group_id(2)),
      member(*addresses(1).begin()),
      attributes(abe::attributes({abe::flag("a"), abe::text("b", "x")})),
      policy(abe::policy(abe::gate(1, {abe::flag("c"), abe::flag("d")}))) {
  grow_team();

  UnreliablePlatform platform(host.platform.objects, quote_root);
  authority::Authority strict = authority;
  strict.two_person = true;
  sealed_two_person = authority::seal(platform, host.pass_key, strict);
  platform.engine = EngineKind::kHardware;
  sealed_on_hardware = authority::seal(platform, host.pass_key, authority);

  collect();
}

Bytes World::quote(ByteView statement) const {
  return attestation::TestQuotes().quote(
      {UnreliablePlatform::kMeasurement, false, authority::report_data_of(statement)});
}

void World::grow_team() {
  std::string other = *addresses(1, 1).begin();
  host.apply({host.create(staff, "Staff", addresses(20)), host.create(board, "Board", addresses(3, 1))});
  host.apply_approved({host.enrol(member, keys::public_keys(key(kDevice))), host.grant(member, {attributes, policy})});
  host.apply({host.reset(addresses(20, 19))});
  trunk = host.head;

  host.apply({host.remove(staff, addresses(2, 4)), host.create(group_id(3), "Left", addresses(2)), host.erase(board)});
  host.apply_approved({host.grant(other, {attributes}), host.reset(addresses(1, 6))});
  left = std::exchange(host.head, trunk);

  host.apply({host.add(staff, addresses(2, 50)), host.repartition(board, 9), host.expel(addresses(1, 2))});
  host.apply({host.ungrant(member, {attributes}), host.reset(addresses(1, 6))});
  right = std::exchange(host.head, trunk);
}

void World::collect() {
  known = {host.founding.sealed_authority,
           sealed_two_person,
           sealed_on_hardware,
           to_bytes(host.team),
           to_bytes(staff),
           to_bytes(board),
           to_bytes(group_id(3)),
           to_bytes(authority.auditor),
           to_bytes(authority::team_key(authority.root).public_key())};
  for (const auto& [id, object] : host.platform.objects) {
    bool is_epoch = !secrets.add_epoch(team, object).empty();
    if (is_epoch || records::kind_of(object) == Kind::kEntry) known.push_back(to_bytes(id));
  }

  secrets.add(authority.root);
  secrets.add_key(keys::derive(authority.root, context("team-key")));
  Observer observer(host);
  secrets.add(observer.user_key(member, key(kDevice)));
  for (const Observer::Slot& slot : observer.group(staff).slots) {
    secrets.add(team.partition_key(staff, to_array<sizeof(authority::Team::SlotNonce)>(slot.nonce)));
  }
}

}  // namespace cloister::fuzz
