// The numbers that were chosen by judgement or by trial. No length is in metres, since neither unit need be known.
// Those marked [scans] were fitted to real scans, and tests/bench/align shows what a change does.
#pragma once

#include <cstddef>

namespace groundwork::align {

// ---- Surfaces

inline constexpr float kForegroundRadii = 3.5f;  // of the ball that holds half the points; the search sees no further
inline constexpr float kBackgroundShare = 0.8f, kBackgroundRadii = 3;  // of the ball that holds that share; then sky
inline constexpr float kWidestSplatQuantile = 0.9f;                    // a wider splat counts for no more area
inline constexpr float kHazeWidths = 8;                                // of that width
inline constexpr float kFaintestMedians = 0.25f;                       // of opacity
inline constexpr std::size_t kCoverPoints = 250'000, kMostCentres = 600'000;  // these bound the time
inline constexpr std::size_t kFewestPoints = 100;
inline constexpr std::size_t kFewestTrianglesWithBackdrop = 5000;

// ---- Clouds

inline constexpr float kBulkShare = 0.9f;         // of the points; the rest may be strays
inline constexpr float kUsualVoxelShare = 0.75f;  // of the points lie in voxels as full as a usual one, or fuller
inline constexpr float kSparsest = 0.15f;         // of a usual voxel's points; fewer are haze
inline constexpr float kNeighbourVoxels = 2;      // for normals, and as the reach of ICP
inline constexpr float kFlat = 0.4f;              // below this, a normal is noise
inline constexpr float kCosSameNormal = 0.7f;     // 45 degrees

// ---- The search

inline constexpr std::size_t kSearchVoxels = 3500;        // that a surface fills [scans]
inline constexpr std::size_t kMostSearchVoxels = 30'000;  // for the larger of two
inline constexpr float kCloserZoom = 0.6f;                // of the voxels, for a second look
inline constexpr std::size_t kProposals = 24, kFinalists = 5;
inline constexpr float kJudgingShare = 0.5f;  // of a search voxel's width
inline constexpr float kSameVoxels = 2;       // two poses that differ by less are one
inline constexpr float kPushVoxels = 6;       // beyond the reach of ICP, to see whether a pose can slide

inline constexpr float kDescriptorVoxels = 6, kFpfhVoxels = 3;               // radii
inline constexpr float kSpinGain = 400, kColourGain = 200, kFpfhGain = 200;  // weights, which also fill a byte [scans]
inline constexpr std::size_t kMatches = 1500;
inline constexpr float kShortestVoteVoxels = 4;  // nearer matches tell no angle
inline constexpr float kVoteCosineSlack = 0.25f;
inline constexpr float kVoteScaleSlack = 0.13f;  // half a level of the pyramid
inline constexpr float kInlierVoxels = 2;
inline constexpr int kSeedsTried = 40;

inline constexpr float kCosSamePlane = 0.97f;  // 14 degrees
inline constexpr float kPlaneScaleStep = 1.025f;
inline constexpr int kPlaneScaleSteps = 40;  // each way

// ---- ICP

inline constexpr std::size_t kFewestContacts = 30;
inline constexpr float kCauchySigmas = 2;
inline constexpr float kLeastSigmaVoxels = 0.03f, kLeastShadeSigma = 0.01f;  // so that exact data has finite weights
inline constexpr float kChanceSpreadVoxels = 0.5f;                           // of the gaps between two heaps of points
inline constexpr float kFoggySpreadVoxels = 0.35f;                           // such a resolution drifts alone [scans]
inline constexpr float kTextureWeight = 0.25f;                               // [scans]
inline constexpr float kAnchorContacts = 10;  // that a given pair weighs as much as, if they were a voxel in doubt
inline constexpr float kIcpGain = 1.3f;       // nearest points understate the way that is left
inline constexpr float kSettledVoxels = 0.01f;
inline constexpr float kPolishLevelStep = 1.7f;
inline constexpr int kPolishLevels = 5;
inline constexpr float kFewestPerVoxel = 1.2f;  // smaller voxels would hold the same points

// ---- Judging a pose

inline constexpr float kNearVoxels = 4;          // what comes that near the other surface should lie on it
inline constexpr float kDoubtedPoints = 10;      // are added to every count, so that a few can't convince
inline constexpr float kCosSameSurface = 0.87f;  // 30 degrees
inline constexpr float kOnSurfaceVoxels = 0.5f, kBesideVoxels = 1.1f;  // across a surface, and along it
inline constexpr float kPlanarShare = 0.85f, kDetailRamp = 0.4f;  // of a point's surroundings that lie in its plane
inline constexpr float kPlaneDetail = 0.02f;                      // what a bare plane still counts for
inline constexpr float kFaintestShade = 0.004f;                   // one step of a byte

inline constexpr std::size_t kLockPoints = 150'000;
inline constexpr float kCoarseLockVoxels = 1.5f;
inline constexpr float kPatchVoxels = 9;  // wide [scans]
inline constexpr std::size_t kFewestPatchPoints = 30;
inline constexpr float kPatchContactShare = 0.6f;
inline constexpr float kBlendVoxels = 1.6f;  // wide enough to hide the lattice
inline constexpr float kHeaviestVoteQuantile = 0.85f;
inline constexpr float kShapeAlone = 0.8f;  // corners lock in any two rooms, and without colours nothing offsets that

// ---- Verdicts. Noisy scans pass by their lock, and bare or exact ones by their agreement. [scans]

inline constexpr float kRelatedLock = 0.18f, kSureLock = 0.32f;
inline constexpr float kRelatedAgreement = 0.7f, kSureAgreement = 0.8f, kLeastSharedDetail = 0.1f;
inline constexpr float kMostShortfall = 0.24f;          // of the agreement, below that of each scan with itself
inline constexpr float kLockPerShortfall = 1.5f;        // beyond that, which two scans need to be related
inline constexpr float kLeastRefinedAgreement = 0.15f;  // a pose that fitted by chance comes apart as it is refined
inline constexpr float kLeastTexture = 0.08f;
inline constexpr float kLockMerit = 2;                                    // against that of agreement
inline constexpr float kRivalMerit = 0.7f;                                // of the best pose's
inline constexpr float kOtherSizeShare = 0.01f, kOtherSizeMerit = 1.15f;  // by which a scale differs, and fits better
inline constexpr float kPairsSlackVoxels = 3;  // by which the surfaces may correct the given pairs

}  // namespace groundwork::align
