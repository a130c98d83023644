#pragma once

#include "abe/coins.h"
#include "abe/terms.h"
#include "ibbe/curve.h"

// Linear secret sharing along a policy: as a sum under `and`, and otherwise by Shamir's polynomials.
namespace cloister::abe {

// base^λ for the share λ of each row.
std::vector<ibbe::G1> share(const Policy& policy, const ibbe::FixedBase& base, const ibbe::Scalar& secret,
                            Coins& coins);

// A row that the attribute at an index satisfies. The shares of a solution, each times its weight, add up to the
// secret.
struct Pick {
  size_t row;
  size_t attribute;
  ibbe::Scalar weight;
};

// A solution with the fewest rows, or none if the attributes do not meet the policy. Nothing here is secret.
std::vector<Pick> solve(const Policy& policy, const Attributes& attributes);

}  // namespace cloister::abe
