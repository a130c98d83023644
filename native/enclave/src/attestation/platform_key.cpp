#include "attestation/platform_key.h"

#include <bearssl.h>

#include <memory>

namespace cloister::attestation {
namespace {

constexpr size_t kChainLength = 3;

// BearSSL's decoders call back from C, through which no exception may pass: `bytes` must have room already.
void append(void* bytes, const void* data, size_t size) {
  Bytes& to = *static_cast<Bytes*>(bytes);
  to.insert(to.end(), static_cast<const uint8_t*>(data), static_cast<const uint8_t*>(data) + size);
}

Bytes with_room(size_t size) {
  Bytes bytes;
  bytes.reserve(size);
  return bytes;
}

std::vector<Bytes> decode_pem(ByteView pem) {
  // The decoder ends an object only at a line's end, where Intel's chains may have a NUL.
  Bytes text = to_bytes(pem);
  if (!text.empty() && text.back() == 0) text.pop_back();
  text.push_back('\n');

  std::vector<Bytes> objects;
  Bytes object = with_room(text.size());
  br_pem_decoder_context decoder;
  br_pem_decoder_init(&decoder);
  br_pem_decoder_setdest(&decoder, append, &object);
  for (ByteView rest = text; !rest.empty();) {
    rest = rest.from(br_pem_decoder_push(&decoder, rest.data(), rest.size()));
    int event = br_pem_decoder_event(&decoder);
    require(event != BR_PEM_ERROR, Status::kMalformed);
    if (event == BR_PEM_END_OBJ) {
      objects.push_back(object);
      object.clear();
    }
  }
  return objects;
}

// What a certificate says of itself.
struct Claims {
  Bytes subject;
  uint32_t issued_day;
  uint32_t issued_second;
};

Claims claims_of(ByteView certificate) {
  Bytes subject = with_room(certificate.size());
  auto decoder = std::make_unique<br_x509_decoder_context>();
  br_x509_decoder_init(decoder.get(), append, &subject);
  br_x509_decoder_push(decoder.get(), certificate.data(), certificate.size());
  require(br_x509_decoder_last_error(decoder.get()) == 0, Status::kMalformed);
  return {std::move(subject), decoder->notbefore_days, decoder->notbefore_seconds};
}

}  // namespace

P256Key platform_key(ByteView pem_chain, ByteView root_key) {
  std::vector<Bytes> chain = decode_pem(pem_chain);
  require(chain.size() == kChainLength, Status::kMalformed);
  Claims platform = claims_of(chain.front());
  // Day 0 would make BearSSL ask the system for the time.
  require(platform.issued_day != 0, Status::kMalformed);

  // Only the root's name comes from its certificate.
  Bytes root_name = claims_of(chain.back()).subject;
  chain.pop_back();
  P256Key root = to_array<sizeof(P256Key)>(root_key);
  br_x509_trust_anchor anchor{{root_name.data(), root_name.size()}, BR_X509_TA_CA, {BR_KEYTYPE_EC, {}}};
  anchor.pkey.key.ec = {BR_EC_secp256r1, root.data(), root.size()};

  auto validator = std::make_unique<br_x509_minimal_context>();
  br_x509_minimal_init(validator.get(), &br_sha256_vtable, &anchor, 1);
  br_x509_minimal_set_hash(validator.get(), br_sha256_ID, &br_sha256_vtable);
  br_x509_minimal_set_ecdsa(validator.get(), &br_ec_p256_m31, br_ecdsa_i31_vrfy_asn1);
  br_x509_minimal_set_time(validator.get(), platform.issued_day, platform.issued_second);

  const br_x509_class** self = &validator->vtable;
  const br_x509_class& call = **self;
  call.start_chain(self, nullptr);
  for (const Bytes& certificate : chain) {
    call.start_cert(self, static_cast<uint32_t>(certificate.size()));
    call.append(self, certificate.data(), certificate.size());
    call.end_cert(self);
  }
  require(call.end_chain(self) == 0, Status::kNotAuthentic);

  const br_x509_pkey* key = call.get_pkey(self, nullptr);
  require(key->key_type == BR_KEYTYPE_EC && key->key.ec.curve == BR_EC_secp256r1, Status::kNotAuthentic);
  return to_array<sizeof(P256Key)>({key->key.ec.q, key->key.ec.qlen});
}

}  // namespace cloister::attestation
