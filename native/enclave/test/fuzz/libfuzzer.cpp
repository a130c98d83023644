// libFuzzer's entry points. With --seeds=FOLDER, the fuzzer only writes each target's seeds there.
#include <filesystem>
#include <fstream>

#include "fuzz/player.h"
#include "fuzz/seeds.h"

namespace {

void write(const std::filesystem::path& folder, const std::vector<cloister::fuzz::Script>& seeds) {
  std::filesystem::create_directories(folder);
  for (size_t i = 0; i < seeds.size(); i++) {
    std::ofstream(folder / ("seed-" + std::to_string(i)), std::ios::binary)
        << std::string(seeds[i].begin(), seeds[i].end());
  }
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  using namespace cloister::fuzz;
  constexpr std::string_view kOption = "--seeds=";
  std::string_view argument = *argc == 2 ? (*argv)[1] : "";
  World::get();
  if (argument.substr(0, kOption.size()) != kOption) return 0;

  std::filesystem::path folder = argument.substr(kOption.size());
  write(folder / "keys", key_seeds());
  write(folder / "authority", authority_seeds());
  write(folder / "forged", forged_seeds());
  std::exit(0);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace cloister::fuzz;
  // The first inputs are the seeds, or a finding that is played again.
  static size_t played = 0;
  play({data, size}, ++played < 100 || played % 1024 == 0 ? SetUp::kWhole : SetUp::kCutShort);
  return 0;
}
