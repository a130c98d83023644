#include "abe/encoding.h"
#include "authority/observer.h"
#include "authority/replication.h"
#include "fuzz/seeds.h"
#include "fuzz/spelling.h"

namespace cloister::fuzz {
namespace {

using namespace authority::test;
using O = Operation;
using Spelling = Script (*)(const World&, ByteView);

const Script kPass = handle(World::kPass);
const Script kNow = literal(big_endian(kTime));

Script on(EngineKind engine) { return form(Form::kEngine, {Bytes{static_cast<uint8_t>(engine)}}); }

// Writes the calls of real flows. Its host is a copy of the world's.
class Flows {
 public:
  Script spelled(ByteView bytes) const { return spell(world, bytes); }

  Script apply(ByteView parents, ByteView changes, ByteView lost = {}, ByteView authority = {}) const {
    Script approved = changes.empty() ? join({sized({}), sized({})}) : form(Form::kApproved, {changes});
    return raw_call(O::kApply, join({sized(kPass), sized(authority.empty() ? sealed : authority), sized(kNow),
                                     sized(parents), approved, sized(lost)}));
  }

  // One of each operation, all valid at the trunk.
  std::vector<Bytes> changes() {
    std::string other = *addresses(1, 3).begin();
    return {
        host.create(group_id(4), "New", addresses(2)),
        host.add(world.staff, addresses(2, 60)),
        host.remove(world.staff, addresses(9)),
        host.rotate(world.board),
        host.repartition(world.staff, 20),
        host.erase(world.board),
        host.enrol(world.member, keys::public_keys(world.key(World::kBackup))),
        host.reset({world.member}),
        host.expel({world.member, other}),
        host.grant(other, {abe::attributes({abe::flag("e")})}),
        host.ungrant(world.member, {world.policy}),
        Host::change(kRotateAttributes).field(12, world.staff).finish(),
    };
  }

  Script paged_change() {
    std::vector<Bytes> people = host.ordered(addresses(65, 100));
    auto page = [&](size_t from, size_t to) {
      Bytes roster = RecordWriter(Kind::kRoster).field(1, join({people.begin() + from, people.begin() + to})).finish();
      return join({{8}, sized(form(Form::kStored, {spelled(roster)}))});
    };
    return form(Form::kRecord,
                {Bytes{static_cast<uint8_t>(Kind::kChange), 1}, sized(Bytes{kRemove}), Bytes{2},
                 sized(spelled(world.staff)), Bytes{6}, sized(big_endian<uint32_t>(65)), page(0, 60), page(60, 65)});
  }

  // Handing over, and then taking over.
  std::pair<Script, Script> replication(EngineKind engine, Spelling spelling) {
    UnreliablePlatform platform(host.platform.objects, world.quote_root);
    platform.engine = engine;
    bool is_hardware = engine == EngineKind::kHardware;
    const Bytes& sender = is_hardware ? world.sealed_on_hardware : host.founding.sealed_authority;
    auto asked = authority::request_authority(platform, host.pass_key, host.team, as_bytes("Second"), {kTime, {}});
    const Bytes& request = asked.request.statement;
    Bytes permit = RecordWriter(Kind::kPermit)
                       .field(1, big_endian(kTime))
                       .field(2, request)
                       .field(3, platform.measurement())
                       .field(4, {})
                       .sign(keys::signing_key(host.auditor), host.team);
    Bytes quote = is_hardware ? world.quote(request) : Bytes();
    Bytes claim = authority::hand_over(platform, host.pass_key, sender, permit, quote, {kTime, {}}).statement;
    ByteView receiver = ByteView(request).from(request.size() - sizeof(keys::PublicKeys));
    Bytes change = Host::change(static_cast<Op>(10)).field(3, as_bytes("Second")).field(9, receiver).finish();
    Bytes entry =
        RecordWriter(Kind::kEntry).field(5, change).sign(authority::team_key(world.authority.root), host.team);
    Script spelled_claim = spelling(world, claim);
    return {join({on(engine), call(O::kHandOver, {kPass, spelled(sender), spelled(permit), literal(quote), kNow, {}})}),
            join({on(engine), call(O::kTakeOver, {kPass, spelled(asked.sealed_receiver), spelled(host.founding.charter),
                                                  spelled(permit), spelling(world, entry), spelled_claim,
                                                  is_hardware ? form(Form::kQuoted, {spelled_claim}) : Script()})})};
  }

  Script machine_key(Spelling spelling) {
    Bytes certificate = RecordWriter(Kind::kMachineRecord)
                            .field(1, big_endian(kTime))
                            .field(2, Bytes{1})
                            .field(3, as_bytes("node"))
                            .field(4, world.attributes)
                            .field(5, Bytes(8))
                            .sign(keys::signing_key(host.auditor), host.team);
    return call(O::kIssueToMachine,
                {kPass, sealed, spelling(world, Observer(host).attribute_epoch.value()), spelled(certificate),
                 abe::attributes({abe::flag("a")}), literal(keys::recipient(keys::public_keys(host.auditor)))});
  }

  const World& world = World::get();
  Host host = world.host;
  const Script sealed = spelled(host.founding.sealed_authority);
  const Script trunk = spelled(world.trunk);
  const Script left = spelled(world.left);
  const Script right = spelled(world.right);
};

}  // namespace

std::vector<Script> authority_seeds() {
  Flows flows;
  const World& world = flows.world;
  Script team = flows.spelled(world.host.team), backup_key = handle(World::kBackup);
  Script both = join({flows.left, flows.right});
  std::vector<Bytes> changes = flows.changes();
  Bytes made_up = to_bytes(authority::write_authority({{}, {}, {}, true, {'A'}, {Measurement()}}));
  std::vector<Script> seeds{
      call(O::kSetUp, {kPass, kNow, as_bytes("Team"), as_bytes("Admin"), Bytes(32, 7), Bytes{1}}),
      flows.apply({}, {}),
      flows.apply(flows.trunk, flows.paged_change()),
      flows.apply(flows.trunk, flows.spelled(changes[1]), {}, flows.spelled(world.sealed_two_person)),
      call(O::kApply, {kPass,
                       flows.sealed,
                       kNow,
                       flows.trunk,
                       flows.spelled(changes[6]),
                       flows.spelled(flows.host.approve({changes[6]})),
                       {}}),
      call(O::kApply, {kPass, flows.sealed, kNow, flows.trunk, flows.spelled(changes[3]), {}, {}}),
      flows.apply(both, {}),
      flows.apply(both, {}, flows.left),
      flows.apply(both, {}, flows.right),
      call(O::kAttest, {kPass, flows.sealed, kNow, {}}),
      call(O::kRequestAuthority, {kPass, team, as_bytes("Second"), kNow, {}}),
      call(O::kRestore, {kPass, team, call(O::kBackUp, {kPass, flows.sealed, backup_key}), backup_key}),
      call(O::kAttest, {kPass,
                        call(O::kRestore, {kPass, team, form(Form::kBackedUp, {flows.spelled(made_up)}), backup_key}),
                        kNow,
                        {}}),
      flows.machine_key(spell),
  };
  for (size_t i = 0; i < changes.size(); i++) {
    Script applied = flows.apply(flows.trunk, flows.spelled(changes[i]));
    seeds.push_back(join({distant_fault(), applied}));
    // The new entry meets another branch, as its equal or as the lost one.
    Script other = flows.apply(flows.trunk, flows.spelled(changes[(i + 5) % changes.size()]));
    seeds.push_back(flows.apply(join({other, applied}), {}, i % 2 == 0 ? Script() : reply(0)));
  }
  for (EngineKind engine : {EngineKind::kSoftware, EngineKind::kHardware}) {
    auto [handing, taking] = flows.replication(engine, spell);
    seeds.insert(seeds.end(), {handing, taking});
  }
  return seeds;
}

std::vector<Script> forged_seeds() {
  Flows flows;
  const World& world = flows.world;
  Script trunk = spell_forged(world, world.trunk), left = spell_forged(world, world.left);
  std::vector<Script> seeds{
      flows.apply(join({left, flows.right}), {}),
      flows.apply(join({left, flows.right}), {}, flows.right),
      flows.apply(join({left, flows.right}), {}, left),
      flows.replication(EngineKind::kSoftware, spell_forged).second,
      flows.replication(EngineKind::kHardware, spell_forged).second,
      flows.machine_key(spell_forged),
  };
  for (const Bytes& change : flows.changes()) seeds.push_back(flows.apply(trunk, flows.spelled(change)));
  return seeds;
}

}  // namespace cloister::fuzz
