// The parts of a preview. Positions are in Z-up metres.
#pragma once

#include "draw.h"
#include "groundwork/render/preview.h"

namespace groundwork::render {

struct Camera {
  Vec3 eye, forward;
  float half_width = 0.9f;  // the tangent of half the field of view from left to right
  float range_m = 12;       // a surface further off needs no collision
};

// From standing places, or from around the object if there are none.
std::vector<Camera> choose_cameras(const TracedScene& scene, const PreviewContent& content, int count);

struct ViewImages {
  Image splats, collision, difference;
};
ViewImages render_view(const TracedScene& scene, const Camera& camera, int width, int height);

Image render_plan(const TracedScene& scene, const PreviewContent& content, const std::vector<Camera>& cameras,
                  int width, int height);

// A ring, and a view's letter on a disc. The legend and the views repeat them.
void draw_marker(Image& image, Point centre, MarkerKind kind);
void draw_view_letter(Image& image, Point centre, int view);

}  // namespace groundwork::render
