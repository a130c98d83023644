#include "attestation/quote.h"

#include <bearssl.h>

#include "attestation/platform_key.h"
#include "crypto/sha256.h"
#include "util/reader.h"

namespace cloister::attestation {
namespace {

constexpr P256Key kIntelRoot = {0x04, 0x0b, 0xa9, 0xc4, 0xc0, 0xc0, 0xc8, 0x61, 0x93, 0xa3, 0xfe, 0x23, 0xd6,
                                0xb0, 0x2c, 0xda, 0x10, 0xa8, 0xbb, 0xd4, 0xe8, 0x8e, 0x48, 0xb4, 0x45, 0x85,
                                0x61, 0xa3, 0x6e, 0x70, 0x55, 0x25, 0xf5, 0x67, 0x91, 0x8e, 0x2e, 0xdc, 0x88,
                                0xe4, 0x0d, 0x86, 0x0b, 0xd0, 0xcc, 0x4e, 0xe2, 0x6a, 0xac, 0xc9, 0x88, 0xe5,
                                0x05, 0xa9, 0x53, 0x55, 0x8c, 0x45, 0x3f, 0x6b, 0x09, 0x04, 0xae, 0x73, 0x94};

constexpr ByteArray<32> kQuoterSigner = {0x8c, 0x4f, 0x57, 0x75, 0xd7, 0x96, 0x50, 0x3e, 0x96, 0x13, 0x7f,
                                         0x77, 0xc6, 0x8a, 0x82, 0x9a, 0x00, 0x56, 0xac, 0x8d, 0xed, 0x70,
                                         0x14, 0x0b, 0x08, 0x1b, 0x09, 0x44, 0x90, 0xc5, 0x7b, 0xff};
constexpr size_t kQuoterProduct = 1;

// Version 3, ECDSA on P-256, SGX.
constexpr ByteArray<8> kKindOfQuote = {3, 0, 2, 0, 0, 0, 0, 0};
constexpr size_t kCertificateChain = 5;
constexpr size_t kHeaderSize = 48;
constexpr size_t kReportSize = 384;
constexpr size_t kSignatureSize = 64;
constexpr size_t kKeySize = 64;
constexpr size_t kMaxQuoteSize = 16 * 1024;

size_t little_endian(ByteView bytes) {
  size_t value = 0;
  for (size_t i = 0; i < bytes.size(); i++) value |= size_t{bytes.data()[i]} << 8 * i;
  return value;
}

// The body of an sgx_report_t.
struct Report {
  ByteView bytes;

  bool debug() const { return (little_endian(bytes.slice(48, 1)) & 0x02) != 0; }
  bool in_64_bit_mode() const { return (little_endian(bytes.slice(48, 1)) & 0x04) != 0; }
  ByteView measurement() const { return bytes.slice(64, 32); }
  ByteView signer() const { return bytes.slice(128, 32); }
  size_t product() const { return little_endian(bytes.slice(256, 2)); }
  ByteView data() const { return bytes.slice(320, 64); }
};

void require_length_of_rest(Reader& in) {
  size_t length = little_endian(in.raw(4));
  require(length == in.remaining(), Status::kMalformed);
}

void require_signed(P256Key signer, ByteView message, ByteView signature) {
  br_ec_public_key key{BR_EC_secp256r1, signer.data(), signer.size()};
  Hash hash = sha256(message);
  require(
      br_ecdsa_i31_vrfy_raw(&br_ec_p256_m31, hash.data(), hash.size(), &key, signature.data(), signature.size()) == 1,
      Status::kNotAuthentic);
}

// Any enclave can have its report signed by the platform, so who holds the attestation key matters.
void require_intels_quoter(const Report& quoter, ByteView attestation_key, ByteView quoter_data) {
  Bytes bound = to_bytes(attestation_key);
  bound.insert(bound.end(), quoter_data.begin(), quoter_data.end());
  require(equal(quoter.signer(), kQuoterSigner) && quoter.product() == kQuoterProduct && !quoter.debug() &&
              equal(quoter.data().first(sizeof(Hash)), sha256(bound)),
          Status::kNotAuthentic);
}

P256Key uncompressed(ByteView coordinates) {
  P256Key key{0x04};
  copy_exactly(coordinates, MutableByteView(key).from(1));
  return key;
}

}  // namespace

ByteView intel_root_key() { return kIntelRoot; }

Quoted verify_quote(ByteView quote, ByteView root_key) {
  require(quote.size() <= kMaxQuoteSize, Status::kMalformed);
  require(equal(quote.first(kKindOfQuote.size()), kKindOfQuote), Status::kUnsupported);
  Reader in(quote);
  ByteView signed_part = in.raw(kHeaderSize + kReportSize);
  require_length_of_rest(in);
  ByteView signature = in.raw(kSignatureSize);
  ByteView attestation_key = in.raw(kKeySize);
  Report quoter{in.raw(kReportSize)};
  ByteView quoter_signature = in.raw(kSignatureSize);
  ByteView quoter_data = in.raw(little_endian(in.raw(2)));
  require(little_endian(in.raw(2)) == kCertificateChain, Status::kUnsupported);
  require_length_of_rest(in);

  require_signed(platform_key(in.rest(), root_key), quoter.bytes, quoter_signature);
  require_intels_quoter(quoter, attestation_key, quoter_data);
  require_signed(uncompressed(attestation_key), signed_part, signature);

  Report enclave{signed_part.from(kHeaderSize)};
  // The mode is not measured, and the same bytes are another program in the other one.
  require(enclave.in_64_bit_mode(), Status::kNotAuthentic);
  return {to_array<32>(enclave.measurement()), enclave.debug(), to_array<64>(enclave.data())};
}

}  // namespace cloister::attestation
