#pragma once

#include "ibbe/scalar.h"

namespace cloister::ibbe {

// Coefficients, from the constant one up.
using Polynomial = std::vector<Scalar>;

// Expands ∏(x + term) in O(n log² n) operations.
Polynomial expand(const std::vector<Scalar>& terms);

}  // namespace cloister::ibbe
