#include "pieces/paint.h"

namespace groundwork::tiles {

Paint::Paint(const Surface& surface) : material_(*surface.material) {
  const auto attribute = [&](const std::string& name) {
    const auto found = surface.attributes.find(name);
    return found == surface.attributes.end() ? nullptr : &found->second;
  };
  coordinates_ = attribute(material_.coordinates);
  colours_ = attribute("COLOR_0");
  if (material_.base && coordinates_) image_ = &material_.base->image();
}

std::optional<Vec3> Paint::at(const Triangle& triangle, Vec3 weights) const {
  const auto blended = [&](const Attribute& attribute, int component) {
    float value = 0;
    for (int corner = 0; corner < 3; ++corner)
      value += weights[corner] * attribute.values[std::size_t{triangle[corner]} * attribute.components + component];
    return value;
  };
  Vec3 colour = material_.colour;
  for (int channel = 0; colours_ && channel < 3; ++channel)
    colour[channel] *= std::pow(std::max(blended(*colours_, channel), 0.0f), 1 / 2.2f);
  if (!image_) return colour;
  const auto texel = [&](int axis, int count) {
    const float at = blended(*coordinates_, axis) * material_.scale[axis] + material_.offset[axis];
    return std::isfinite(at) ? std::min(static_cast<int>((at - std::floor(at)) * count), count - 1) : 0;
  };
  const Rgba pixel = image_->at(texel(0, image_->width), texel(1, image_->height));
  if (pixel.a < 255 * material_.alpha_cutoff) return std::nullopt;
  return Vec3{colour.x * pixel.r, colour.y * pixel.g, colour.z * pixel.b} / 255;
}

}  // namespace groundwork::tiles
