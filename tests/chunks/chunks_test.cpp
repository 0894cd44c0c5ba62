#include <cstring>

#include "bvh.h"
#include "groundwork/chunk_map/map.h"
#include "groundwork/chunks/query.h"
#include "groundwork/chunks/source.h"
#include "groundwork/chunks/split.h"
#include "groundwork/core/files.h"
#include "groundwork/core/random.h"
#include "groundwork/mesh/clip.h"
#include "groundwork/mesh/repair.h"
#include "groundwork/samples/terrain.h"
#include "layout.h"
#include "support/support.h"

namespace groundwork::test {
namespace {
using chunks::Header;
using chunks::Record;
using samples::make_terrain;

LciFile packed(const Mesh& mesh, float cell_m) { return {split_mesh(mesh, grid_around(mesh, cell_m)), "test.lci"}; }

TEST(Split, KeepsTheAreaAndLeavesAClosedMeshClosed) {
  Random random(4);
  for (int trial = 0; trial < 24; ++trial) {
    const Vec3 centre = random.direction() * (trial % 2 == 0 ? 10 : 3000);
    const Volume volume = trial % 3 == 0
                              ? Volume(SphereVolume{centre, 20})
                              : BoxVolume{centre, {70, 40, 9}, rotation_from_degrees(random.direction() * 90)};
    const Mesh mesh = surface_of(volume);
    const LciFile file = packed(mesh, random.uniform(2, 50));
    file.verify();
    const Mesh joined = unpack(file);
    EXPECT_NEAR(surface_area(joined) / surface_area(mesh), 1, 1e-4) << trial;
    EXPECT_EQ(count_defects(joined).boundary_edges, 0) << trial;
    EXPECT_EQ(count_defects(joined).flipped_edges, 0) << trial;
  }
}

TEST(Split, GivesAWallInABorderToOneCell) {
  Mesh mesh = surface_of(BoxVolume{{4, 4, 1}, {8, 8, 2}, {}});
  append(mesh, surface_of(BoxVolume{{3, 4, 1}, {2, 4, 1}, {}}));
  const SplitMesh split = split_mesh(mesh, grid_around(mesh, 2));
  EXPECT_EQ(split.chunks.size(), 16);
  EXPECT_NEAR(split.area_m2, 192 + 28, 1e-9);
}

TEST(Split, CutsOffAndCountsWhatLiesOutsideTheGrid) {
  const Mesh box = surface_of(BoxVolume{{0, 0, 0}, {10, 10, 10}, {}});
  const SplitMesh split = split_mesh(box, {{{0, -20, 0}, {20, 20, 20}}, {3, 7}});
  EXPECT_NEAR(split.area_m2, 150, 1e-4);
  EXPECT_NEAR(split.outside_m2, 450, 1e-4);
  LciFile(split, "").verify();
}

TEST(Split, NoRaySlipsThroughASeam) {
  const LciFile file = packed(transformed(make_terrain(40, 9), make_transform({1000.3f, -2000.7f, 0})), 3.3f);
  Random random(2);
  for (int trial = 0; trial < 3000; ++trial) {
    Vec3 target{file.grid().border(0, 1 + random.below(11)), file.grid().border(1, 1 + random.below(11)), 0};
    if (trial % 3 < 2) target[trial % 3] += random.uniform(0, 3);
    const QueryResult down = find_ground(file, {target.x, target.y, kInfinity});
    ASSERT_TRUE(down.contact) << trial;
    const Vec3 slant = random.direction() + Vec3{0, 0, 2};
    ASSERT_TRUE(cast_ray(file, {down.contact->point + slant, -slant}).contact) << trial;
  }
}

TEST(Split, PicksCellsForABudgetOrSaysThatNoneFit) {
  const Mesh mesh = make_terrain(100, 60);
  for (const std::size_t budget : {60, 900, 100000}) {
    std::size_t largest = 0;
    for (const Chunk& chunk : split_mesh(mesh, grid_for_budget(mesh, budget)).chunks) {
      largest = std::max(largest, chunk.mesh.triangles.size());
    }
    EXPECT_LE(largest, budget);
    EXPECT_GE(largest, std::min(budget / 2, mesh.triangles.size()));
  }
  const Mesh box = surface_of(BoxVolume{{}, {0.05f, 0.05f, 1}, {}});
  EXPECT_TRUE(throws(ErrorKind::kCheckFailed, "no cell size", [&] { grid_for_budget(box, 1); }));
  EXPECT_TRUE(throws(ErrorKind::kUsage, "too small", [&] { split_mesh(mesh, grid_around(mesh, 0.002f)); }));
}

TEST(Bvh, KeepsToTheVendorsLimitsOnAwkwardMeshes) {
  Mesh mesh;
  for (int i = 0; i < 3000; ++i) {
    const float x = i < 100 ? std::pow(0.5f, static_cast<float>(i)) : 0;
    append(mesh, {{{x, 0, 0}, {x, 1e-35f, 0}, {x, 0, 1e-35f}}, {{0, 1, 2}}});
  }
  const Chunk chunk = make_chunk({}, mesh);
  EXPECT_EQ(chunks::check_bvh(chunk).fault, "");
  EXPECT_LE(chunks::check_bvh(chunk).depth, 25);
  for (const BvhNode& node : chunk.bvh) EXPECT_LE(node.count_or_axis, 20);
}

TEST(Query, AgreesWithTheAnalyticSphere) {
  const LciFile file = packed(surface_of(SphereVolume{{}, 20}), 4);
  Random random(3);
  for (int trial = 0; trial < 200; ++trial) {
    const Vec3 from = random.direction() * random.uniform(1, 15), direction = random.direction();
    const float along = dot(from, direction), expected = std::sqrt(along * along + 400 - dot(from, from)) - along;
    const QueryResult ray = cast_ray(file, {from, direction * 3});
    ASSERT_TRUE(ray.contact);
    EXPECT_NEAR(ray.contact->distance_m, expected, 0.35);
    EXPECT_LE(ray.chunks_used, 16);
    EXPECT_FALSE(cast_ray(file, {from, direction, expected - 0.4f}).contact);
    const float gap = 20 - length(from);
    EXPECT_NEAR(touch_sphere(file, from, gap + 1).contact.value().distance_m, gap, 0.2);
    EXPECT_FALSE(touch_sphere(file, from, gap - 0.25f).contact);
  }
}

TEST(Query, SphereTouchesFacesEdgesAndCorners) {
  const LciFile file = packed(surface_of(BoxVolume{{}, {4, 4, 4}, {}}), 3);
  EXPECT_FLOAT_EQ(touch_sphere(file, {0.3f, 0.1f, 3}, 9).contact.value().distance_m, 1);
  EXPECT_FLOAT_EQ(touch_sphere(file, {5, 0, 6}, 9).contact.value().distance_m, 5);
  EXPECT_EQ(touch_sphere(file, {3, 4, 4}, 9).contact.value().point, (Vec3{2, 2, 2}));
}

TEST(Query, GroundIsTheFloorAndNotTheCeiling) {
  Mesh room = surface_of(BoxVolume{{0, 0, 2}, {9, 9, 4}, {}});
  for (Triangle& triangle : room.triangles) std::swap(triangle[1], triangle[2]);
  append(room, surface_of(BoxVolume{{3, 3, 1}, {1, 1, 0.5f}, {}}));
  const LciFile file = packed(room, 2);
  EXPECT_EQ(find_ground(file, {0, 0, kInfinity}).contact.value().point.z, 0);
  EXPECT_EQ(find_ground(file, {0, 0, kInfinity}).chunks_used, 1);
  EXPECT_EQ(find_ground(file, {3, 3, kInfinity}).contact.value().point.z, 1.25f);
  EXPECT_EQ(find_ground(file, {3, 3, 0.5f}).contact.value().point.z, 0);
  EXPECT_FALSE(find_ground(file, {30, 0, kInfinity}).contact);
}

TEST(Map, TintsTheFullestCellRedAndLeavesEmptyOnesDark) {
  Mesh mesh = make_terrain(9, 20);
  append(mesh, transformed(make_terrain(9, 2), make_transform({11, 11, 0})));
  const Image map = draw_chunk_map(packed(mesh, 10));
  ASSERT_EQ(map.width, 1024);
  EXPECT_GT(map.at(200, 800).r, 2 * map.at(200, 800).b);
  EXPECT_GT(map.at(800, 200).b, 2 * map.at(800, 200).r);
  EXPECT_LT(map.at(200, 200).b, 40);
}

class StoredFile : public testing::Test {
 protected:
  StoredFile() {
    write_lci(path_, split_mesh(mesh_, grid_around(mesh_, 10)));
    bytes_ = read_bytes(path_);
  }

  template <typename Value>
  Value get(std::size_t at) const {
    Value value;
    std::memcpy(&value, &bytes_[at], sizeof value);
    return value;
  }
  template <typename Value>
  static std::string bytes_of(const Value& value) {
    return {reinterpret_cast<const char*>(&value), sizeof value};
  }
  Record record(std::size_t number) const { return get<Record>(sizeof(Header) + number * sizeof(Record)); }

  template <typename Value>
  testing::AssertionResult refuses(std::size_t at, Value value, const std::string& cause) const {
    write_file(path_, std::string(bytes_).replace(at, sizeof value, bytes_of(value)));
    return throws(ErrorKind::kBadInput, cause, [&] { unpack(LciFile(path_)); });
  }

  const Mesh mesh_ = make_terrain(20, 12);
  TempDir folder_;
  const std::filesystem::path path_ = folder_ / "collision.lci";
  std::string bytes_;
};

TEST_F(StoredFile, NamesEachKindOfDamage) {
  const Record first = record(0);
  const std::size_t root = first.offset + first.mesh_bytes() + 16;
  EXPECT_TRUE(refuses(0, 'x', "not an .lci"));
  EXPECT_TRUE(refuses(4, 3, "version 3"));
  EXPECT_TRUE(refuses(36, 1e-30f, "cell size"));
  EXPECT_TRUE(refuses(44, 0xFFFFFFFF, "count"));
  EXPECT_TRUE(refuses(48, 1, "listed twice"));
  EXPECT_TRUE(refuses(48, 77, "outside the bounds"));
  EXPECT_TRUE(refuses(56, ~std::uint64_t{7}, "past the end"));
  EXPECT_TRUE(refuses(56, std::uint64_t{0}, "into the header"));
  EXPECT_TRUE(refuses(76, 0x7FFFFFFF, "counts"));
  EXPECT_TRUE(refuses(first.offset, std::nanf(""), "NaN"));
  EXPECT_TRUE(refuses(first.offset + first.vertex_count * 12, first.vertex_count, "out of range"));
  EXPECT_TRUE(refuses(root + 24, 0, "cycle"));
  EXPECT_TRUE(refuses(root + 12, 1.0f, "parent's box"));
  EXPECT_TRUE(refuses(first.offset + first.bytes - 8, 1 << 30, "don't exist"));
}

TEST_F(StoredFile, RandomDamageIsRefusedOrHarmless) {
  Random random(5);
  int refused = 0;
  for (int trial = 0; trial < 1500; ++trial) {
    std::string bytes = bytes_;
    for (int i = 0; i <= trial % 3; ++i) {
      bytes[random.below(trial % 2 == 0 ? 208 : bytes.size())] = static_cast<char>(random.next());
    }
    if (trial % 20 == 0) bytes.resize(random.below(bytes.size()));
    write_file(path_, bytes);
    try {
      const LciFile file(path_);
      cast_ray(file, {{0, 0, 3}, {1, 1, -0.2f}});
      touch_sphere(file, {10, 10, 0}, 5);
      file.verify();
    } catch (const Error& error) {
      ASSERT_EQ(error.kind(), ErrorKind::kBadInput) << error.what();
      ++refused;
    }
  }
  EXPECT_GT(refused, 1000);
}

TEST_F(StoredFile, VerifyIsStricterThanReading) {
  write_file(path_, bytes_ + "x");
  EXPECT_NEAR(surface_area(unpack(LciFile(path_))), surface_area(mesh_), 1e-3);
  EXPECT_TRUE(throws(ErrorKind::kBadInput, "bytes follow", [&] { LciFile(path_).verify(); }));
}

TEST_F(StoredFile, AFileThatShrinksWhileOpenIsAnError) {
  const LciFile file(path_);
  std::filesystem::resize_file(path_, 300);
  EXPECT_TRUE(throws(ErrorKind::kBadInput, "truncated", [&] { file.read({1, 1}); }));
}

TEST_F(StoredFile, ReadsVersionOneWithCellsInAnyOrder) {
  const QueryResult expected = find_ground(LciFile(path_), {13, 4, kInfinity});
  auto header = get<Header>(0);
  header.version = 1;
  std::string records, bodies;
  for (const std::size_t number : {3, 0, 2, 1}) {
    Record old = record(number);
    const std::string body = bytes_.substr(old.offset, old.mesh_bytes());
    old = {old.cell, header.bytes_with_records + bodies.size(), body.size(), old.vertex_count, old.triangle_count};
    records += bytes_of(old);
    bodies += body;
  }
  EXPECT_TRUE(is_own_lci(path_));
  write_file(path_, bytes_of(header) + records + bodies);
  EXPECT_FALSE(is_own_lci(path_));
  const LciFile file(path_);
  file.verify();
  EXPECT_EQ(file.cells(), (std::vector<GridCell>{{0, 0}, {1, 0}, {0, 1}, {1, 1}}));
  EXPECT_EQ(file.cells({1, 0}, {1, 1}), (std::vector<GridCell>{{1, 0}, {1, 1}}));
  EXPECT_EQ(find_ground(file, {13, 4, kInfinity}).contact.value().point, expected.contact.value().point);
}

TEST(Lookup, GoesThroughASceneInOrder) {
  using Kind = CollisionSource::Kind;
  const TempDir scene;
  write_file(scene / "Site.lcc2", "{}");
  EXPECT_NE(find_collision(scene.path()).why_none.find("no valid collision"), std::string::npos);
  write_file(scene / "collision.bin", "?");
  EXPECT_EQ(find_collision(scene / "Site.lcc2").kind, Kind::kNone);
  for (const char* name : {"data/mesh/0.ply", "data/mesh/1.PLY"}) write_mesh(scene / name, make_terrain(5, 2));
  const CollisionSource meshes = find_collision(scene / "Site.lcc2");
  EXPECT_NE(meshes.notes.at(0).find("not public"), std::string::npos);
  EXPECT_EQ(read_collision(meshes).mesh.triangles.size(), 16);
  write_file(scene / "Collision.lci", "coll");
  EXPECT_EQ(find_collision(scene.path()).files, std::vector{scene / "Collision.lci"});

  write_file(scene / "Flat.spz", "NGSP");
  EXPECT_EQ(find_collision(scene / "Flat.spz").kind, Kind::kUngenerated);
  write_mesh(scene / "Flat.collision.ply", make_terrain(5, 2));
  EXPECT_EQ(find_collision(scene / "Flat.spz").files, std::vector{scene / "Flat.collision.ply"});
}

TEST(VendorFiles, UnpackToTheirOwnTrianglesAndAreNotTakenForOurs) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const auto& [name, count] : {std::pair{"floor10", 31764}, {"jaguar", 48582}}) {
    const auto path = shared_dir() / "data/lcc" / name / "collision.lci";
    const std::string bytes = read_bytes(path);
    Record record;
    std::memcpy(&record, &bytes[sizeof(Header)], sizeof record);
    Mesh stored{std::vector<Vec3>(record.vertex_count), std::vector<Triangle>(record.triangle_count)};
    std::memcpy(stored.vertices.data(), &bytes[record.offset], 12 * stored.vertices.size());
    std::memcpy(stored.triangles.data(), &bytes[record.offset + 12 * stored.vertices.size()],
                12 * stored.triangles.size());
    const LciFile file(path);
    file.verify();
    const Mesh mesh = unpack(file);
    ASSERT_EQ(mesh.triangles.size(), count);
    for (int i = 0; i < count; ++i) ASSERT_EQ(corners_of(mesh, i), corners_of(stored, i));
    EXPECT_EQ(file.grid(), read_scene_grid(path.parent_path()).value().grid);
    EXPECT_FALSE(is_own_lci(path));
  }
}

}  // namespace
}  // namespace groundwork::test
