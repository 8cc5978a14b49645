#include <filesystem>

#include "fuzz/targets.hpp"
#include "support/process.hpp"
#include "support/testing.hpp"

namespace test {
namespace {

// A seed that its parser refuses would leave most of that parser unexplored.
TEST(FuzzSeeds, AreAcceptedWholeAndDoNoHarmWhenCutShort) {
  int seeds = 0;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator{LIBGROUP_SOURCE_DIR "/tests/fuzz/seeds"}) {
    if (!entry.is_regular_file()) continue;
    ++seeds;
    const std::string target = entry.path().parent_path().filename();
    const std::string text = read_file(entry.path());
    EXPECT_TRUE(fuzz(target, text)) << entry.path();
    for (std::size_t size = 0; size < text.size(); ++size) {
      EXPECT_NO_THROW(fuzz(target, text.substr(0, size))) << entry.path() << size;
    }
  }
  EXPECT_GE(seeds, 20);
}

}  // namespace
}  // namespace test
