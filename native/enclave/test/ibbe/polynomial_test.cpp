#include "ibbe/polynomial.h"

#include "support/test_platform.h"
#include "support/testing.h"

namespace cloister::ibbe {
namespace {

// Two different polynomials of these degrees all but never agree at a random point.
TEST(Polynomial, ExpansionEqualsTheProductAtARandomPoint) {
  TestPlatform platform;
  for (size_t count : {0, 1, 2, 31, 32, 33, 63, 64, 65, 127, 128, 129, 1000, 2048, 2049, 3999}) {
    Scalar x = Scalar::reduce(platform.random_bytes(64));
    std::vector<Scalar> terms;
    Scalar product(1);
    while (terms.size() < count) {
      terms.push_back(Scalar::reduce(platform.random_bytes(64)));
      product = product * (x + terms.back());
    }

    Polynomial p = expand(terms);

    ASSERT_EQ(p.size(), count + 1);
    Scalar value;
    for (size_t i = p.size(); i-- > 0;) value = value * x + p[i];
    EXPECT_TRUE((value - product).is_zero()) << count << " terms";
  }
}

}  // namespace
}  // namespace cloister::ibbe
