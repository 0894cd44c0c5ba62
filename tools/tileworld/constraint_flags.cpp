#include "constraint_flags.h"

#include "groundwork/core/text.h"

namespace groundwork::cli {
namespace {

[[noreturn]] void expected(const std::string& form, const std::string& text) {
  throw Error(ErrorKind::kUsage, "expected " + form + ", not " + quote(text));
}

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

void add_constraint_flags(Command& command, ConstraintFlags& flags) {
  const auto into = [](std::optional<std::string>& value) {
    return [&value](const std::string& text) { value = text; };
  };
  command.repeatable("--pin", "CELLS=TILES",
                     "Hold a cell X,Y[,Z], or a region X,Y[,Z]:X,Y[,Z], to tiles such as road@1,wall*",
                     [&flags](const std::string& text) { flags.pins.push_back(text); });
  command.option("--border", "TILES", "What the cells on the four sides may be", into(flags.border));
  command.option("--ground", "TILES", "What the lowest layer may be; in 2D, the bottom row", into(flags.ground));
  command.option("--sky", "TILES", "What the highest layer may be; in 2D, the top row", into(flags.sky));
  command.option("--wrap", "AXES", "Wrap around on these axes, such as x or xy", into(flags.wrap));
  command.repeatable("--count", "TILES=RANGE", "How many there are: 3, 2..5, 10.. or ..20%",
                     [&flags](const std::string& text) { flags.counts.push_back(text); });
  command.flag("--connected", flags.connected, "All walkable tiles are connected");
  command.option("--walkable", "TILES", "As --connected, with these tiles and not the set's own", into(flags.walkable));
}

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

tiles::Wrap wrap_of(const ConstraintFlags& flags) {
  tiles::Wrap wrap{};
  for (const char letter : to_lower(flags.wrap.value_or(""))) {
    if (letter >= 'x' && letter <= 'z') {
      wrap[letter - 'x'] = true;
    } else if (letter != ',') {
      for_flag("--wrap", [&] { expected("axes, such as x or xy", *flags.wrap); });
    }
  }
  return wrap;
}

tiles::Constraints constraints_of(const ConstraintFlags& flags, const tiles::TileSet& set, tiles::Int3 size) {
  const auto select = [&set](const std::string& flag, const std::optional<std::string>& list) {
    return list ? for_flag(flag, [&] { return select_tiles(set, *list); }) : std::vector<tiles::TileId>{};
  };
  tiles::Constraints constraints;
  for (const std::string& text : flags.pins)
    constraints.pins.push_back(for_flag("--pin", [&] { return pin_of(text, set, size); }));
  for (const std::string& text : flags.counts) {
    constraints.counts.push_back(for_flag("--count", [&] { return count_of(text, set, size); }));
  }
  constraints.border = select("--border", flags.border);
  constraints.ground = select("--ground", flags.ground);
  constraints.sky = select("--sky", flags.sky);
  constraints.walkable = select("--walkable", flags.walkable);
  constraints.connected = flags.connected || flags.walkable;
  return constraints;
}

}  // namespace groundwork::cli
