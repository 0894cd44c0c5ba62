// Picks the poses in which a skin is judged.
#include <map>

#include "data.h"
#include "groundwork/core/error.h"

namespace groundwork::model_io {
namespace {

constexpr std::size_t kPoses = 3, kMostCandidates = 96, kMostMoments = 24;

// By node and path.
using Overrides = std::map<std::pair<std::uint64_t, std::string>, std::array<float, 4>>;

// At moments spread over the animation, each channel's nearest key. Extremes lie on keys, so nothing is blended.
std::vector<Overrides> moments_of(GltfFile& gltf, const JsonValue& animation, std::size_t count) {
  float duration = 0;
  for (const JsonValue& sampler : animation.items_of("samplers")) {
    for (const float time : gltf.floats(sampler["input"], 1)) duration = std::max(duration, time);
  }
  std::vector<Overrides> moments(count);
  for (const JsonValue& channel : animation.items_of("channels")) {
    const JsonValue target = channel["target"], sampler = animation["samplers"].at(channel["sampler"].whole());
    const std::string path = target["path"].string();
    if (!target.has("node") || (path != "rotation" && path != "translation" && path != "scale")) continue;
    const std::size_t width = path == "rotation" ? 4 : 3;
    const std::vector<float> times = gltf.floats(sampler["input"], 1),
                             values = gltf.floats(sampler["output"], static_cast<int>(width));
    // A cubic key is its tangent in, its value and its tangent out.
    const std::size_t parts = times.empty() ? 0 : values.size() / width / times.size();
    for (std::size_t i = 0; i < count && parts > 0; ++i) {
      const float time = duration * static_cast<float>(i) / static_cast<float>(count - 1);
      const std::size_t key =
          std::ranges::min_element(times, {}, [&](float at) { return std::abs(at - time); }) - times.begin();
      std::copy_n(&values[(key * parts + parts / 2) * width], width,
                  moments[i][{target["node"].whole(), path}].begin());
    }
  }
  return moments;
}

class Rig {
 public:
  explicit Rig(const GltfFile& gltf)
      : placed_(gltf.placed_nodes()),
        nodes_(gltf.json().items_of("nodes")),
        parents_(nodes_.size(), nodes_.size()),
        stored_(nodes_.size() + 1) {
    for (const GltfNode& node : placed_) {
      stored_[node.index] = node.to_world;
      for (const JsonValue& child : nodes_[node.index].items_of("children")) parents_[child.whole()] = node.index;
    }
  }

  // By node: from where it is stored in the world to where it is now.
  std::vector<Transform> moves(const Overrides& overrides) const {
    std::vector<Transform> moves(stored_.size());
    for (const GltfNode& place : placed_) {
      const std::size_t i = place.index, parent = parents_[i];
      moves[i] = moves[parent];
      const auto first = overrides.lower_bound({i, ""});
      if (first == overrides.end() || first->first.first != i || stored_[i].determinant() == 0) continue;
      const auto part = [&](const char* path, std::array<float, 4> value) {
        if (const auto found = overrides.find({i, path}); found != overrides.end()) return found->second;
        if (const auto own = nodes_[i].find(path))
          std::ranges::copy(own->numbers(path[0] == 'r' ? 4 : 3), value.begin());
        return value;
      };
      const auto t = part("translation", {}), r = part("rotation", {0, 0, 0, 1}), s = part("scale", {1, 1, 1});
      moves[i] = moves[parent] * stored_[parent] *
                 make_transform({t[0], t[1], t[2]}, {r[3], r[0], r[1], r[2]}, {s[0], s[1], s[2]}) *
                 stored_[i].inverse();
    }
    return moves;
  }

  // How far each joint has turned and slid against its parent, which is what bends a skin.
  std::vector<Vec3> bends(const std::vector<Transform>& moves, const std::vector<bool>& is_joint) const {
    std::vector<Vec3> bends;
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      if (!is_joint[i] || !is_joint[parents_[i]]) continue;
      const Transform bend = moves[parents_[i]].inverse() * moves[i];
      const Vec3 at = stored_[i].point({}), slide = bend.point(at) - at;
      const float bone = length(at - stored_[parents_[i]].point({}));
      bends.insert(bends.end(),
                   {bend.vector({1, 0, 0}), bend.vector({0, 1, 0}), slide / (bone + length(slide) + 1e-20f)});
    }
    return bends;
  }

 private:
  std::vector<GltfNode> placed_;
  std::vector<JsonValue> nodes_;
  std::vector<std::size_t> parents_;  // one past the last node stands for the world
  std::vector<Transform> stored_;
};

struct Candidate {
  std::vector<Transform> moves;
  std::vector<Vec3> bends;
  float novelty = kInfinity;
};

void choose_poses(GltfFile& gltf, Model::Data& data) {
  std::vector<bool> is_joint(data.is_helper.size() + 1);
  for (const std::vector<std::size_t>& joints : data.joint_nodes) {
    for (const std::size_t node : joints) is_joint[node] = true;
  }
  const std::vector<JsonValue> animations = gltf.json().items_of("animations");
  if (animations.empty() || std::ranges::count(is_joint, true) == 0) return;
  const Rig rig(gltf);
  std::vector<Candidate> candidates;
  for (const JsonValue& animation : animations) {
    for (const Overrides& moment :
         moments_of(gltf, animation, std::clamp<std::size_t>(kMostCandidates / animations.size(), 3, kMostMoments))) {
      std::vector<Transform> moves = rig.moves(moment);
      candidates.push_back({moves, rig.bends(moves, is_joint)});
    }
  }
  for (std::vector<Vec3> last = rig.bends(rig.moves({}), is_joint); data.animated_instances.size() < kPoses;) {
    for (Candidate& candidate : candidates) {
      float apart = 0;
      for (std::size_t i = 0; i < last.size(); ++i) apart += length(candidate.bends[i] - last[i]);
      candidate.novelty = std::isfinite(apart) ? std::min(candidate.novelty, apart) : 0;
    }
    const Candidate& best = *std::ranges::max_element(candidates, {}, &Candidate::novelty);
    if (best.novelty < 1e-3f) return;
    last = best.bends;
    std::vector<Instance>& instances = data.animated_instances.emplace_back(data.instances);
    for (std::size_t i = 0; i < instances.size(); ++i) {
      for (std::size_t j = 0; j < instances[i].joints.size(); ++j)
        instances[i].joints[j] = best.moves[data.joint_nodes[i][j]] * instances[i].joints[j];
    }
  }
}

}  // namespace

void sample_animations(GltfFile& gltf, Model::Data& data) {
  try {
    choose_poses(gltf, data);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::kBadInput) throw;
    data.warnings.push_back(std::string("only the stored pose is judged, since an animation is damaged: ") +
                            error.what() + "; export the model again");
  }
}

}  // namespace groundwork::model_io
