#include "field/density_field.h"

#include <openvdb/openvdb.h>

#include <mutex>

#include "field/vdb_file.h"

namespace groundwork::collide {

using Leaf = openvdb::FloatTree::LeafNodeType;
static_assert(Leaf::DIM == kLeafSide);

struct DensityField::Grid {
  openvdb::FloatTree::Ptr tree = std::make_shared<openvdb::FloatTree>(0.0f);
  std::mutex growing;
};

DensityField::DensityField(Vec3 size_m, float voxel_m, float offset_m)
    : voxel_m_(voxel_m),
      offset_m_(offset_m),
      bricks_(extent_covering(size_m, voxel_m * kBrickSide)),
      grid_(std::make_unique<Grid>()),
      table_(bricks_.count()) {}

DensityField::DensityField(DensityField&&) noexcept = default;
DensityField& DensityField::operator=(DensityField&&) noexcept = default;
DensityField::~DensityField() = default;

std::vector<Coord> DensityField::leaves() const {
  std::vector<Coord> found;
  for (std::size_t brick = 0; brick < table_.size(); ++brick) {
    if (!table_[brick]) continue;
    for (std::size_t slot = 0; slot < kBrickLeaves.count(); ++slot) {
      if ((*table_[brick])[slot] != nullptr) found.push_back(bricks_.at(brick) * 4 + kBrickLeaves.at(slot));
    }
  }
  return found;
}

float* DensityField::touch_leaf(Coord at) {
  auto& brick = table_[bricks_.index(at >> 2)];
  if (!brick) brick = std::make_unique<std::array<float*, kBrickLeaves.count()>>();
  float*& values = (*brick)[kBrickLeaves.index(at & 3)];
  if (values == nullptr) {
    const Coord origin = at * kLeafSide;
    auto leaf = std::make_unique<Leaf>(openvdb::Coord(origin.x, origin.y, origin.z), 0.0f, true);
    values = leaf->buffer().data();
    const std::lock_guard lock(grid_->growing);
    grid_->tree->addLeaf(leaf.release());
  }
  return values;
}

void DensityField::save(const std::filesystem::path& path, const std::vector<Named>& fields,
                        const Transform& to_stored) {
  openvdb::initialize();
  openvdb::GridCPtrVec grids;
  for (const Named& named : fields) {
    const Transform placed =
        to_stored * make_transform(named.field->centre_of({}), {}, all_axes(named.field->voxel_m_));
    openvdb::Mat4d matrix = openvdb::Mat4d::identity();  // OpenVDB multiplies row vectors
    for (int row = 0; row < 3; ++row) {
      for (int column = 0; column < 4; ++column) matrix(column, row) = placed.rows[row][column];
    }
    const auto grid = openvdb::FloatGrid::create(named.field->grid_->tree);
    grid->setName(named.name);
    grid->setGridClass(openvdb::GRID_FOG_VOLUME);
    grid->setTransform(openvdb::math::Transform::createLinearTransform(matrix));
    grids.push_back(grid);
  }
  write_vdb(path, grids);
}

}  // namespace groundwork::collide
