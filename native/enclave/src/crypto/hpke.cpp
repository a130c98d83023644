#include "crypto/hpke.h"

#include "crypto/hkdf.h"
#include "util/reader.h"
#include "util/writer.h"

namespace cloister::hpke {
namespace {

constexpr uint8_t kBaseMode = 0;
constexpr ByteArray<5> kKemSuite{'K', 'E', 'M', 0x00, 0x20};
constexpr ByteArray<10> kHpkeSuite{'H', 'P', 'K', 'E', 0x00, 0x20, 0x00, 0x01, 0x00, 0x02};
constexpr std::string_view kVersion = "HPKE-v1";

SecretKey labeled_extract(ByteView suite, ByteView salt, std::string_view label, ByteView input) {
  return hkdf::extract(salt, SecretWriter().raw(as_bytes(kVersion)).raw(suite).raw(as_bytes(label)).raw(input));
}

template <typename Output>
Output labeled_expand(ByteView suite, const SecretKey& key, std::string_view label, ByteView info) {
  Output out;
  Writer labeled;
  labeled.u16(out.size()).raw(as_bytes(kVersion)).raw(suite).raw(as_bytes(label)).raw(info);
  hkdf::expand(key, labeled, out);
  return out;
}

struct Session {
  SecretKey key;
  AesGcm::Nonce nonce;
};

// ExtractAndExpand (section 4.1), then KeySchedule (section 5.1).
Session start_session(const SecretKey& agreed, const x25519::PublicKey& encapsulated,
                      const x25519::PublicKey& recipient, ByteView info) {
  auto shared = labeled_expand<SecretKey>(kKemSuite, labeled_extract(kKemSuite, {}, "eae_prk", agreed), "shared_secret",
                                          Writer().raw(encapsulated).raw(recipient));
  Writer context;
  context.u8(kBaseMode)
      .raw(labeled_extract(kHpkeSuite, {}, "psk_id_hash", {}))
      .raw(labeled_extract(kHpkeSuite, {}, "info_hash", info));
  SecretKey secret = labeled_extract(kHpkeSuite, shared, "secret", {});
  return {labeled_expand<SecretKey>(kHpkeSuite, secret, "key", context),
          labeled_expand<AesGcm::Nonce>(kHpkeSuite, secret, "base_nonce", context)};
}

}  // namespace

Bytes seal(Platform& platform, const x25519::PublicKey& recipient, ByteView info, ByteView aad, ByteView plain) {
  auto ephemeral = platform.random<SecretKey>();
  x25519::PublicKey encapsulated = x25519::public_key(ephemeral);
  Session session = start_session(x25519::agree(ephemeral, recipient), encapsulated, recipient, info);

  Bytes sealed(kOverhead + plain.size());
  MutableByteView out(sealed);
  copy_exactly(encapsulated, out.first(encapsulated.size()));
  AesGcm(session.key).seal(session.nonce, aad, plain, out.from(encapsulated.size()));
  return sealed;
}

SecretBytes open(const SecretKey& private_key, ByteView info, ByteView aad, ByteView sealed) {
  require(sealed.size() >= kOverhead, Status::kNotAuthentic);
  Reader in(sealed);
  auto encapsulated = in.array<sizeof(x25519::PublicKey)>();
  Session session =
      start_session(x25519::agree(private_key, encapsulated), encapsulated, x25519::public_key(private_key), info);

  SecretBytes plain(sealed.size() - kOverhead);
  AesGcm(session.key).open(session.nonce, aad, in.rest(), plain);
  return plain;
}

}  // namespace cloister::hpke
