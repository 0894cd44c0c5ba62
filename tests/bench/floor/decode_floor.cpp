// Prints the seconds that libwebp takes, on one thread, to decode the images of a .sog: the best of five.
// Speed figures are multiples of this, which takes the machine out of them.
#include <webp/decode.h>
#include <zip.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <string_view>
#include <vector>

int main(int argc, char** argv) {
  zip_t* archive = argc == 2 ? zip_open(argv[1], ZIP_RDONLY, nullptr) : nullptr;
  if (archive == nullptr) {
    std::fputs("usage: decode-floor SCENE.sog\n", stderr);
    return 2;
  }
  std::vector<std::vector<std::uint8_t>> images;
  for (zip_int64_t i = 0; i < zip_get_num_entries(archive, 0); ++i) {
    zip_stat_t entry;
    if (zip_stat_index(archive, i, 0, &entry) != 0 || !std::string_view(entry.name).ends_with(".webp")) continue;
    zip_file_t* file = zip_fopen_index(archive, i, 0);
    if (file == nullptr || zip_fread(file, images.emplace_back(entry.size).data(), entry.size) < 0) return 3;
    zip_fclose(file);
  }
  zip_discard(archive);

  double best_seconds = 1e9;
  for (int round = 0; round < 5; ++round) {
    const auto started = std::chrono::steady_clock::now();
    for (const auto& image : images) {
      std::uint8_t* pixels = WebPDecodeRGBA(image.data(), image.size(), nullptr, nullptr);
      if (pixels == nullptr) return 3;
      WebPFree(pixels);
    }
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - started;
    best_seconds = std::min(best_seconds, took.count());
  }
  std::printf("%.4f\n", best_seconds);
}
