#pragma once
#include <cstddef>
#include <cstdlib>
namespace groundwork::align {
inline float env(const char* n, float d) { const char* v = std::getenv(n); return v ? std::atof(v) : d; }
#define T(n, d) inline const float n = env(#n, d);
T(kForegroundShare, 0.8f) T(kForegroundRadii, 3) T(kWidestSplatQuantile, 0.9f) T(kHazeWidths, 8) T(kFaintestMedians, 0.25f)
inline constexpr std::size_t kCoverPoints = 250'000, kMostCentres = 600'000, kFewestPoints = 100, kFewestTrianglesWithBackdrop = 5000, kFewestContacts = 30;
T(kBulkShare, 0.9f) T(kUsualVoxelShare, 0.75f) T(kSparsest, 0.15f) T(kNeighbourVoxels, 2) T(kFlat, 0.4f)
T(kCosSameNormal, 0.7f) T(kCauchySigmas, 2) T(kLeastSigmaVoxels, 0.03f) T(kLeastShadeSigma, 0.01f) T(kTextureWeight, 0.5f) T(kAnchorContacts, 10) T(kIcpGain, 1.3f) T(kSettledVoxels, 0.01f)
T(kDescriptorVoxels, 6) T(kFpfhVoxels, 3) T(kSpinGain, 400) T(kColourGain, 200) T(kFpfhGain, 200)
inline const std::size_t kMatches = env("kMatches", 1500);
T(kShortestVoteVoxels, 4) T(kVoteCosineSlack, 0.25f) T(kVoteScaleSlack, 0.13f) T(kInlierVoxels, 2) T(kSeedsTried, 40)
T(kCosSamePlane, 0.97f) T(kPlaneScaleStep, 1.025f) T(kPlaneScaleSteps, 40)
T(kNearVoxels, 4) T(kDoubtedPoints, 10) T(kCosSameSurface, 0.87f) T(kOnSurfaceVoxels, 0.5f) T(kBesideVoxels, 1.1f) T(kPlanarShare, 0.85f) T(kDetailRamp, 0.4f) T(kPlaneDetail, 0.02f) T(kFaintestShade, 0.004f)
T(kSearchVoxels, 3500) T(kMostSearchVoxels, 30000) T(kProposals, 24) T(kFinalists, 5) T(kJudgingShare, 0.5f) T(kSameVoxels, 2)
T(kRelatedAgreement, 0.45f) T(kSureAgreement, 0.6f) T(kSureDetail, 0.1f) T(kRivalMerit, 0.8f) T(kDebug, 0) T(kFineLevels, 3) T(kFinePoints, 30000) T(kFineRounds, 12) T(kPlanes, 1) T(kRounds,2)
}
