#include "groundwork/collide/survey.h"

#include "navigation/place.h"

namespace groundwork {

Orientation orient_scene(const Splats& splats, const SurveySettings& settings) {
  return collide::analyse_scene(splats, settings).orientation;
}

Survey survey_scene(const Splats& splats, const SurveySettings& settings) {
  const collide::SceneAnalysis analysis = collide::analyse_scene(splats, settings);
  Survey survey{analysis.orientation, {}, {}};
  if (!analysis.may_be_place) return survey;
  collide::Workspace space = collide::make_workspace(splats, settings, analysis);
  survey.dome_splats = std::move(space.dome_splats);
  const auto place = collide::survey_place(space, settings);
  if (!place) return survey;
  const Transform to_stored = space.from_stored.inverse();
  for (std::size_t i = 0; i < place->spans.size(); ++i) {
    if (place->floors.footing[i] != collide::Footing::kClose) continue;
    survey.standing_places.push_back(to_stored.point(place->spans.position(i)));
  }
  return survey;
}

}  // namespace groundwork
