#include "attestation/test_quotes.h"

#include <bearssl.h>

#include "crypto/sha256.h"
#include "support/testing.h"

namespace cloister::attestation {
namespace {

Bytes join(std::initializer_list<ByteView> parts) {
  Bytes joined;
  for (ByteView part : parts) joined.insert(joined.end(), part.begin(), part.end());
  return joined;
}

Bytes der(uint8_t tag, std::initializer_list<ByteView> parts) {
  Bytes value = join(parts);
  auto size = big_endian(static_cast<uint16_t>(value.size()));
  Bytes length = value.size() < 128 ? Bytes{size[1]}
                 : size[0] == 0     ? Bytes{0x81, size[1]}
                                    : Bytes{0x82, size[0], size[1]};
  return join({Bytes{tag}, length, value});
}

Bytes little_endian(size_t value, size_t size) {
  auto bytes = big_endian(uint64_t{value});
  return Bytes(bytes.rbegin(), bytes.rbegin() + size);
}

class Party {
 public:
  explicit Party(const std::string& name) : name_(name), secret_(sha256(as_bytes(name))) {}

  Bytes public_key() {
    Bytes point(BR_EC_KBUF_PUB_MAX_SIZE);
    br_ec_private_key key = private_key();
    point.resize(br_ec_compute_pub(&br_ec_p256_m31, nullptr, point.data(), &key));
    return point;
  }

  Bytes sign(ByteView message, br_ecdsa_sign encoding = br_ecdsa_i31_sign_raw) {
    Bytes signature(72);
    br_ec_private_key key = private_key();
    signature.resize(encoding(&br_ec_p256_m31, &br_sha256_vtable, sha256(message).data(), &key, signature.data()));
    return signature;
  }

  Bytes certify(Party& subject, bool authority) {
    Bytes ecdsa = from_hex("300a06082a8648ce3d040302");
    Bytes validity = der(0x30, {der(0x17, {as_bytes("260101000000Z")}), der(0x17, {as_bytes("270101000000Z")})});
    Bytes key = join({from_hex("3059301306072a8648ce3d020106082a8648ce3d030107034200"), subject.public_key()});
    Bytes constraints = from_hex(authority ? "a3133011300f0603551d130101ff040530030101ff" : "");
    Bytes content =
        der(0x30, {from_hex("a003020102020101"), ecdsa, x500(), validity, subject.x500(), key, constraints});
    Bytes certificate = der(0x30, {content, ecdsa, der(0x03, {Bytes{0}, sign(content, br_ecdsa_i31_sign_asn1)})});
    Bytes pem(br_pem_encode(nullptr, nullptr, certificate.size(), "CERTIFICATE", 0) + 1);
    pem.resize(br_pem_encode(pem.data(), certificate.data(), certificate.size(), "CERTIFICATE", 0));
    return pem;
  }

 private:
  br_ec_private_key private_key() { return {BR_EC_secp256r1, secret_.data(), secret_.size()}; }

  Bytes x500() const {
    return der(0x30, {der(0x31, {der(0x30, {from_hex("0603550403"), der(0x0c, {as_bytes(name_)})})})});
  }

  std::string name_;
  Hash secret_;
};

Bytes report(bool debug, ByteView measurement, ByteView signer, uint8_t product, ByteView data) {
  Bytes body(384);
  body[48] = debug ? 0x07 : 0x05;
  body[256] = product;
  std::copy(measurement.begin(), measurement.end(), body.begin() + 64);
  std::copy(signer.begin(), signer.end(), body.begin() + 128);
  std::copy(data.begin(), data.end(), body.begin() + 320);
  return body;
}

}  // namespace

Bytes TestQuotes::root_key() const { return Party(maker + " root").public_key(); }

Bytes TestQuotes::quote(const Quoted& enclave) const {
  Party root(maker + " root"), issuer(maker + " issuer"), platform(maker + " platform"), attester(maker + " attester");
  Bytes chain = join(
      {issuer.certify(platform, false), root.certify(issuer, issuer_is_authority), root.certify(root, true), Bytes{0}});

  Bytes key = attester.public_key();
  key.erase(key.begin());
  Bytes signer = from_hex(intels_quoter ? "8c4f5775d796503e96137f77c68a829a0056ac8ded70140b081b094490c57bff" : "");
  Bytes quoter = report(debug_quoter, {}, signer, quoter_product, sha256(key));
  Bytes body =
      join({from_hex("03000200"), Bytes(44), report(enclave.debug, enclave.measurement, {}, 0, enclave.report_data)});
  if (!in_64_bit_mode) body[48 + 48] &= ~0x04;
  Bytes proof = join({attester.sign(body), key, quoter, platform.sign(quoter), little_endian(0, 2), little_endian(5, 2),
                      little_endian(chain.size(), 4), chain});
  return join({body, little_endian(proof.size(), 4), proof});
}

}  // namespace cloister::attestation
