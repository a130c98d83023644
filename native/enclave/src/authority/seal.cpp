#include "authority/seal.h"

#include "authority/refusing.h"
#include "crypto/keys.h"
#include "records/record_reader.h"
#include "records/record_writer.h"

namespace cloister::authority {
namespace {

using records::Kind;

SecretKey sealing_key(const Platform& platform, const SecretKey& pass_key, ByteView key_request) {
  return keys::derive(pass_key, context("sealing-key", {platform.platform_key(key_request)}));
}

Authority read_authority(const records::Id& team, ByteView record) {
  records::Fields fields = records::read_unsigned(record, Kind::kAuthority);
  Authority authority{team, SecretKey(fields.one(1)), fields.array<32>(2), fields.flag(3), to_bytes(fields.one(4))};
  fields.finish();
  return authority;
}

}  // namespace

Bytes seal(Platform& platform, const SecretKey& pass_key, const Authority& authority) {
  SecretBytes record = records::RecordWriter(Kind::kAuthority)
                           .field(1, authority.root)
                           .field(2, authority.auditor)
                           .flag(3, authority.two_person)
                           .field(4, authority.administrator)
                           .finish_secret();
  Bytes key_request = platform.new_key_request();
  SecretKey key = sealing_key(platform, pass_key, key_request);
  return records::RecordWriter(Kind::kSealedAuthority)
      .field(1, authority.team)
      .field(2, keys::encrypt(platform, key, context("authority", {authority.team}), record))
      .field(3, key_request)
      .finish();
}

Authority unseal(Platform& platform, const SecretKey& pass_key, ByteView sealed) {
  return refusing_as(Status::kAuthorityDoesNotOpen, [&] {
    records::Fields fields = records::read_unsigned(sealed, Kind::kSealedAuthority);
    records::Id team = fields.id(1);
    ByteView box = fields.one(2);
    ByteView key_request = fields.one(3);
    fields.finish();
    SecretKey key = sealing_key(platform, pass_key, key_request);
    return read_authority(team, keys::decrypt(key, context("authority", {team}), box));
  });
}

}  // namespace cloister::authority
