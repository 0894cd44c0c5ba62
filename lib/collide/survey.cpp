#include "groundwork/collide/survey.h"

#include "space/place.h"

namespace groundwork {

Orientation orient_scene(const Splats& splats, const SurveySettings& settings) {
  return collide::appraise(splats, settings).orientation;
}

Survey survey_scene(const Splats& splats, const SurveySettings& settings) {
  const collide::Appraisal appraisal = collide::appraise(splats, settings);
  Survey survey{appraisal.orientation, {}, {}};
  if (!appraisal.may_be_place) return survey;
  collide::Workspace space = collide::make_workspace(splats, settings, appraisal);
  survey.dome_splats = std::move(space.dome_splats);
  const auto place = collide::survey_place(space, settings);
  if (!place) return survey;
  const Transform to_stored = space.from_stored.inverse();
  for (std::size_t i = 0; i < place->footholds.size(); ++i) {
    if (place->floors.footing[i] != collide::Footing::kClose) continue;
    survey.standing_places.push_back(to_stored.point(place->footholds.position(i)));
  }
  return survey;
}

}  // namespace groundwork
