#include <cstdio>
#include <ctime>
#include <functional>

#include "abe/scheme.h"
#include "ibbe/curve.h"

namespace cloister::abe {
namespace {

// The least processor time of many runs, taken in turns, which other work on the machine hardly disturbs.
std::vector<double> milliseconds(const std::vector<std::function<void()>>& actions) {
  std::vector<double> least(actions.size(), 1e9);
  for (int run = 0; run < 15; run++) {
    for (size_t i = 0; i < actions.size(); i++) {
      std::clock_t start = std::clock();
      actions[i]();
      least[i] = std::min(least[i], 1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    }
  }
  return least;
}

// Prints the table of docs/policies.md.
TEST_F(AbeScheme, DISABLED_Costs) {
  auto measure = [&](const char* name, const Bytes& held, const Bytes& terms) {
    Bytes user_key = issue(held);
    Bytes sealed = seal_to(terms);
    std::vector<double> ms = milliseconds({[] {
                                             ibbe::Gt::pair({{ibbe::G1::generator(), ibbe::G2::generator()}});
                                           },
                                           [&] { issue(held); }, [&] { seal_to(terms); },
                                           [&] { EXPECT_TRUE(opens(user_key, terms, sealed)); }});
    std::printf("%-28s pairing %.2f ms; in pairings: key %.1f, seal %.1f, unseal %.1f; %zu bytes\n", name, ms[0],
                ms[1] / ms[0], ms[2] / ms[0], ms[3] / ms[0], sealed.size());
  };
  auto both = [&](const std::string& name, const Bytes& wanted, const std::vector<Bytes>& held) {
    measure(("sealed to " + name).c_str(), attributes(held), policy(wanted));
    measure(("key for " + name).c_str(), policy(wanted), attributes(held));
  };
  both("all of 10", gate(10, flags(10)), flags(10));
  both("5 of 10", gate(5, flags(10)), flags(10));
  both("9 of 10", gate(9, flags(10)), flags(10));
  both("all of 50", gate(50, flags(50)), flags(50));
  both("n>=3", number("n", kAtLeast, 3), {number("n", kEqual, 5)});
  both("n<1800000000", number("n", kLess, 1'800'000'000), {number("n", kEqual, 1'700'000'000)});
}

}  // namespace
}  // namespace cloister::abe
