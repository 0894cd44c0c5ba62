#include "descriptors.h"

#include "groundwork/open3d/features.h"
#include "parallel.h"
#include "tuning.h"

namespace groundwork::align {
namespace {

constexpr int kRings = 4, kLayers = 5, kSpinBins = kRings * kLayers * 2;

// Shares a value between the two bins around a position.
template <typename Add>
void spread(float position, int bins, const Add& add) {
  position = std::clamp(position, 0.f, static_cast<float>(bins) - 1.001f);
  const int bin = static_cast<int>(position);
  add(bin, static_cast<float>(bin + 1) - position);
  add(bin + 1, position - static_cast<float>(bin));
}

std::uint8_t byte_of(float value) { return static_cast<std::uint8_t>(std::clamp(value, 0.f, 255.f)); }

// A spin image in two parts, for surfaces along the point's own and across it, and the colours of its rings. FPFH alone
// has only angles, which are the same all over a building. Returns the normal, turned to the fuller side.
Vec3 describe_layout(const Cloud& cloud, const NeighbourGrid& grid, std::size_t i, Descriptor& descriptor) {
  const float radius = kDescriptorVoxels * cloud.voxel;
  const Vec3 normal = cloud.surfels[i].normal;
  float spin[kLayers][kRings][2] = {}, ring_weights[kRings] = {}, total = 0, lean = 0;
  Vec3 ring_colours[kRings], colours;
  float squares[kRings] = {};
  grid.for_each_near(cloud.positions[i], [&](std::uint32_t j, Vec3 offset, float squared) {
    const Surfel& other = cloud.surfels[j];
    const float height = dot(offset, normal) / radius, cosine = dot(other.normal, normal), along = cosine * cosine;
    const float out = std::sqrt(std::max(squared / (radius * radius) - height * height, 0.f));
    spread(out * kRings - 0.5f, kRings, [&](int ring, float in_ring) {
      spread(height * 3 + 2, kLayers, [&](int layer, float share) {
        spin[layer][ring][0] += in_ring * share * along;
        spin[layer][ring][1] += in_ring * share * (1 - along);
      });
    });
    spread(std::sqrt(squared) / radius * kRings - 0.5f, kRings, [&](int ring, float share) {
      ring_weights[ring] += share;
      ring_colours[ring] += other.colour * share;
      squares[ring] += dot(other.colour, other.colour) * share;
    });
    colours += other.colour;
    lean += height;
    ++total;
  });
  for (int bin = 0; bin < kSpinBins; ++bin) {
    const int layer = bin / (2 * kRings);
    const float share = spin[lean < 0 ? kLayers - 1 - layer : layer][bin / 2 % kRings][bin % 2] / total;
    descriptor.shape[bin] = byte_of(kSpinGain * std::sqrt(share));
  }
  // Relative to the brightness all around, so that exposure does not count.
  const float grey = (colours.x + colours.y + colours.z) / (3 * total), gain = kColourGain / (grey + 0.2f);
  for (int ring = 0; ring < kRings; ++ring) {
    const float weight = std::max(ring_weights[ring], 1e-6f);
    const Vec3 mean = ring_colours[ring] / weight;
    std::uint8_t* bytes = &descriptor.colour[4 * ring];
    bytes[0] = byte_of(128 + gain * ((mean.x + mean.y + mean.z) / 3 - grey) * 2);
    bytes[1] = byte_of(128 + gain * (mean.x - mean.z));
    bytes[2] = byte_of(128 + gain * (2 * mean.y - mean.x - mean.z));
    bytes[3] = byte_of(gain * std::sqrt(std::max(squares[ring] / weight - dot(mean, mean), 0.f)));
  }
  return lean < 0 ? -normal : normal;
}

}  // namespace

DescribedCloud described(Cloud cloud) {
  constexpr int kBins = Open3dFeatures::kFpfhBins;
  static_assert(kSpinBins + kBins <= sizeof Descriptor::shape);
  std::vector<Descriptor> descriptors(cloud.size());
  std::vector<Vec3> normals(cloud.size());
  const NeighbourGrid grid(cloud.positions, kDescriptorVoxels * cloud.voxel);
  parallel_each(cloud.size(), [&](std::size_t i) { normals[i] = describe_layout(cloud, grid, i, descriptors[i]); });

  std::vector<float> histograms(cloud.size() * kBins);
  from_open3d<Open3dFeatures>().fpfh(cloud.positions.data(), normals.data(), cloud.size(), kFpfhVoxels * cloud.voxel,
                                     histograms.data());
  for (std::size_t i = 0; i < cloud.size(); ++i) {
    cloud.surfels[i].normal = normals[i];
    for (int bin = 0; bin < kBins; ++bin)
      descriptors[i].shape[kSpinBins + bin] = byte_of(kFpfhGain * std::sqrt(histograms[i * kBins + bin] / 600));
  }
  return {std::move(cloud), std::move(descriptors)};
}

}  // namespace groundwork::align
