#include "attestation/quote.h"

#include <cstdlib>
#include <fstream>
#include <iterator>

#include "attestation/test_quotes.h"
#include "support/testing.h"

namespace cloister::attestation {
namespace {

const Quoted kEnclave{{1, 2, 3}, false, {4, 5, 6}};

Status status_of_quote(const TestQuotes& maker) {
  return status_of([&] { verify_quote(maker.quote(kEnclave), maker.root_key()); });
}

TEST(Quote, TellsTheMeasurementTheDataAndTheDebugFlag) {
  TestQuotes maker;
  Quoted quoted = verify_quote(maker.quote(kEnclave), maker.root_key());
  EXPECT_EQ(quoted.measurement, kEnclave.measurement);
  EXPECT_EQ(quoted.report_data, kEnclave.report_data);
  EXPECT_FALSE(quoted.debug);
  EXPECT_TRUE(verify_quote(maker.quote({{}, true, {}}), maker.root_key()).debug);
}

TEST(Quote, RefusesAnotherRoot) { EXPECT_REFUSED(verify_quote(TestQuotes().quote(kEnclave)), Status::kNotAuthentic); }

TEST(Quote, RefusesAnyQuoterButIntelsAndAnIssuerThatIsNoAuthority) {
  TestQuotes makers[4];
  makers[0].intels_quoter = false;
  makers[1].debug_quoter = true;
  makers[2].quoter_product = 2;
  makers[3].issuer_is_authority = false;
  for (const TestQuotes& maker : makers) EXPECT_EQ(status_of_quote(maker), Status::kNotAuthentic);
}

TEST(Quote, RefusesAnEnclaveThatWasStartedIn32BitMode) {
  TestQuotes maker;
  maker.in_64_bit_mode = false;
  EXPECT_EQ(status_of_quote(maker), Status::kNotAuthentic);
}

TEST(Quote, RefusesEveryOtherLength) {
  TestQuotes maker;
  Bytes quote = maker.quote(kEnclave), root = maker.root_key();
  for (size_t size = 0; size < quote.size(); size++) {
    EXPECT_REFUSED(verify_quote(ByteView(quote).first(size), root), Status::kMalformed);
  }
  quote.push_back(0);
  EXPECT_REFUSED(verify_quote(quote, root), Status::kMalformed);
}

// The last certificate lends only its name, so a change to it may pass.
TEST(Quote, RefusesAlteredBytes) {
  TestQuotes maker;
  Bytes quote = maker.quote(kEnclave), root = maker.root_key();
  std::string text(quote.begin(), quote.end());
  size_t chain = text.find("-----BEGIN");
  for (size_t at = 0; at < text.rfind("-----BEGIN"); at += 11) {
    if (at >= chain && text.substr(at - 12, 24).find_first_of("-=") != std::string::npos) continue;
    Bytes altered = quote;
    altered[at] ^= 1;
    EXPECT_NE(status_of([&] { verify_quote(altered, root); }), Status::kOk) << at;
  }
}

TEST(Quote, VerifiesOneFromARealProcessor) {
  const char* data = std::getenv("CLOISTER_TEST_DATA");
  std::string path = std::string(data != nullptr ? data : CLOISTER_DEFAULT_TEST_DATA) + "/dcap/sgx_quote";
  std::ifstream file(path, std::ios::binary);
  if (!file) GTEST_SKIP() << "no quote at " << path;
  Quoted quoted = verify_quote(Bytes(std::istreambuf_iterator<char>(file), {}));
  EXPECT_EQ(to_hex(quoted.measurement), "33d8736db756ed4997e04ba358d27833188f1932ff7b1d156904d3f560452fbb");
  EXPECT_TRUE(contains(quoted.report_data, as_bytes("Hello, world!")));
  EXPECT_FALSE(quoted.debug);
}

}  // namespace
}  // namespace cloister::attestation
