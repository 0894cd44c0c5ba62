#include "groundwork/containers/primitive_reader.h"

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>

#include "support/support.h"

namespace groundwork::test {
namespace {

// One triangle, whose colours are bytes that only their accessor calls normalised. Its data may be cut short.
std::string draco_glb(std::size_t missing_bytes = 0) {
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(1);
  const std::array<float, 9> xyz{0, 0, 0, 2, 0, 0, 0, 3, 0};
  const std::array<std::uint8_t, 9> rgb{255, 0, 0, 0, 255, 0, 0, 0, 51};
  const int position = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
  const int colour = builder.AddAttribute(draco::GeometryAttribute::COLOR, 3, draco::DT_UINT8);
  builder.SetAttributeValuesForFace(position, draco::FaceIndex(0), xyz.data(), &xyz[3], &xyz[6]);
  builder.SetAttributeValuesForFace(colour, draco::FaceIndex(0), rgb.data(), &rgb[3], &rgb[6]);
  draco::Encoder encoder;
  encoder.SetEncodingMethod(draco::MESH_SEQUENTIAL_ENCODING);
  draco::EncoderBuffer buffer;
  EXPECT_TRUE(encoder.EncodeMeshToBuffer(*builder.Finalize(), &buffer).ok());
  const std::string size = std::to_string(buffer.size() - missing_bytes);
  const std::string json = R"({"asset": {"version": "2.0"}, "buffers": [{"byteLength": )" + size + R"(}],
    "bufferViews": [{"buffer": 0, "byteLength": )" +
                           size + R"(}],
    "accessors": [{"count": 3, "type": "VEC3", "componentType": 5126},
                  {"count": 3, "type": "VEC3", "componentType": 5121, "normalized": true}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "COLOR_0": 1}, "extensions":
      {"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": {"POSITION": 0, "COLOR_0": 1}}}}]}]})";
  return join_glb({json, {buffer.data(), buffer.size()}});
}

TEST(PrimitiveReader, DecodesDracoAndResolvesItsNormalisedIntegers) {
  const std::string bytes = draco_glb();
  GltfFile gltf(bytes, "a.glb");
  PrimitiveReader reader(gltf, gltf.primitives().at(0).json);
  EXPECT_EQ(reader.positions(), (std::vector<Vec3>{{0, 0, 0}, {2, 0, 0}, {0, 3, 0}}));
  EXPECT_EQ(reader.floats("COLOR_0", 3), (std::vector<float>{1, 0, 0, 0, 1, 0, 0, 0, 0.2f}));
  EXPECT_EQ(reader.triangles(3), (std::vector<std::array<std::uint32_t, 3>>{{0, 1, 2}}));
  EXPECT_TRUE(throws(ErrorKind::kBadInput, "out of range", [&] { reader.triangles(2); }));
}

TEST(PrimitiveReader, RefusesDracoThatIsCutShort) {
  const std::string bytes = draco_glb(30);
  GltfFile gltf(bytes, "a.glb");
  EXPECT_TRUE(throws(ErrorKind::kBadInput, "damaged",
                     [&] { PrimitiveReader(gltf, gltf.primitives().at(0).json).positions(); }));
}

}  // namespace
}  // namespace groundwork::test
