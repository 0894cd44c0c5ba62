#include "cloud/encoders.h"
#include "groundwork/cloud/point_cloud.h"
#include "groundwork/core/random.h"
#include "support/support.h"

namespace groundwork::test {
namespace {

using Colour = std::array<std::uint8_t, 3>;
using Points = std::vector<Vec3>;

class CloudFiles : public testing::Test {
 protected:
  PointCloud read(const std::string& name, const std::string& bytes) const {
    write_file(folder_ / name, bytes);
    return read_point_cloud(folder_ / name);
  }
  testing::AssertionResult refused(const std::string& name, const std::string& bytes, const std::string& cause) const {
    const auto named = throws(ErrorKind::kBadInput, name, [&] { read(name, bytes); });
    return named ? throws(ErrorKind::kBadInput, cause, [&] { read(name, bytes); }) : named;
  }

  TempDir folder_;
  const Points two_{{1.5f, -2, 3.25f}, {4, 5.5f, 600}};
};

PointCloud random_cloud(std::uint64_t seed) {
  Random random(seed);
  PointCloud cloud;
  for (int i = 0; i < 40; ++i) {
    cloud.positions.push_back(random.direction() * random.uniform(0, 50));
    const auto byte = [&] { return static_cast<std::uint8_t>(random.below(256)); };
    if (seed & 1) cloud.colours.push_back({byte(), byte(), byte()});
    if (seed & 2) cloud.normals.push_back(random.direction());
    if (seed & 4) cloud.intensities.push_back(random.uniform(-2000, 2000));
  }
  return cloud;
}

TEST_F(CloudFiles, WhatIsWrittenIsReadBack) {
  for (const std::string name : {"a.ply", "a.pcd", "a.xyz", "a.pts"}) {
    for (std::uint64_t seed = 0; seed < 16; ++seed) {
      SCOPED_TRACE(name + " " + std::to_string(seed));
      const PointCloud cloud = random_cloud(seed);
      const bool loses_normals = name == "a.pts" && !cloud.normals.empty();
      EXPECT_EQ(write_point_cloud(folder_ / name, cloud).size(), loses_normals ? 1u : 0u);
      const PointCloud back = read_point_cloud(folder_ / name);
      EXPECT_EQ(back.positions, cloud.positions);
      EXPECT_EQ(back.colours, cloud.colours);
      EXPECT_EQ(back.normals, loses_normals ? Points{} : cloud.normals);
      if (!cloud.intensities.empty()) {
        EXPECT_EQ(back.intensities, cloud.intensities);
      }
      EXPECT_GE(count_points(folder_ / name), cloud.size());
    }
  }
}

TEST_F(CloudFiles, MapCoordinatesKeepAMillimetre) {
  PointCloud cloud = random_cloud(0);
  cloud.origin = {512'300, 5'403'500, 0};
  for (const char* name : {"a.ply", "a.pcd", "a.xyz", "a.pts"}) {
    write_point_cloud(folder_ / name, cloud);
    const PointCloud back = read_point_cloud(folder_ / name);
    ASSERT_EQ(back.size(), cloud.size());
    for (std::size_t i = 0; i < cloud.size(); ++i)
      EXPECT_LT(length(cloud.origin.local(back.origin.stored(back.positions[i])) - cloud.positions[i]), 1e-3f) << name;
  }
}

TEST_F(CloudFiles, ATextIsTheSameHoweverItWasSaved) {
  for (const char* text :
       {"1.5 -2 3.25\n4 5.5 600\n", "1.5 -2 3.25\r\n4 5.5 600", "1.5 -2 3.25\r4 5.5 600\r",
        "\xef\xbb\xbf 1.5\t-2\t3.25 \n\n+4  5.5  6e2\n\n", "1.5,-2,3.25\n4, 5.5, 600,\n", "1,5;-2;3,25\n4;5,5;600\n",
        "1,5 -2 3,25\n4 5,5 600\n", "\"1.5\",\"-2\",\"3.25\"\n\"4\",\"5.5\",\"600\"\n", "2\n1.5 -2 3.25\n4 5.5 600\n",
        "1\n1.5 -2 3.25\n1\n4 5.5 600\n", "Survey of the hall\n# in metres\n1.5 -2 3.25\n4 5.5 600\n",
        "# points as x y z in metres\n1.5 -2 3.25\n4 5.5 600\n", "//X Y Z\n1.5 -2 3.25\n4 5.5 600\n",
        "z,y,x\n3.25,-2,1.5\n600,5.5,4\n", "Id;Northing [m];Easting [m];Elevation [m]\n7;-2;1.5;3.25\n9;5.5;4;600\n",
        "x y z\n1.5 -2 3.25\nx y z\n4 5.5 600\n"}) {
    EXPECT_EQ(read("a.XYZ", text).positions, two_) << text;
  }
}

TEST_F(CloudFiles, LabelsArePassedOver) {
  for (const char* text :
       {"1.5 -2 3.25 kerb\n4 5.5 600 edge of road\n", "Point ID,X,Y,Z\n17,1.5,-2,3.25\nB2,4,5.5,600\n",
        "name,x,y,z,note\n\"a, b\",1.5,-2,3.25,\nc,4,5.5,600,gate 2\n"}) {
    EXPECT_EQ(read("a.csv", text).positions, two_) << text;
  }
  EXPECT_EQ(read("a.csv", "x,y,z,note\n1,2,3,a\n").other_fields, std::vector<std::string>{"note"});
}

TEST_F(CloudFiles, ColoursOfAnyDepthAreBytes) {
  const std::vector<Colour> colours{{255, 51, 0}};
  EXPECT_EQ(read("a.xyz", "1 2 3 255 51 0\n").colours, colours);
  EXPECT_EQ(read("a.xyz", "1 2 3 1.0 0.2 0\n").colours, colours);
  EXPECT_EQ(read("a.xyz", "1 2 3 65535 13107 0\n").colours, colours);
  EXPECT_EQ(read("a.pts", "1\n1 2 3 -1035 255 51 0\n").colours, colours);
  // The Point Cloud Library packs them into an integer, and has also written the float of the same bits.
  const std::string header = "FIELDS x y z rgb\nSIZE 4 4 4 4\nTYPE F F F F\nPOINTS 1\nDATA ascii\n1 2 3 ";
  EXPECT_EQ(read("a.pcd", header + "16724736").colours, colours);
  EXPECT_EQ(read("a.pcd", header + "2.34363468e-38").colours, colours);
}

TEST_F(CloudFiles, EveryEncodingOfPcdIsRead) {
  EXPECT_EQ(read("a.pcd", pcd_header(2, "ascii") + "1.5 -2 3.25\r\n4 5.5 600\r\n").positions, two_);
  EXPECT_EQ(read("a.pcd", pcd_header(2, "binary") + std::string(bytes_of(two_)) + "padding").positions, two_);
  EXPECT_EQ(read("unnamed", pcd_header(2, "binary_compressed") + pcd_compressed(pcd_columns(two_))).positions, two_);
  const PointCloud cloud =
      read("a.pcd",
           "FIELDS t x y z\nSIZE 2 8 8 8\nTYPE U F F F\nCOUNT 2 1 1 1\nWIDTH 1\nHEIGHT 2\nDATA ascii\n"
           "7 7 1.5 -2 3.25\n7 7 4 5.5 600\n");
  EXPECT_EQ(cloud.positions, two_);
  EXPECT_EQ(cloud.other_fields, std::vector<std::string>{"t"});
}

TEST_F(CloudFiles, RaysThatMetNothingAreSkipped) {
  const PointCloud cloud = read("a.xyz", "nan nan nan\n1.5 -2 3.25\n0 0 0\n0 0 0\n3.4e38 0 1\n4 5.5 600\n");
  EXPECT_EQ(cloud.positions, two_);
  EXPECT_EQ(cloud.skipped, 4u);
  EXPECT_EQ(read("a.xyz", "0 0 0\n1 0 0\n").size(), 2u);
}

TEST_F(CloudFiles, APlyIsACloudUnlessItHasFacesOrSplats) {
  const auto is_cloud = [&](const std::string& more) {
    write_file(folder_ / "a.ply",
               "ply\nformat ascii 1.0\nelement vertex 0\nproperty float x\nproperty float y\nproperty float z\n" +
                   more + "end_header\n");
    return holds_points(folder_ / "a.ply");
  };
  EXPECT_TRUE(is_cloud(""));
  EXPECT_TRUE(is_cloud("element face 0\nproperty list uchar int vertex_indices\n"));
  EXPECT_FALSE(is_cloud("element face 1\nproperty list uchar int vertex_indices\n"));
  EXPECT_FALSE(is_cloud("property float scale_0\n"));
}

TEST_F(CloudFiles, DamageIsNamed) {
  EXPECT_TRUE(refused("a.xyz", "", "is empty"));
  EXPECT_TRUE(refused("a.xyz", "some words\n", "holds no points"));
  EXPECT_TRUE(refused("a.xyz", "1 2 3\n4 5", "line 2"));
  EXPECT_TRUE(refused("a.xyz", "1 2 3\n4 five 6\n", "five"));
  EXPECT_TRUE(refused("a.csv", "x,y,z\nn/a,2,3\n4,5,6\n", "n/a"));
  EXPECT_TRUE(refused("a.csv", "x,y,z\n\"1,000.5\",2,3\n", "1,000.5"));
  EXPECT_TRUE(refused("a.csv", "id,x,y,z\n1,2,3,4,5\n", "5 values, under 4 names"));
  EXPECT_TRUE(refused("a.xyz", "nan 0 0\n", "every point"));
  EXPECT_TRUE(refused("a.xyz",
                      std::string("\xff\xfe"
                                  "1\0 \0",
                                  6),
                      "UTF-16"));
  EXPECT_TRUE(refused("a.pts", "3\n1 2 3\n4 5 6\n", "promises 3 points, and has 2"));
  EXPECT_TRUE(refused("a.pcd", "VERSION .7\nFIELDS x y z\n", "no DATA"));
  EXPECT_TRUE(refused("a.pcd", "FIELDS a b\nPOINTS 1\nDATA ascii\n1 2\n", "no x, y and z"));
  EXPECT_TRUE(refused("a.pcd", pcd_header(2, "zipped"), "zipped"));
  EXPECT_TRUE(refused("a.pcd", pcd_header(4'000'000'000, "binary") + std::string(24, 'a'), "and has 2"));
  EXPECT_TRUE(refused("a.las", "LASF" + std::string(400, '\0'), "converted"));
  EXPECT_TRUE(refused("a.e57", "ASTM-E57" + std::string(400, '\0'), "converted"));
}

TEST_F(CloudFiles, ABinaryFileThatIsCutShortIsNeverTaken) {
  const PointCloud cloud = random_cloud(7);
  std::vector<std::string> files{pcd_header(cloud.size(), "binary_compressed") +
                                 pcd_compressed(pcd_columns(cloud.positions))};
  for (const char* name : {"a.ply", "a.pcd"}) {
    write_point_cloud(folder_ / name, cloud);
    files.push_back(read_bytes(folder_ / name));
  }
  for (const std::string& bytes : files) {
    for (std::size_t cut = 1; cut < bytes.size(); cut += 37)
      EXPECT_TRUE(refused("short", bytes.substr(0, bytes.size() - cut), "")) << cut;
  }
}

TEST(CloudTransform, LeadsToFarCoordinatesAndTurnsNormals) {
  const PointCloud cloud = random_cloud(2);
  const Origin far{512'345.678, 5'403'456.789, 0};
  const Transform turn = make_transform({}, {0, 0, 0, 1}, {2, 2, 2});
  const PointCloud moved = transformed(cloud, translation_by(far) * turn);
  for (std::size_t i = 0; i < cloud.size(); ++i) {
    EXPECT_LT(length(far.local(moved.origin.stored(moved.positions[i])) - turn.point(cloud.positions[i])), 1e-3f);
    EXPECT_LT(length(moved.normals[i] - turn.vector(cloud.normals[i]) / 2), 1e-5f);
  }
}

}  // namespace
}  // namespace groundwork::test
