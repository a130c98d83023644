#include "abe/encoding.h"
#include "authority/observer.h"
#include "crypto/hybrid.h"
#include "fuzz/seeds.h"

namespace cloister::fuzz {
namespace {

using authority::test::join;
using O = Operation;

const Script kDevice = handle(World::kDevice);
const Script kOther = handle(World::kBackup);

// Damage that a mutation has only to switch on.
Script damageable(ByteView script) { return form(Form::kFlipped, {Bytes(3), script}); }

Script chunks(uint16_t kibibytes, std::string_view tail) {
  Script head = join({kDevice, literal(big_endian<uint64_t>(7)), {0}});
  Script kibibyte = form(Form::kRepeated, {big_endian<uint16_t>(1024), as_bytes("x")});
  Script data = form(Form::kRepeated, {big_endian(kibibytes), kibibyte});
  return form(Form::kOpenChunks, {head, damageable(form(Form::kSealChunks, {head, data, as_bytes(tail)}))});
}

Script hybrid_unwrapping(const World& world) {
  hybrid::Party sender(world.key(World::kBackup));
  hybrid::Wrapped wrapped = sender.wrap(hybrid::Party(world.key(World::kDevice)).public_key(), SecretKey());
  return call(O::kHybrid, {Bytes{1}, kDevice, literal(sender.public_key()), literal(wrapped)});
}

Script broadcast(const World& world) {
  ibbe::MasterSecret master{SecretKey()};
  std::vector<ibbe::IdentityHash> members{{1}, {2}, {3}};
  TestPlatform platform;
  return call(O::kOpenBroadcast, {kDevice, world.purpose, form(Form::kSealed, {literal(master.extract(members[0]))}),
                                  literal(master.encrypt(platform, members).header),
                                  Writer().raw(members[1]).raw(members[2]), literal(master.powers(2))});
}

// Anyone can seal a user's key to a device, so that too is written out.
std::vector<Script> terms(const World& world, const Bytes& held, const Bytes& wanted) {
  abe::MasterSecret master{SecretKey()};
  TestPlatform platform;
  abe::Epoch epoch{{1}, {2}, master.public_key()};
  Script user_key = form(Form::kSealed, {literal(master.issue(platform, abe::Terms(held)))});
  Script sealed = literal(abe::seal(platform, epoch, abe::Terms(wanted), world.purpose, SecretKey()));
  Script public_key = literal(epoch.public_key);
  Script recipient = literal(keys::recipient(keys::public_keys(world.key(World::kDevice))));
  return {
      call(O::kSealToTerms, {epoch.team, epoch.id, public_key, literal(wanted), world.purpose, kOther}),
      call(O::kUnsealWithTerms, {kDevice, world.purpose, user_key, epoch.team, epoch.id, public_key, literal(wanted),
                                 world.purpose, sealed}),
      call(O::kTrialKey, {kOther, literal(held), recipient, world.purpose}),
  };
}

}  // namespace

std::vector<Script> key_seeds() {
  const World& world = World::get();
  const Script& c = world.purpose;
  Script recipient = literal(keys::recipient(keys::public_keys(world.key(World::kDevice))));
  std::vector<Script> seeds{
      chunks(0, ""),
      chunks(0, "short"),
      chunks(32, "tail"),
      call(O::kDescribe, {}),
      call(O::kRelease, {join({distant_fault(), call(O::kGenerate, {})})}),
      call(O::kPublicKeys, {call(O::kImport, {Bytes(32, 9)})}),
      call(O::kCommit, {call(O::kDerive, {kDevice, c}), c}),
      call(O::kSign, {kDevice, c}),
      call(O::kUnwrap, {kDevice, c, damageable(call(O::kWrap, {kDevice, c, kOther}))}),
      call(O::kDecrypt, {kDevice, c, damageable(call(O::kEncrypt, {kDevice, c, as_bytes("data")}))}),
      call(O::kUnseal, {kDevice, c, damageable(call(O::kSeal, {recipient, c, kOther}))}),
      call(O::kHybrid, {Bytes{0}, kOther, kDevice, form(Form::kRepeated, {big_endian<uint16_t>(2), recipient})}),
      hybrid_unwrapping(world),
      broadcast(world),
      call(O::kTrialEpoch, {kOther}),
      call(O::kPair, {}),
  };

  using namespace abe;
  Bytes words = attributes({flag("a"), text("b", "x")});
  Bytes threshold = policy(gate(2, {flag("a"), text("b", "x"), gate(2, {flag("a"), flag("c")})}));
  Bytes level = attributes({number("n", kEqual, 1)});
  Bytes range = policy(number("n", kLess, 2));
  for (const auto& [held, wanted] : {std::pair(words, threshold), {threshold, words}, {level, range}}) {
    for (const Script& seed : terms(world, held, wanted)) seeds.push_back(seed);
  }
  return seeds;
}

}  // namespace cloister::fuzz
