#include "authority/seal.h"

#include "authority/refusing.h"
#include "crypto/keys.h"
#include "records/record_reader.h"
#include "records/record_writer.h"

namespace cloister::authority {
namespace {

using records::Id;
using records::Kind;

struct Sealed {
  Id scope;
  ByteView box;
  ByteView key_request;
};

SecretKey sealing_key(const Platform& platform, const SecretKey& pass_key, ByteView key_request) {
  return keys::derive(pass_key, context("sealing-key", {platform.platform_key(key_request)}));
}

// Fields 4 and 5 tell the host which enclave to start.
Bytes seal_secret(Platform& platform, const SecretKey& pass_key, std::string_view label, const Id& scope,
                  ByteView secret) {
  Bytes key_request = platform.new_key_request();
  SecretKey key = sealing_key(platform, pass_key, key_request);
  records::RecordWriter sealed(Kind::kSealedAuthority);
  sealed.field(1, scope).field(2, keys::encrypt(platform, key, context(label, {scope}), secret)).field(3, key_request);
  if (platform.kind() != EngineKind::kSoftware) {
    sealed.field(4, big_endian(static_cast<uint8_t>(platform.kind()))).field(5, platform.measurement());
  }
  return sealed.finish();
}

Sealed read_sealed(const Platform& platform, ByteView record) {
  records::Fields fields = records::read_unsigned(record, Kind::kSealedAuthority);
  Sealed sealed{fields.id(1), fields.one(2), fields.one(3)};
  if (platform.kind() != EngineKind::kSoftware) {
    require(fields.u8(4) == static_cast<uint8_t>(platform.kind()) && equal(fields.one(5), platform.measurement()),
            Status::kNotAuthentic);
  }
  fields.finish();
  return sealed;
}

SecretBytes open(const Platform& platform, const SecretKey& pass_key, std::string_view label, const Sealed& sealed) {
  return keys::decrypt(sealing_key(platform, pass_key, sealed.key_request), context(label, {sealed.scope}), sealed.box);
}

}  // namespace

SecretBytes write_authority(const Authority& authority) {
  records::RecordWriter record(Kind::kAuthority);
  record.field(1, authority.root).field(2, authority.auditor).flag(3, authority.two_person);
  record.field(4, authority.administrator);
  for (const Measurement& enclave : authority.earlier) record.field(5, enclave);
  return record.finish_secret();
}

Authority read_authority(const Id& team, ByteView record) {
  records::Fields fields = records::read_unsigned(record, Kind::kAuthority);
  Authority authority{team, SecretKey(fields.one(1)), fields.array<32>(2), fields.flag(3), to_bytes(fields.one(4))};
  while (fields.next_is(5)) authority.earlier.push_back(fields.array<sizeof(Measurement)>(5));
  fields.finish();
  return authority;
}

Bytes seal(Platform& platform, const SecretKey& pass_key, const Authority& authority) {
  return seal_secret(platform, pass_key, "authority", authority.team, write_authority(authority));
}

Authority unseal(Platform& platform, const SecretKey& pass_key, ByteView record) {
  return refusing_as(Status::kAuthorityDoesNotOpen, [&] {
    Sealed sealed = read_sealed(platform, record);
    return read_authority(sealed.scope, open(platform, pass_key, "authority", sealed));
  });
}

bool has_outdated_seal(const Platform& platform, ByteView sealed) {
  return platform.is_outdated(read_sealed(platform, sealed).key_request);
}

Bytes seal_receiver(Platform& platform, const SecretKey& pass_key, const Id& request, const SecretKey& key) {
  return seal_secret(platform, pass_key, "receiver", request, key);
}

SecretKey unseal_receiver(Platform& platform, const SecretKey& pass_key, const Id& request, ByteView record) {
  return refusing_as(Status::kNotThisReceiver, [&] {
    Sealed sealed = read_sealed(platform, record);
    require(sealed.scope == request, Status::kNotAuthentic);
    return SecretKey(open(platform, pass_key, "receiver", sealed));
  });
}

}  // namespace cloister::authority
