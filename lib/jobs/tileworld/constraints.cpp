#include "constraints.h"

#include "groundwork/jobs/numbers.h"

namespace groundwork::jobs {
namespace {

tiles::Pin pin_of(const std::string& text, const tiles::TileSet& set, tiles::Int3 size) {
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos) expected("CELLS=TILES, such as 3,4=road or 0,0:9,9=water", text);
  return {region_of(text.substr(0, equals), set, size), select_tiles(set, text.substr(equals + 1))};
}

tiles::Count count_of(const std::string& text, const tiles::TileSet& set, tiles::Int3 size) {
  const std::size_t equals = text.rfind('=');
  if (equals == std::string::npos) expected("TILES=N or TILES=LEAST..MOST", text);
  tiles::Count count{.tiles = select_tiles(set, text.substr(0, equals))};
  const std::string range = text.substr(equals + 1);
  const std::size_t dots = range.find("..");
  const std::string least = range.substr(0, dots), most = dots == std::string::npos ? least : range.substr(dots + 2);
  if (least.empty() && most.empty()) expected("TILES=N or TILES=LEAST..MOST", text);
  const auto cells = [&](const std::string& bound) {
    if (!bound.ends_with('%')) return static_cast<std::size_t>(number_in(bound, {0, 1e15}, true));
    return static_cast<std::size_t>(
        std::round(number_in(bound.substr(0, bound.size() - 1), {0, 100}) / 100 * tiles::volume(size)));
  };
  if (!least.empty()) count.least = cells(least);
  if (!most.empty()) count.most = cells(most);
  if (count.least > count.most) expected("the least before the most", text);
  return count;
}

}  // namespace

tiles::Region region_of(std::string text, const tiles::TileSet& set, tiles::Int3 size) {
  const std::string typed = text;
  const bool has_colon = text.find(':') != std::string::npos;
  std::replace(text.begin(), text.end(), ':', ',');
  const std::vector<double> numbers = parse_numbers(text).value_or(std::vector<double>{});
  const std::size_t axes = numbers.size() > 3 ? numbers.size() / 2 : numbers.size();
  if (axes < 2 || axes > static_cast<std::size_t>(set.dimensions) || numbers.size() % axes != 0 ||
      (has_colon && numbers.size() == axes)) {
    expected(set.dimensions == 2 ? "X,Y or X,Y:X,Y" : "X,Y[,Z] or X,Y[,Z]:X,Y[,Z]", typed);
  }
  tiles::Region region{{}, size};
  for (std::size_t axis = 0; axis < axes; ++axis) {
    const auto at = [&](std::size_t i) { return static_cast<int>(number_in(to_text(numbers[i]), {-1e9, 1e9}, true)); };
    const int first = at(axis), last = at(numbers.size() - axes + axis);
    region.low[axis] = std::min(first, last);
    region.end[axis] = std::max(first, last) + 1;
  }
  return region;
}

tiles::Constraints constraints_of(const TileConstraints& given, const tiles::TileSet& set, tiles::Int3 size) {
  const auto select = [&set](const std::string& setting, const std::optional<std::string>& list) {
    return list ? for_setting(setting, [&] { return select_tiles(set, *list); }) : std::vector<tiles::TileId>{};
  };
  tiles::Constraints constraints;
  for (const std::string& text : given.pins)
    constraints.pins.push_back(for_setting("pins", [&] { return pin_of(text, set, size); }));
  for (const std::string& text : given.counts) {
    constraints.counts.push_back(for_setting("counts", [&] { return count_of(text, set, size); }));
  }
  constraints.border = select("border", given.border);
  constraints.ground = select("ground", given.ground);
  constraints.sky = select("sky", given.sky);
  constraints.walkable = select("walkable", given.walkable);
  constraints.connected = given.connected || given.walkable;
  return constraints;
}

}  // namespace groundwork::jobs
