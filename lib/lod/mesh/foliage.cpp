#include "mesh/foliage.h"

#include <tbb/parallel_for.h>

#include <atomic>
#include <map>

#include "groundwork/core/groups.h"
#include "groundwork/core/lists.h"
#include "groundwork/core/random.h"
#include "groundwork/splat/order.h"
#include "mesh/samples.h"

namespace groundwork::lod {
namespace {

constexpr std::size_t kFewestCards = 16, kMostCardTriangles = 32;
constexpr int kCoverRays = 12'000, kCoverRounds = 3;

bool has_holes(const BaseColour& paint) {
  return paint.texture && std::ranges::any_of(paint.texture->pixels, [&](Rgba texel) {
           return static_cast<float>(texel.a) < 255 * paint.alpha_cutoff;
         });
}

// The triangles of each part that shares no position with another.
std::vector<std::vector<std::uint32_t>> parts_of(const Primitive& primitive) {
  DisjointSets sets(primitive.vertices.size());
  std::map<std::array<float, 3>, std::uint32_t> first_at;
  for (std::uint32_t v = 0; v < primitive.vertices.size(); ++v) {
    const auto [x, y, z] = primitive.vertices[v];
    sets.join(v, first_at.try_emplace({x, y, z}, v).first->second);
  }
  for (const Triangle& triangle : primitive.triangles) {
    for (const std::uint32_t vertex : triangle) sets.join(vertex, triangle[0]);
  }
  std::map<std::uint32_t, std::vector<std::uint32_t>> parts;
  for (std::uint32_t t = 0; t < primitive.triangles.size(); ++t)
    parts[sets.find(primitive.triangles[t][0])].push_back(t);
  return mapped(parts, [](const auto& part) { return part.second; });
}

}  // namespace

Foliage::Foliage(const Model& model, const Paints& paints)
    : geometry_(model.geometry()), paints_(paints), is_card_(geometry_.size()) {
  std::vector<std::size_t> copies(geometry_.size());
  for (const Instance& instance : model.instances()) ++copies[instance.primitive];
  for (std::size_t p = 0; p < geometry_.size(); ++p) {
    const Primitive& primitive = geometry_[p];
    if (copies[p] == 0 || paints[p].alpha_cutoff == 0 || !has_holes(paints[p])) continue;
    std::vector<Card> cards;
    for (std::vector<std::uint32_t>& part : parts_of(primitive)) {
      if (part.size() > kMostCardTriangles) continue;
      Box box;
      for (const std::uint32_t t : part) {
        for (const std::uint32_t vertex : primitive.triangles[t]) box.grow(primitive.vertices[vertex]);
      }
      cards.push_back({std::move(part), box.centre()});
    }
    if (cards.size() < kFewestCards) continue;
    Plant& plant = plants_.emplace_back(Plant{p, copies[p], 0, {}});
    is_card_[p].resize(primitive.triangles.size());
    for (const std::uint32_t i : morton_order(mapped(cards, &Card::centre))) {
      for (const std::uint32_t t : cards[i].triangles) is_card_[p][t] = true;
      plant.triangles += cards[i].triangles.size();
      plant.cards.push_back(std::move(cards[i]));
    }
    drawn_ += plant.triangles * plant.copies;
  }
}

Primitive Foliage::grown(const Plant& plant, const std::vector<const Card*>& cards, float growth) const {
  const Primitive& source = geometry_[plant.primitive];
  Primitive result;
  for (const VertexAttribute& a : source.attributes) result.attributes.push_back({a.name, a.target, a.components, {}});
  std::vector<std::uint32_t> numbers(source.vertices.size(), ~0u);
  for (const Card* card : cards) {
    for (const std::uint32_t t : card->triangles) {
      for (std::uint32_t& vertex : result.triangles.emplace_back(source.triangles[t])) {
        if (numbers[vertex] == ~0u) {
          numbers[vertex] = result.vertices.size();
          result.vertices.push_back(card->centre + (source.vertices[vertex] - card->centre) * growth);
          for (std::size_t k = 0; k < source.attributes.size(); ++k) {
            const float* values = source.attributes[k].of(vertex);
            result.attributes[k].values.insert(result.attributes[k].values.end(), values,
                                               values + source.attributes[k].components);
          }
        }
        vertex = numbers[vertex];
      }
    }
  }
  return result;
}

// The share of rays, from all sides and through a ball around the plant, that the cards stop.
float Foliage::cover_of(const Plant& plant, Primitive cards) const {
  const Geometry geometry{std::move(cards)};
  const Paints paints{paints_[plant.primitive]};
  const LookTracer look(geometry, {{}}, paints, to_unit_size(bounds(geometry_[plant.primitive])));
  std::atomic<int> stopped = 1;
  tbb::parallel_for(0, kCoverRays, [&](int i) {
    Random random(i);
    const Vec3 direction = random.direction();
    const Vec3 aside = normalized(cross(direction, random.direction())) * (0.6f * std::sqrt(random.uniform()));
    if (look.look({aside - direction, direction})) ++stopped;
  });
  return static_cast<float>(stopped) / kCoverRays;
}

Primitive Foliage::thinned(const Plant& plant, std::size_t most_triangles) const {
  std::vector<const Card*> all, kept;
  std::size_t seen = 0, taken = 0;
  for (const Card& card : plant.cards) {
    all.push_back(&card);
    seen += card.triangles.size();
    if ((taken + card.triangles.size()) * plant.triangles > seen * most_triangles) continue;
    kept.push_back(&card);
    taken += card.triangles.size();
  }
  if (kept.empty() || kept.size() == all.size()) return grown(plant, kept, 1);
  // The same area in fewer cards reaches further out, and so covers more.
  const float wanted = cover_of(plant, grown(plant, all, 1));
  const float same_area = std::sqrt(static_cast<float>(plant.triangles) / static_cast<float>(taken));
  float growth = same_area;
  for (int round = 0; round < kCoverRounds; ++round)
    growth = std::clamp(growth * std::pow(wanted / cover_of(plant, grown(plant, kept, growth)), 0.7f), 1.f,
                        1.5f * same_area);
  return grown(plant, kept, growth);
}

void Foliage::add_to(Geometry& level, std::size_t most_drawn) const {
  for (const Plant& plant : plants_)
    append_with_attributes(level[plant.primitive], thinned(plant, plant.triangles * most_drawn / drawn_));
}

}  // namespace groundwork::lod
