#include "groundwork/image/png.h"

#include "groundwork/core/random.h"
#include "support/support.h"

namespace groundwork::test {
namespace {

Image noise(Random& random, bool opaque) {
  const int width = 1 + static_cast<int>(random.below(40));
  Image image(width, 1 + static_cast<int>(random.below(40)));
  const auto byte = [&] { return static_cast<std::uint8_t>(random.below(256)); };
  for (Rgba& pixel : image.pixels) pixel = {byte(), byte(), byte(), opaque ? std::uint8_t{255} : byte()};
  return image;
}

TEST(Png, KeepsEveryPixel) {
  const TempDir folder;
  Random random(1);
  for (int round = 0; round < 20; ++round) {
    const Image image = noise(random, round % 2 == 0);
    write_png(folder / "a.png", image);
    EXPECT_EQ(read_png(folder / "a.png"), image);
  }
}

TEST(Png, RefusesWhatIsCutShortOrNoPng) {
  Random random(2);
  const std::string bytes = encode_png(noise(random, false));
  for (std::size_t length = 0; length + 24 < bytes.size(); length += 7) {
    EXPECT_TRUE(throws(ErrorKind::kBadInput, "a.png", [&] { decode_png(bytes.substr(0, length), "a.png"); })) << length;
  }
  EXPECT_TRUE(throws(ErrorKind::kBadInput, "not a PNG", [] { decode_png("GIF89a", "a.png"); }));
  EXPECT_TRUE(throws(ErrorKind::kUsage, "without pixels", [] { encode_png({}); }));
}

TEST(Png, RefusesASizeThatItsDataCannotHold) {
  const std::string header = encode_png(Image(2000, 2000)).substr(0, 60);
  EXPECT_TRUE(throws(ErrorKind::kBadInput, "4,000,000 pixels", [&] { decode_png(header, "a.png"); }));
}

}  // namespace
}  // namespace groundwork::test
