#include "fuzz/targets.h"

namespace groundwork::fuzz {
namespace {

// A seed that is refused would leave the fuzzer at the parser's door.
TEST(FuzzSeeds, AllAreAccepted) {
  for (const auto& [name, samples_of] : targets()) {
    Bench bench(samples_of());
    ASSERT_FALSE(bench.seeds().empty()) << name;
    for (const std::string& seed : bench.seeds()) EXPECT_NO_THROW(bench.read(seed)) << name << " " << int{seed[0]};
  }
}

TEST(FuzzSeeds, AnInputReachesItsParser) {
  for (const auto& [name, samples_of] : targets()) {
    Bench bench(samples_of());
    EXPECT_THROW(bench.read(bench.seeds()[0].substr(0, 9)), Error) << name;
  }
}

}  // namespace
}  // namespace groundwork::fuzz
