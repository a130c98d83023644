#include "processor.h"

#include <cpuid.h>

#include <stdexcept>
#include <string>

namespace cloister {
namespace {

void require_feature(bool present, const std::string& name) {
  if (!present) throw std::runtime_error("this processor lacks " + name);
}

}  // namespace

void require_core_instructions() {
  require_feature(__builtin_cpu_supports("aes"), "AES-NI");
  require_feature(__builtin_cpu_supports("pclmul"), "PCLMULQDQ");
  require_feature(__builtin_cpu_supports("avx2"), "AVX2");
  require_feature(__builtin_cpu_supports("bmi2"), "BMI2");
}

void require_enclave_instructions() {
  require_core_instructions();
  unsigned a, b, c, d;
  require_feature(__get_cpuid_count(7, 0, &a, &b, &c, &d) && (b & bit_ADX), "ADX");
  // Without it the simulator would draw keys from a linear congruential generator.
  require_feature(__get_cpuid(1, &a, &b, &c, &d) && (c & bit_RDRND), "RDRAND");
}

}  // namespace cloister
