#include "boundary/operations.h"

#include "abe/abe.h"
#include "authority/apply.h"
#include "authority/backup.h"
#include "authority/machine_key.h"
#include "authority/replication.h"
#include "authority/set_up.h"
#include "boundary/trials.h"
#include "crypto/hybrid.h"
#include "crypto/keys.h"
#include "ibbe/ibbe.h"

namespace cloister {
namespace {

constexpr size_t kMaxEncryptedSize = 1024;
constexpr size_t kMaxHybridRecipients = 64;

void describe(Call& call) {
  call.end_of_arguments();
  call.reply(big_endian(static_cast<uint8_t>(call.platform().kind())));
}

void generate(Call& call) {
  call.end_of_arguments();
  call.reply_with_handle(call.platform().random<SecretKey>());
}

void import_key(Call& call) {
  SecretKey key(call.bytes());
  call.end_of_arguments();
  call.reply_with_handle(key);
}

void release(Call& call) {
  Handle handle = call.u64();
  call.end_of_arguments();
  call.keys().release(handle);
}

void derive(Call& call) {
  SecretKey key = call.key();
  ByteView context = call.bytes();
  call.end_of_arguments();
  call.reply_with_handle(keys::derive(key, context));
}

void commit(Call& call) {
  SecretKey key = call.key();
  ByteView context = call.bytes();
  call.end_of_arguments();
  call.reply(keys::commit(key, context));
}

void public_keys(Call& call) {
  SecretKey key = call.key();
  call.end_of_arguments();
  call.reply(keys::public_keys(key));
}

void sign(Call& call) {
  SecretKey key = call.key();
  ByteView message = call.bytes();
  call.end_of_arguments();
  call.reply(keys::signing_key(key).sign(message));
}

void wrap(Call& call) {
  SecretKey wrapping_key = call.key();
  ByteView context = call.bytes();
  SecretKey key = call.key();
  call.end_of_arguments();
  call.reply(keys::wrap(call.platform(), wrapping_key, context, key));
}

void unwrap(Call& call) {
  SecretKey wrapping_key = call.key();
  ByteView context = call.bytes();
  ByteView wrapped = call.bytes();
  call.end_of_arguments();
  call.reply_with_handle(keys::unwrap(wrapping_key, context, wrapped));
}

void encrypt(Call& call) {
  SecretKey key = call.key();
  ByteView context = call.bytes();
  ByteView data = call.bytes();
  call.end_of_arguments();
  require(data.size() <= kMaxEncryptedSize, Status::kMalformed);
  call.reply(keys::encrypt(call.platform(), key, context, data));
}

void decrypt(Call& call) {
  SecretKey key = call.key();
  ByteView context = call.bytes();
  ByteView box = call.bytes();
  call.end_of_arguments();
  require(box.size() <= kMaxEncryptedSize + box::kOverhead, Status::kNotAuthentic);
  call.reply(keys::decrypt(key, context, box));
}

void seal(Call& call) {
  x25519::PublicKey recipient = call.array<32>();
  ByteView context = call.bytes();
  SecretKey key = call.key();
  call.end_of_arguments();
  call.reply(keys::seal(call.platform(), recipient, context, key));
}

void unseal(Call& call) {
  SecretKey recipient = call.key();
  ByteView context = call.bytes();
  ByteView sealed = call.bytes();
  call.end_of_arguments();
  require(sealed.size() == SecretKey::size() + hpke::kOverhead, Status::kNotAuthentic);
  call.reply_with_handle(SecretKey(keys::unseal(recipient, context, sealed)));
}

void open_broadcast(Call& call) {
  SecretKey device = call.key();
  ByteView context = call.bytes();
  ByteView sealed_user_key = call.bytes();
  ByteView header = call.bytes();
  ByteView others = call.bytes();
  ByteView powers = call.bytes();
  call.end_of_arguments();
  SecretBytes user_key = keys::unseal(device, context, sealed_user_key);
  call.reply_with_handle(ibbe::decrypt(user_key, header, others, powers));
}

void hybrid_wrap(Call& call) {
  hybrid::Party sender(call.key());
  SecretKey key = call.key();
  Reader recipients(call.bytes());
  call.end_of_arguments();
  require(recipients.remaining() <= kMaxHybridRecipients * sizeof(x25519::PublicKey), Status::kMalformed);
  Writer out;
  out.raw(sender.public_key());
  while (recipients.remaining() > 0) out.raw(sender.wrap(recipients.array<sizeof(x25519::PublicKey)>(), key));
  call.reply(out);
}

void hybrid_unwrap(Call& call) {
  hybrid::Party recipient(call.key());
  x25519::PublicKey sender = call.array<32>();
  hybrid::Wrapped wrapped = call.array<sizeof(hybrid::Wrapped)>();
  call.end_of_arguments();
  call.reply_with_handle(recipient.unwrap(sender, wrapped));
}

void hybrid_step(Call& call) {
  uint8_t step = call.u8();
  require(step <= 1, Status::kMalformed);
  return step == 0 ? hybrid_wrap(call) : hybrid_unwrap(call);
}

abe::Epoch attribute_epoch(Call& call) {
  return {call.array<32>(), call.array<32>(), call.array<sizeof(abe::PublicKey)>()};
}

void seal_to_terms(Call& call) {
  abe::Epoch epoch = attribute_epoch(call);
  abe::Terms terms(call.bytes());
  ByteView context = call.bytes();
  SecretKey key = call.key();
  call.end_of_arguments();
  call.reply(abe::seal(call.platform(), epoch, terms, context, key));
}

void unseal_with_terms(Call& call) {
  SecretKey holder = call.key();
  ByteView user_key_context = call.bytes();
  ByteView sealed_user_key = call.bytes();
  abe::Epoch epoch = attribute_epoch(call);
  abe::Terms terms(call.bytes());
  ByteView context = call.bytes();
  ByteView sealed = call.bytes();
  call.end_of_arguments();
  SecretBytes user_key = keys::unseal(holder, user_key_context, sealed_user_key);
  call.reply_with_handle(abe::unseal(user_key, epoch, terms, context, sealed));
}

void set_up(Call& call) {
  SecretKey pass_key = call.key();
  uint64_t time = call.u64();
  ByteView team_name = call.bytes();
  ByteView administrator = call.bytes();
  ed25519::PublicKey auditor = call.array<32>();
  uint8_t two_person = call.u8();
  call.end_of_arguments();
  require(two_person <= 1, Status::kMalformed);
  authority::Founding founding =
      authority::set_up(call.platform(), pass_key, {team_name, administrator, auditor, two_person == 1}, time);
  call.reply(founding.charter);
  call.reply(founding.sealed_authority);
}

void apply(Call& call) {
  SecretKey pass_key = call.key();
  ByteView sealed_authority = call.bytes();
  authority::Proposal proposal{call.u64(), call.bytes(), call.bytes(), call.bytes(), call.bytes()};
  call.end_of_arguments();
  call.reply(authority::apply(call.platform(), pass_key, sealed_authority, proposal));
}

void reply_with(Call& call, const authority::Reported& reported) {
  call.reply(reported.statement);
  call.reply(reported.report);
}

void attest(Call& call) {
  SecretKey pass_key = call.key();
  ByteView sealed_authority = call.bytes();
  authority::Occasion occasion{call.u64(), call.bytes()};
  call.end_of_arguments();
  reply_with(call, authority::attest(call.platform(), pass_key, sealed_authority, occasion));
}

void request_authority(Call& call) {
  SecretKey pass_key = call.key();
  records::Id team = call.array<32>();
  ByteView administrator = call.bytes();
  authority::Occasion occasion{call.u64(), call.bytes()};
  call.end_of_arguments();
  auto candidacy = authority::request_authority(call.platform(), pass_key, team, administrator, occasion);
  reply_with(call, candidacy.request);
  call.reply(candidacy.sealed_receiver);
}

void hand_over(Call& call) {
  SecretKey pass_key = call.key();
  ByteView sealed_authority = call.bytes();
  ByteView permit = call.bytes();
  ByteView quote = call.bytes();
  authority::Occasion occasion{call.u64(), call.bytes()};
  call.end_of_arguments();
  reply_with(call, authority::hand_over(call.platform(), pass_key, sealed_authority, permit, quote, occasion));
}

void take_over(Call& call) {
  SecretKey pass_key = call.key();
  ByteView sealed_receiver = call.bytes();
  authority::Handover handover{call.bytes(), call.bytes(), call.bytes(), call.bytes(), call.bytes()};
  call.end_of_arguments();
  call.reply(authority::take_over(call.platform(), pass_key, sealed_receiver, handover));
}

void back_up(Call& call) {
  SecretKey pass_key = call.key();
  ByteView sealed_authority = call.bytes();
  SecretKey backup_key = call.key();
  call.end_of_arguments();
  call.reply(authority::back_up(call.platform(), pass_key, sealed_authority, backup_key));
}

void restore(Call& call) {
  SecretKey pass_key = call.key();
  records::Id team = call.array<32>();
  ByteView backup = call.bytes();
  SecretKey backup_key = call.key();
  call.end_of_arguments();
  call.reply(authority::restore(call.platform(), pass_key, team, backup, backup_key));
}

void issue_to_machine(Call& call) {
  SecretKey pass_key = call.key();
  ByteView sealed_authority = call.bytes();
  authority::MachineRequest request{call.array<32>(), call.bytes(), call.bytes(), call.array<32>()};
  call.end_of_arguments();
  call.reply(authority::issue_to_machine(call.platform(), pass_key, sealed_authority, request));
}

}  // namespace

void dispatch(Operation operation, Call& call) {
  switch (operation) {
    // clang-format off
    case Operation::kDescribe: return describe(call);
    case Operation::kGenerate: return generate(call);
    case Operation::kImport: return import_key(call);
    case Operation::kRelease: return release(call);
    case Operation::kDerive: return derive(call);
    case Operation::kCommit: return commit(call);
    case Operation::kPublicKeys: return public_keys(call);
    case Operation::kSign: return sign(call);
    case Operation::kWrap: return wrap(call);
    case Operation::kUnwrap: return unwrap(call);
    case Operation::kEncrypt: return encrypt(call);
    case Operation::kDecrypt: return decrypt(call);
    case Operation::kSeal: return seal(call);
    case Operation::kUnseal: return unseal(call);
    case Operation::kOpenBroadcast: return open_broadcast(call);
    case Operation::kHybrid: return hybrid_step(call);
    case Operation::kSealToTerms: return seal_to_terms(call);
    case Operation::kUnsealWithTerms: return unseal_with_terms(call);
    case Operation::kTrialEpoch: return trials::epoch(call);
    case Operation::kTrialKey: return trials::key(call);
    case Operation::kPair: return trials::pair(call);
    case Operation::kSetUp: return set_up(call);
    case Operation::kApply: return apply(call);
    case Operation::kAttest: return attest(call);
    case Operation::kRequestAuthority: return request_authority(call);
    case Operation::kHandOver: return hand_over(call);
    case Operation::kTakeOver: return take_over(call);
    case Operation::kBackUp: return back_up(call);
    case Operation::kRestore: return restore(call);
    case Operation::kIssueToMachine: return issue_to_machine(call);
    default: throw Refusal{Status::kUnsupported};
      // clang-format on
  }
}

}  // namespace cloister
