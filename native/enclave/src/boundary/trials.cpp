#include "boundary/trials.h"

#include "abe/abe.h"
#include "crypto/keys.h"
#include "ibbe/curve.h"

namespace cloister::trials {
namespace {

abe::MasterSecret master_of(const SecretKey& key) { return abe::MasterSecret(keys::kdf(key, "trial-master", {})); }

}  // namespace

void epoch(Call& call) {
  abe::MasterSecret master = master_of(call.key());
  call.end_of_arguments();
  call.reply(master.public_key());
}

void key(Call& call) {
  abe::MasterSecret master = master_of(call.key());
  abe::Terms terms(call.bytes());
  x25519::PublicKey recipient = call.array<32>();
  ByteView context = call.bytes();
  call.end_of_arguments();
  call.reply(keys::seal(call.platform(), recipient, context, master.issue(call.platform(), terms)));
}

void pair(Call& call) {
  call.end_of_arguments();
  call.reply(ibbe::Gt::pair({{ibbe::G1::generator(), ibbe::G2::generator()}}).serialize());
}

}  // namespace cloister::trials
