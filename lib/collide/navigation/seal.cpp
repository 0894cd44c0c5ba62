#include "navigation/seal.h"

#include <tuple>

#include "parallel.h"
#include "tuning.h"

namespace groundwork::collide {
namespace {

// Heading h and heading h + 4 lie on one line.
constexpr std::array<Coord, 8> kCompass{
    {{1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {-1, 1, 0}, {-1, 0, 0}, {-1, -1, 0}, {0, -1, 0}, {1, -1, 0}}};

// One line across a gap says how high the floor would be at one column.
struct Vote {
  int x = 0, y = 0;
  float height_m = 0;
  int line = 0;
  float weight = 0;
};

class Bridger {
 public:
  Bridger(const Spans& spans, const Floors& floors, const SurveyField& field)
      : spans_(spans), floors_(floors), field_(field), cell_m_(spans.cell_m()) {}

  // Looks across whatever gap begins just beyond a standing place.
  void bridge(std::uint32_t from, int heading, std::vector<Vote>& votes) const {
    const Coord step = kCompass[heading];
    const Span& start = spans_[from];
    if (const std::uint32_t next = level_with(start.cell + step, start.height_m, 0);
        next != kNoSpan && floors_.stands(next))
      return;
    // A floor sags towards its ragged edge, so the level is taken further back.
    float level_m = start.height_m;
    const std::uint32_t behind = level_with(start.cell - step * 2, level_m, 0);
    if (behind != kNoSpan && floors_.stands(behind)) level_m = spans_[behind].height_m;

    int rim = 1;
    while (rim < kWidestRimCells && level_with(start.cell + step * rim, level_m, 0) != kNoSpan) ++rim;
    if (level_with(start.cell + step * rim, level_m, 0) != kNoSpan) return;
    for (int across = rim; across <= kWidestHoleCells; ++across) {
      const Coord cell = start.cell + step * across;
      const std::uint32_t landing = level_with(cell, level_m, across);
      if (landing != kNoSpan || is_wall(cell)) {
        float end_m = level_m;
        if (landing != kNoSpan) {
          const std::uint32_t beyond = level_with(cell + step * 2, spans_[landing].height_m, 0);
          if (beyond != kNoSpan && floors_.stands(beyond)) end_m = spans_[beyond].height_m;
        }
        for (int i = rim; i < across; ++i) {
          const Coord gap = start.cell + step * i;
          const float trust = (landing != kNoSpan ? 1.f : kWallTrust) / across;
          votes.push_back({gap.x, gap.y, level_m + (end_m - level_m) * i / across, heading % 4, trust});
        }
        return;
      }
      if (has_floor_below(cell, level_m) && !has_sheen(cell, level_m)) return;
    }
  }

 private:
  // The ground may slope a little over the cells in between.
  std::uint32_t level_with(Coord cell, float level_m, int cells_between) const {
    return spans_.nearest(cell, level_m, (kHoleLevelCells + kHoleSlope * cells_between) * cell_m_);
  }
  bool is_wall(Coord cell) const { return field_.solid.any(cell, cell + Coord{0, 0, kLowestWallCells}); }
  // A glossy floor leaves a faint sheet over its reflection, which may look just like another storey.
  bool has_sheen(Coord cell, float level_m) const {
    cell.z = floor_int(level_m / cell_m_);
    return field_.at(cell) + field_.at(cell + Coord{0, 0, 1}) > kSheenDepth;
  }
  bool has_floor_below(Coord cell, float level_m) const {
    for (auto [i, end] = spans_.column(cell); i < end; ++i) {
      const float drop_m = level_m - spans_[i].height_m;
      if (drop_m > 0 && floors_.footing[i] != Footing::kNone && spans_[i].headroom_m > drop_m) return true;
    }
    return false;
  }

  const Spans& spans_;
  const Floors& floors_;
  const SurveyField& field_;
  float cell_m_;
};

// From the votes of one row.
std::vector<Vec3> count_votes(std::vector<Vote> votes, float cell_m) {
  std::stable_sort(votes.begin(), votes.end(),
                   [](const Vote& a, const Vote& b) { return std::tie(a.y, a.height_m) < std::tie(b.y, b.height_m); });
  std::vector<Vec3> holes;
  for (std::size_t first = 0, end = 0; first < votes.size(); first = end) {
    const Vote& lowest = votes[first];
    int lines = 0;
    float weight = 0, rise_m = 0;
    for (; end < votes.size() && votes[end].y == lowest.y &&
           votes[end].height_m < lowest.height_m + 2 * kHoleLevelCells * cell_m;
         ++end) {
      lines |= 1 << votes[end].line;
      weight += votes[end].weight;
      rise_m += votes[end].weight * (votes[end].height_m - lowest.height_m);
    }
    if (__builtin_popcount(lines) < kLinesThatMustAgree) continue;
    holes.push_back({lowest.x * cell_m, lowest.y * cell_m, lowest.height_m + rise_m / weight});
  }
  return holes;
}

}  // namespace

std::vector<Vec3> find_floor_holes(const Spans& spans, const Floors& floors, const SurveyField& field) {
  const Bridger bridger(spans, floors, field);
  // By the row that casts them, and in order of the row that they are for.
  std::vector<std::vector<Vote>> cast(spans.rows());
  const auto is_in_earlier_row = [](const Vote& a, const Vote& b) { return a.x < b.x; };
  parallel_tasks(cast.size(), [&](std::size_t x) {
    std::vector<Vote> votes;
    for_range(spans.row_start(x), spans.row_start(x + 1), [&](std::uint32_t i) {
      for (int heading = 0; heading < 8 && floors.stands(i); ++heading) bridger.bridge(i, heading, votes);
    });
    std::stable_sort(votes.begin(), votes.end(), is_in_earlier_row);
    cast[x] = std::move(votes);
  });
  std::vector<std::vector<Vec3>> rows(spans.rows());
  parallel_tasks(rows.size(), [&](std::size_t row) {
    const int x = static_cast<int>(row);
    std::vector<Vote> votes;
    for (int from = std::max(x - kWidestHoleCells, 0); from < std::min(x + kWidestHoleCells, spans.rows()); ++from) {
      const auto [first, end] = std::equal_range(cast[from].begin(), cast[from].end(), Vote{.x = x}, is_in_earlier_row);
      votes.insert(votes.end(), first, end);
    }
    rows[row] = count_votes(std::move(votes), spans.cell_m());
  });
  std::vector<Vec3> holes;
  for (const std::vector<Vec3>& row : rows) holes.insert(holes.end(), row.begin(), row.end());
  return holes;
}

}  // namespace groundwork::collide
