#include "ibbe/polynomial.h"

#include "ibbe/scheme.h"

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
    EXPECT_TRUE((evaluate(p, x) - product).is_zero()) << count << " terms";
  }
}

}  // namespace
}  // namespace cloister::ibbe
