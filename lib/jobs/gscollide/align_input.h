// One side of an alignment: splats, a point cloud or a mesh.
#pragma once

#include <variant>

#include "groundwork/align/surface.h"
#include "groundwork/cloud/point_cloud.h"
#include "scan.h"

namespace groundwork::jobs {

class AlignInput {
 public:
  // Reads only headers and settings. Throws kBadInput.
  AlignInput(Path path, const FrameChoice& choice, bool use_settings, Log& log);

  // Those that hold it. A glTF's buffers are known only after read().
  const Paths& files() const { return files_; }
  // Side files, whether or not they are there, and what they say.
  Paths side_files() const { return scan_ ? scan_->looked_for() : Paths{}; }
  std::string settings_key() const;

  // `to_write` keeps all that write() needs.
  void read(bool to_write, Log& log);
  // After read(). The surface is about the origin.
  const align::Surface& surface() const { return surface_; }
  Origin origin() const { return origin_; }
  double metres_per_unit() const { return metres_per_unit_; }
  // Empty unless up is more than a guess.
  const std::optional<Frame>& known_frame() const { return frame_; }

  // Throws kUsage if `output` can't hold this kind of input.
  void require_writable_as(const Path& output) const;
  // `matrix` leads from its stored coordinates to the output's, whose frame is `frame`. Uses up what was read.
  void write(const Path& output, const Transform& matrix, const std::optional<Frame>& frame, Json& report, Log& log);

 private:
  Path path_;
  FrameChoice choice_;
  std::optional<Scan> scan_;
  std::variant<MeshFile, PointCloud, Splats> content_;
  Paths files_;
  align::Surface surface_;
  Origin origin_;
  double metres_per_unit_ = 1;
  std::optional<Frame> frame_;
};

}  // namespace groundwork::jobs
