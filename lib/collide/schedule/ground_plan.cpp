#include "schedule/ground_plan.h"

#include <map>

namespace groundwork::collide {
namespace {

using Profile = std::map<int, double>;  // the weight of each row

int span_of(const Profile& rows) { return rows.empty() ? 0 : rows.rbegin()->first - rows.begin()->first + 1; }

// The first row of the second half.
int place_to_cut(const Profile& rows, int halo) {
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
    for (auto row = rows.lower_bound(cut - halo); row != rows.end() && row->first < cut + halo; ++row) {
      twice += row->second / total;
    }
    // In a narrow area every cut is dear, and only an even one helps.
    const double care = span_of(rows) > 8 * halo ? 1 : 0.02;
    const double cost = gap > 2 * halo + 16 ? uneven - 1 : uneven * uneven + care * twice;
    if (cost >= least) continue;
    least = cost;
    best = cut;
  }
  return best;
}

}  // namespace

double Area::sum(double Square::*part) const {
  double total = 0;
  for (const Square& square : squares) total += square.*part;
  return total;
}

double Area::own_sum(double Square::*part) const { return area_of(rect, 0, squares).sum(part); }

Area area_of(const Rect& rect, int halo, const std::vector<Square>& squares) {
  Area area{rect, {}};
  std::copy_if(squares.begin(), squares.end(), std::back_inserter(area.squares),
               [&](const Square& square) { return rect.holds(square.at, halo); });
  return area;
}

std::vector<Area> partition(Area area, int halo, int least_side, const std::function<bool(const Area&)>& is_too_large) {
  if (!is_too_large(area)) return {std::move(area)};
  const Rect& rect = area.rect;
  std::array<Profile, 2> profiles;
  for (const Square& square : area.squares) {
    for (const int axis : {0, 1}) {
      profiles[axis][std::clamp(square.at[axis], rect.low[axis], rect.end[axis] - 1)] +=
          1e-6 + (rect.holds(square.at) ? square.bytes : 0);
    }
  }
  const int axis = span_of(profiles[0]) >= span_of(profiles[1]) ? 0 : 1;
  if (span_of(profiles[axis]) < std::max(least_side, 2)) return {std::move(area)};
  std::array halves{rect, rect};
  halves[0].end[axis] = halves[1].low[axis] = place_to_cut(profiles[axis], halo);
  std::vector<Area> parts;
  for (const Rect& half : halves) {
    for (Area& part : partition(area_of(half, halo, area.squares), halo, least_side, is_too_large))
      parts.push_back(std::move(part));
  }
  return parts;
}

}  // namespace groundwork::collide
