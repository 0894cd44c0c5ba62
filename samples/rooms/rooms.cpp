#include "groundwork/samples/rooms.h"

#include "brushes.h"
#include "groundwork/samples/cover.h"
#include "lighting.h"

namespace groundwork::samples {
namespace {

constexpr Box kLivingRoom{{0, 0, 0}, {6, 5, 2.7f}};
constexpr Box kHall{{6.15f, -1, 0}, {13, 6, 4.2f}};
constexpr Box kDoor{{6, 2.1f, 0}, {6.15f, 2.9f, 2.05f}};
constexpr Box kWindow{{1.8f, -0.2f, 1}, {4.2f, 0, 2.2f}};
constexpr Box kTableTop{{2.2f, 1.1f, 0.7f}, {3.8f, 2, 0.75f}};
constexpr Box kShelf{{0, 1.2f, 0}, {0.35f, 3, 2}};
constexpr Box kThinWall{{8.8f, 1.8f, 0}, {8.84f, 3.6f, 2.2f}};
constexpr Box kRamp{{8, -0.4f, 0}, {11, 0.8f, 0.5f}};  // rises along x
constexpr Box kPlatform{{11, -1, 0}, {13, 1.4f, 0.5f}};
constexpr Box kLanding{{10, 4.2f, 0}, {13, 6, 1.4f}};
constexpr int kRisers = 8;
constexpr float kTreadM = 0.3f, kStairWidthM = 1.2f, kStairStartX = kLanding.min.x - (kRisers - 1) * kTreadM;

constexpr Vec3 kCream{0.96f, 0.92f, 0.84f}, kMist{0.82f, 0.89f, 0.90f}, kWhite{0.97f, 0.97f, 0.95f};
constexpr Vec3 kOak{0.80f, 0.60f, 0.38f}, kWalnut{0.50f, 0.32f, 0.20f}, kStone{0.72f, 0.72f, 0.70f};
constexpr Vec3 kTeal{0.18f, 0.52f, 0.56f}, kClay{0.84f, 0.42f, 0.28f}, kMustard{0.93f, 0.73f, 0.28f};
constexpr Vec3 kNavy{0.20f, 0.28f, 0.46f};

std::vector<Brush> floor_plan() {
  std::vector<Brush> brushes{
      {kLivingRoom, Fill::kAir, kCream},
      {kHall, Fill::kAir, kMist},
      {kDoor, Fill::kAir, kWhite},
      {kWindow, Fill::kAir, kWhite},
      {{{kWindow.min.x, -1, kWindow.min.z}, {kWindow.max.x, kWindow.min.y, kWindow.max.z}}, Fill::kOpen, {}},
      {kRamp, Fill::kOpen, {}}};
  const auto add = [&](Box box, Vec3 colour) { brushes.push_back({box, Fill::kSolid, colour}); };
  add(kThinWall, kClay);
  add(kPlatform, kStone);
  add(kLanding, kOak);
  for (int step = 1; step < kRisers; ++step) {
    add({{kStairStartX + (step - 1) * kTreadM, kHall.max.y - kStairWidthM, 0},
         {step + 1 < kRisers ? kStairStartX + step * kTreadM : kLanding.min.x, kHall.max.y,
          kLanding.max.z * step / kRisers}},
        kOak);
  }
  add(kTableTop, kWalnut);
  for (const float x : {2.26f, 3.66f}) {
    for (const float y : {1.16f, 1.86f}) add({{x, y, 0}, {x + 0.08f, y + 0.08f, kTableTop.min.z}}, kWalnut);
  }
  add(kShelf, kWalnut);
  // A sofa: seat, back and arms.
  add({{1.9f, 4.1f, 0}, {4.1f, 4.75f, 0.45f}}, kTeal);
  add({{1.9f, 4.75f, 0}, {4.1f, 5, 0.9f}}, kTeal);
  add({{1.7f, 4.1f, 0}, {1.9f, 5, 0.65f}}, kTeal);
  add({{4.1f, 4.1f, 0}, {4.3f, 5, 0.65f}}, kTeal);
  // A sideboard, and crates in the hall.
  add({{5.55f, 3.5f, 0}, {6, 5, 0.85f}}, kMustard);
  add({{12.3f, 2.4f, 0}, {13, 3.1f, 0.7f}}, kNavy);
  add({{12.5f, 3.1f, 0}, {13, 3.6f, 0.45f}}, kMustard);
  return brushes;
}

// A number from 0 to 1 that is fixed for each cell of a pattern.
float cell_noise(float column, float row) {
  return Random(static_cast<std::uint64_t>(std::floor(column) + 100) * 1000 +
                static_cast<std::uint64_t>(std::floor(row) + 100))
      .uniform();
}

Vec3 floor_colour(Vec3 p) {
  if (p.x > kHall.min.x) {
    const bool dark = static_cast<int>(std::floor(p.x / 0.7f) + std::floor(p.y / 0.7f)) % 2 == 0;
    return dark ? Vec3{0.62f, 0.66f, 0.68f} : Vec3{0.88f, 0.87f, 0.83f};
  }
  const float rug = std::max(std::abs(p.x - 3) - 1.3f, std::abs(p.y - 3.2f) - 0.7f);
  if (rug < 0) return rug > -0.12f || rug < -0.45f ? kClay : kCream;
  return kOak * (0.85f + 0.25f * cell_noise(p.x / 1.4f + cell_noise(0, p.y / 0.2f), p.y / 0.2f));
}

// A sun over hills. `across` and `up` run from -1 to 1.
Vec3 picture_colour(float across, float up) {
  if (up < 0.25f * std::sin(3 * across) - 0.5f) return kNavy;
  if (up < 0.3f * std::sin(4 * across + 2) - 0.1f) return kTeal;
  return std::hypot(1.6f * (across - 0.35f), up - 0.35f) < 0.35f ? kClay : kMustard;
}

Vec3 surface_colour(Vec3 p, Vec3 normal, Vec3 plain) {
  if (normal.z > 0.999f && p.z < 0.02f) return floor_colour(p);
  if (normal.z < -0.9f && p.z > 2.5f) return kWhite;
  if (normal.x > 0.9f && p.x > 0.3f && p.x < 0.4f && std::fmod(p.z, 0.4f) > 0.1f) {  // the books on the shelf
    constexpr Vec3 kSpines[] = {kTeal, kClay, kMustard, kNavy, kCream};
    return kSpines[static_cast<int>(cell_noise(p.y / 0.12f, p.z / 0.4f) * 5)];
  }
  const auto in_picture = [](float across, float up) { return std::abs(across) < 1 && std::abs(up) < 1; };
  if (const float across = (p.x - 3) / 0.8f, up = (p.z - 1.75f) / 0.45f; p.y > 4.9f && in_picture(across, up)) {
    return picture_colour(across, up);
  }
  if (const float across = (2.8f - p.y) / 1.3f, up = (p.z - 2.4f) / 0.8f; p.x > 12.9f && in_picture(across, up)) {
    return picture_colour(across, up);
  }
  if (plain == kOak && normal.z < 0.5f) return kCream;  // risers and the stairs' side
  return plain;
}

// Trainers spend splats on furniture and floors, and few on bare ceilings.
Coating coating_for(const Face& face, float coarseness) {
  const Vec3 normal = normalized(cross(face.quad.u, face.quad.v));
  float spacing_m = normal.z > 0.5f ? 0.047f : normal.z < -0.5f ? 0.085f : 0.058f;
  if (face.brush->fill == Fill::kSolid) spacing_m = 0.04f;
  return {.spacing_m = spacing_m * coarseness};
}

void add_ramp(Rooms& rooms, float coarseness, Random& random) {
  const Vec3 size = kRamp.size(), low = kRamp.min, run{size.x, 0, 0}, width{0, size.y, 0}, rise{0, 0, size.z};
  const Quad slope{low, run + rise, width};
  const Mesh sides{{low, low + run, low + run + rise, low + width, low + width + run + rise, low + width + run},
                   {{0, 1, 2}, {3, 4, 5}}};
  cover(rooms.splats, slope, {.spacing_m = 0.045f * coarseness}, random);
  cover(rooms.splats, sides, {.spacing_m = 0.02f * coarseness}, random);
  append(rooms.truth, mesh_of(slope));
  append(rooms.truth, sides);
}

void paint(Splats& splats, const std::vector<Brush>& brushes, const std::vector<Vec3>& plain_colours, Random& random) {
  const std::vector<Vec3> lamps{{3.3f, 2.5f, 1.9f}, {8.82f, 2.5f, 3.2f}};  // the wall is halfway between them
  for (std::size_t i = 0; i < splats.size(); ++i) {
    const Vec3 normal = rotated_axes(splats.rotations[i])[2], light = light_at(splats.means[i], normal, brushes, lamps);
    const Vec3 colour = surface_colour(splats.means[i], normal, plain_colours[i]) * random.uniform(0.985f, 1.015f);
    for (int channel = 0; channel < 3; ++channel) {
      splats.dc[i][channel] = (colour[channel] * light[channel] - 0.5f) / kShDegree0;
    }
  }
}

// Wisps of a few faint splats, as training leaves them near the cameras.
void add_floater(Splats& splats, Vec3 centre, Random& random) {
  for (int i = 0; i < 4; ++i) {
    const Vec3 axis = random.direction(), side = perpendicular(axis);
    const Vec3 sigma{random.uniform(0.02f, 0.05f), random.uniform(0.015f, 0.03f), random.uniform(0.005f, 0.015f)};
    const Vec3 mean = centre + random.direction() * 0.03f;
    add_splat(splats, mean, sigma, quat_from_axes({axis, side, cross(axis, side)}), random.uniform(0.15f, 0.5f),
              kCream);
  }
}

RoomsLandmarks landmarks() {
  const float stair_y = kHall.max.y - kStairWidthM / 2, ramp_y = kRamp.centre().y;
  return {.living_room = {4.8f, 2.5f, 0},
          .hall = {7.4f, 2.5f, 0},
          .door = {kDoor.centre().x, kDoor.centre().y, 0},
          .door_width_m = kDoor.size().y,
          .door_height_m = kDoor.size().z,
          .stair_foot = {kStairStartX - 0.6f, stair_y, 0},
          .stair_top = {kLanding.min.x + 1, stair_y, kLanding.max.z},
          .ramp_foot = {kRamp.min.x - 0.5f, ramp_y, 0},
          .ramp_middle = kRamp.centre(),
          .ramp_top = {kPlatform.centre().x, ramp_y, kPlatform.max.z},
          .table_top = {kTableTop.centre().x, kTableTop.centre().y, kTableTop.max.z},
          .thin_wall = kThinWall,
          .window = kWindow.centre(),
          .interior = {min(kLivingRoom.min, kHall.min), max(kLivingRoom.max, kHall.max)},
          .floaters = {{1.3f, 3.4f, 1.5f}, {4.9f, 1.2f, 1.1f}, {7.3f, 3.6f, 1.4f}, {10.6f, 2.6f, 0.9f}, {10, 1.5f, 3}}};
}

}  // namespace

Rooms make_rooms(std::uint64_t seed, float coarseness) {
  Random random(seed);
  Rooms rooms;
  rooms.landmarks = landmarks();
  const std::vector<Brush> brushes = floor_plan();
  std::vector<Vec3> plain_colours;
  for (const Face& face : visible_faces(brushes)) {
    cover(rooms.splats, face.quad, coating_for(face, coarseness), random);
    append(rooms.truth, mesh_of(face.quad));
    plain_colours.resize(rooms.splats.size(), face.brush->colour);
  }
  add_ramp(rooms, coarseness, random);
  plain_colours.resize(rooms.splats.size(), kTeal);
  paint(rooms.splats, brushes, plain_colours, random);
  for (const Vec3 centre : rooms.landmarks.floaters) add_floater(rooms.splats, centre, random);
  add_sky_dome(rooms.splats, {6, 2.5f, 0}, 200, random);
  return rooms;
}

}  // namespace groundwork::samples
