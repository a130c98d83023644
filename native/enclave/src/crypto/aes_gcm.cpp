#include "crypto/aes_gcm.h"

namespace cloister {
namespace {

using Transform = decltype(aes_gcm_enc_256_avx_gen4);
using Tag = Secret<AesGcm::kTagSize>;

Tag run(Transform transform, const gcm_key_data& schedule, const AesGcm::Nonce& nonce, ByteView aad, ByteView in,
        MutableByteView out) {
  require(in.size() == out.size(), Status::kMalformed);
  alignas(16) gcm_context_data context;
  Tag tag;
  transform(&schedule, &context, out.data(), in.data(), in.size(), nonce.data(), aad.data(), aad.size(), tag.data(),
            tag.size());
  wipe(&context, sizeof context);
  return tag;
}

}  // namespace

AesGcm::AesGcm(const SecretKey& key) {
  aes_keyexp_256_enc_avx2(key.data(), schedule_.expanded_keys);
  aes_gcm_precomp_256_avx_gen4(&schedule_);
}

AesGcm::~AesGcm() { wipe(&schedule_, sizeof schedule_); }

void AesGcm::seal(const Nonce& nonce, ByteView aad, ByteView plain, MutableByteView sealed) const {
  Tag tag = run(aes_gcm_enc_256_avx_gen4, schedule_, nonce, aad, plain, sealed.first(plain.size()));
  copy_exactly(tag, sealed.from(plain.size()));
}

void AesGcm::open(const Nonce& nonce, ByteView aad, ByteView sealed, MutableByteView plain) const {
  require(sealed.size() == plain.size() + kTagSize, Status::kMalformed);
  Tag tag = run(aes_gcm_dec_256_avx_gen4, schedule_, nonce, aad, sealed.first(plain.size()), plain);
  if (!equal_in_constant_time(tag, sealed.from(plain.size()))) {
    wipe(plain.data(), plain.size());
    throw Refusal{Status::kNotAuthentic};
  }
}

}  // namespace cloister
