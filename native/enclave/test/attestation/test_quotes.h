#pragma once

#include <string>

#include "attestation/quote.h"

namespace cloister::attestation {

// A platform and its maker. Makers of the same name have the same keys. As it starts, its quotes verify under
// root_key().
struct TestQuotes {
  std::string maker = "maker";
  bool intels_quoter = true;
  bool debug_quoter = false;
  uint8_t quoter_product = 1;
  bool issuer_is_authority = true;
  bool in_64_bit_mode = true;

  Bytes root_key() const;
  Bytes quote(const Quoted& enclave) const;
};

}  // namespace cloister::attestation
