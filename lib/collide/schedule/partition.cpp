#include "schedule/partition.h"

#include <map>

#include "schedule/memory.h"

namespace groundwork::collide {
namespace {

using Profile = std::map<int, double>;  // the weight of each row

int span_of(const Profile& rows) { return rows.rbegin()->first - rows.begin()->first + 1; }

// The first row of the second half.
int place_to_cut(const Profile& rows, int margin) {
  double total = 0;
  for (const auto& row : rows) total += row.second;
  int best = 0;
  double least = kInfinity, passed = 0;
  for (auto before = rows.begin(), after = std::next(before); after != rows.end(); ++before, ++after) {
    passed += before->second;
    const int gap = after->first - before->first - 1, cut = after->first - gap / 2;
    // Weight alone would pare thin slices off a dense spot.
    const double along = static_cast<double>(after->first - rows.begin()->first) / span_of(rows);
    const double uneven = std::abs(0.75 * passed / total + 0.25 * along - 0.5);
    double twice = 0;  // what both halves will work on
    for (auto row = rows.lower_bound(cut - margin); row != rows.end() && row->first < cut + margin; ++row) {
      twice += row->second / total;
    }
    // In a narrow region every cut is dear, and only an even one helps.
    const double care = span_of(rows) > 8 * margin ? 1 : 0.02;
    const double cost = gap > 2 * margin + 16 ? uneven - 1 : uneven * uneven + care * twice;
    if (cost >= least) continue;
    least = cost;
    best = cut;
  }
  return best;
}

}  // namespace

double Region::sum(double Square::*part) const {
  double total = 0;
  for (const Square& square : squares) total += square.*part;
  return total;
}

std::optional<std::array<Region, 2>> bisect(const Region& region, int margin, int least_side) {
  if (region.squares.empty()) return std::nullopt;
  const Rect& rect = region.rect;
  std::array<Profile, 2> profiles;
  for (const Square& square : region.squares) {
    for (const int axis : {0, 1}) {
      profiles[axis][std::clamp(square.at[axis], rect.low[axis], rect.end[axis] - 1)] +=
          1e-6 + (rect.holds(square.at) ? square.bytes + square.splats * memory::kPerGaussian : 0);
    }
  }
  const int axis = span_of(profiles[0]) >= span_of(profiles[1]) ? 0 : 1;
  if (span_of(profiles[axis]) < std::max(least_side, 2)) return std::nullopt;
  std::array<Region, 2> halves{{{rect, {}}, {rect, {}}}};
  halves[0].rect.end[axis] = halves[1].rect.low[axis] = place_to_cut(profiles[axis], margin);
  for (Region& half : halves) {
    std::copy_if(region.squares.begin(), region.squares.end(), std::back_inserter(half.squares),
                 [&](const Square& square) { return half.rect.holds(square.at, margin); });
  }
  return halves;
}

}  // namespace groundwork::collide
