// The numbers that were chosen by judgement or by trial, and that shape the mesh or the schedule.
//
// A name ends in its unit: M for metres, Cells of the survey, Voxels, SplatScales for the scene's median splat scale,
// Heights of the agent, and Depth for optical depth. Those marked [scans] were fitted to a few real
// scans, and are the first to doubt when another scan goes wrong. The others follow from the reason that is given.
// tests/quality shows what a change does.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "groundwork/geometry/vectors.h"

namespace groundwork::collide {

// ---- Shares and angles that several rules use

inline constexpr float kPartly = 0.25f, kMostly = 0.5f, kNearlyAll = 0.7f;
inline constexpr float kCosParallel = 0.9962f;  // 5 degrees: the same direction, but for noise
inline constexpr float kCosAlike = 0.978f;      // 12 degrees: the same direction, but for a tilt
inline constexpr float kCosFacing = 0.966f;     // 15 degrees: a noisy splat that faces that way
inline constexpr float kCosLevel = 0.906f;      // 25 degrees from up: floor, ceiling or table
inline constexpr float kCosSameAxis = 0.8f;     // 37 degrees: no other wall
inline constexpr float kCosGround = 0.707f;     // 45 degrees from up: a hillside
inline constexpr float kCosUpright = 0.3f;      // 73 degrees from up: a wall

// ---- Sampling

inline constexpr std::uint64_t kSampleSplats = 400'000;  // drawn while a scene is read; enough for any quantile
inline constexpr std::size_t kAnalysedSplats = 40'000;   // of those, the ones whose shapes are looked at
inline constexpr std::uint32_t kSparsestStride = 4;      // counts by place take one splat in this many, or more

// ---- Surfels. Nothing here depends on the unit. [scans]

// The foreground reaches this many times as far as that share of the splats does.
inline constexpr float kForegroundRadii = 3, kForegroundShare = 0.7f;
inline constexpr float kLargestSurfelMedians = 8, kFaintestSurfelMedians = 0.3f;  // beyond these lie sky and haze
inline constexpr float kHeaviestSurfelQuantile = 0.8f;  // the largest splats are mostly far away or half hidden
inline constexpr std::size_t kSurfelNeighbours = 24, kMostSurfelNeighbours = 400;  // give a round splat its normal
inline constexpr float kRoundSplat = 0.75f, kRoundGroup = 0.5f;  // thickness over width that tells no normal

// ---- Up. Shares are of the surfels' weight. [scans]

inline constexpr std::size_t kCandidateAxes = 4;  // the three of a room, and one for a slope
// A scene is summed up in columns about a fifth of its width, or of a fifth of its length if it is narrower.
inline constexpr float kColumnDeviations = 0.7f, kMostElongation = 5;
inline constexpr int kColumnLayers = 32, kFloorSquaresPerColumn = 5;
inline constexpr float kStrayShare = 0.01f, kTopQuantile = 0.9f;  // of heights: the outliers, and a tree's top
inline constexpr float kBeyondSheetPenalty = 0.5f;  // a floor has little below it, and a ceiling little above
inline constexpr float kOneLevelHeights = 0.035f;   // of the scene: 10 cm in a room
// Furniture counts as low or high, fading over this share of a room's height; not where shelves and skirting lie.
inline constexpr float kLownessRamp = 0.125f, kShelfShare = 0.05f;
inline constexpr float kSheetHalfThickness = 0.015f;  // of a plane of splats, in the scene's widths
inline constexpr std::size_t kPlaneTrials = 300;      // one in 64 picks three splats on a plane that has a quarter

// The odds of each way of storing a scan, against any one other direction, as counted over three dozen published scans.
// A scan that was never levelled keeps the frame of its first camera, whose up is -y.
struct Convention {
  Vec3 up;
  float level_odds, tilted_odds;
};
inline constexpr std::array<Convention, 3> kConventions{
    {{{0, -1, 0}, 55, 25}, {{0, 0, 1}, 20, 3}, {{0, 1, 0}, 8, 1.5f}}};
inline constexpr float kAnyAxisOdds = 3, kTiltFalloff = 5;  // the odds of a tilt halve at 30 degrees
// Log odds: of a hint, of a lead that leaves one chance in twenty, of one that is more than noise, and of a convention.
inline constexpr float kHintLogOdds = 8, kClearLogOdds = 3, kSlightLogOdds = 1.5f, kConventionalLogOdds = 2;
// The log odds that each cue is worth, from a logistic regression on real scans and on cut, thinned and moved copies of
// them, with each scan held out in turn. The last two made no difference there, and help with modelled rooms. [scans]
inline constexpr float kOneLevelWeight = 2.8f, kLevelShareWeight = 1.8f, kLownessWeight = 3.4f, kOriginWeight = 1.2f;
inline constexpr float kBrightnessWeight = 0.9f, kFullerBelowWeight = 0.7f, kLowFurnitureWeight = 0.5f,
                       kFlatterWeight = 0.5f;
inline constexpr float kNoiseShare = 0.01f, kAmpleFurnitureShare = 0.04f, kMostBrightness = 0.6f;
inline constexpr float kThinnestScene = 0.015f;       // in widths: bare ground is lopsided only by noise
inline constexpr float kFarthestOrigin = 1.3f;        // in half heights from the middle; further off it tells nothing
inline constexpr float kFurnitureCellsPerHeight = 8;  // 30 cm in a room
// A corridor is narrow and long, and its ceiling is brighter than its floor by more than its walls differ.
inline constexpr float kHighestCorridorWidths = 3, kShortestCorridorHeights = 4, kCorridorContrast = 0.1f,
                       kCorridorLogOdds = 4;

// ---- Place or object. Areas are in squares of the scene's height. [scans]

inline constexpr float kLeastFloorShare = 0.015f, kAmpleFloorShare = 0.06f;   // under a ceiling, and by itself
inline constexpr float kSmallestRoomArea = 0.2f, kSmallestGroundArea = 0.6f;  // a toilet; a yard between walls
inline constexpr float kLeastRoomTaper =
    0.82f;  // a room is as wide at the top as below, and a statue or a chair is not
// A bare box without a door may be a room or a crate, and only its size tells.
inline constexpr float kLeastFurnitureShare = 0.004f;
inline constexpr double kSmallestLowRoomM2 = 9;
// One thing on a patch of ground has ground all around it, and either towers over the patch or covers much of it.
inline constexpr float kNarrowestPatchRim = 0.03f, kWidestPatchArea = 5, kWidestCoveredPatchArea = 25;

// ---- Scale: how large things usually are, in metres

// A log-normal size. `doubt` is the chance that what was measured is something else.
struct UsualSize {
  double metres, log_spread, doubt;
};
inline constexpr UsualSize kCeilingHeight{2.7, 0.15, 0.25}, kDoorHeight{2.05, 0.07, 0.2}, kStepRise{0.17, 0.12, 0.25};
inline constexpr UsualSize kTableHeight{0.8, 0.18, 0.4}, kCameraHeight{1.5, 0.22, 0.2};
inline constexpr UsualSize kOriginHeight{1.5, 0.3,
                                         0.5};  // a trainer's origin is among its cameras, unless it was moved
inline constexpr UsualSize kOutdoorHeight{4.5, 0.75, 0.1}, kSplatScale{0.015, 1.5, 0.1};  // [scans]
inline constexpr double kDoubtfulLogSpread = 1;  // how far off a size is if it is something else
// Units spread over a factor of some hundreds, and a given one is seldom wrong.
inline constexpr double kOtherUnitsLogRange = 6, kGivenUnitOdds = 100;
// Under half of all scans are in metres. So a unit is called doubtful unless it fits rather better than most, or is
// within that factor of the best. One that fits hopelessly is not worked in.
inline constexpr double kDoubtfulUnitOdds = 1.3, kDoubtfulUnitFactor = 2, kHopelessUnitOdds = 0.01;
inline constexpr double kSmallestOpenPlaceM2 = 4;
inline constexpr double kUnlikelyUnitOdds = 0.4,
                        kUnlikelyUnitFactor = 1.2;  // doors that are a fifth too low stop a player
inline constexpr float kFarthestCameraWidths = 4;   // from a scene that is scanned from outside
inline constexpr double kExactLogSpread = 0.25;     // two sizes that vary less, and agree, make the unit sure
// In heights of the room or scene. Two storeys have a floor near half way up, and tables lie well below that.
inline constexpr float kHighestStoreyShare = 0.6f, kLowestTableShare = 0.2f, kHighestTableShare = 0.42f;
// A wall is looked at in strips that are a quarter of a door wide. No door is wider than it is high.
inline constexpr float kDoorStripHeights = 0.08f, kWidestDoorHeights = 1, kHighestLintelHeights = 0.88f;
inline constexpr std::size_t kFewestStripSurfels = 3;
// The surfels of a tread lie within 20 cm of each other and 5 cm of one level, in a room. Three steps happen by chance.
inline constexpr float kTreadLinkHeights = 0.08f, kTreadThicknessHeights = 0.018f, kLongestGoingRises = 3;
inline constexpr int kFewestSteps = 4;
inline constexpr std::size_t kFewestTreadSurfels = 4, kMostTreads = 200, kMostTreadSurfels = 5000;  // bound the time

// ---- Districts

inline constexpr float kSpotRadiusM = 20;                // about a building
inline constexpr std::size_t kSpots = 5;                 // that vote on up, or are tried for a floor
inline constexpr float kNarrowestDistrictRadii = 2.5f;   // a quarter of its splats lie further than this from a spot
inline constexpr float kCoarsestDistrictRadii = 0.005f;  // its splat scale: 10 cm, if the unit is right

// ---- Which splats count

inline constexpr float kCutOffSigmas = 3;                        // beyond it a splat adds nothing, as in renderers
inline constexpr float kLeastOpacity = 1e-4f, kMostOpacity = 4;  // merged LOD splats go over 1
inline constexpr float kFarthestSplatM = 1e7f;  // from the origin; single precision is down to metres there
// Detail, which shows where the scanner went, is no wider than the larger of the first two. Sky and haze are wider than
// the larger of the others, or are needles that many times as long. [scans]
inline constexpr float kDetailM = 0.15f, kDetailSplatScales = 4;
inline constexpr float kHugeM = 1.5f, kHugeSplatScales = 10, kLongestPerWidest = 4;
inline constexpr float kCoarsestSplatScaleM = 3;  // of a place; a coarser one is in a wrong unit
// Detail is counted in cubes of the larger of these sides. A cube is crowded, and a cluster of such cubes matters, by
// comparison with the rest, or if it is ample in itself. [scans]
inline constexpr float kDetailCubeM = 2, kDetailCubeSplatScales = 20;
inline constexpr float kCrowdedShareOfMedian = 1 / 16.f, kCrowdedShareOfAll = 1 / 2000.f, kAmpleSplatsInCube = 750;
inline constexpr float kSmallestClusterShare = 1 / 50.f, kAmpleSplatsInCluster = 5000;
inline constexpr float kBackgroundM = 15;  // kept around the detail of a place
// A sky dome holds that share of the coarse splats, covers that of its upper half, and encloses that of the detail.
inline constexpr double kDomeShareOfCoarse = 0.6, kDomeCoverShare = 0.75, kDomeShareOfDetail = 0.8;
inline constexpr float kDomeHalfThickness = 0.04f;                       // in radii: too thin to hold half of a box
inline constexpr std::size_t kFewestDomeSplats = 50, kDomeTrials = 200;  // one trial in eight picks four on it

// ---- The survey and its spans

inline constexpr float kCellM = 0.1f;  // a third of a step, and under half of the agent's radius
// Wide ground gets larger cells, up to half of a step, as far as it has more columns than is ample and its splats are
// too large to show the difference. [scans]
inline constexpr float kCoarsestCellM = 0.16f, kCellSplatScales = 2;
inline constexpr double kAmpleColumns = 1e6;
inline constexpr float kMostVoxelsPerSplatScale = 3;  // finer cells or voxels show no more, and cost by the splat
inline constexpr float kPaddingCells = 8, kObjectPaddingShare = 1 / 15.f;  // room for the blur of the coarsest voxels
inline constexpr float kSolidDepth = 0.3f;  // a cell that blocks sight and carries a foot [scans]
inline constexpr float kDenseDepth = 1.2f;  // the core of an opaque thing, without its blur [scans]
inline constexpr float kBlurCells = 0.9f;   // blur has thickened every wall by this much
// A sheet lies at the centre of mass of this many cells, or of as many as it takes to be that opaque.
inline constexpr int kSheetCells = 3;
inline constexpr float kOpaqueSheetDepth = 20;
inline constexpr int kSlopeCells = 3;              // a slope is taken over at least this far to each side
inline constexpr float kRoughnessSteps = 1 / 3.f;  // a rise this small is noise

// ---- Floors. A hundred cells are a square metre.

inline constexpr float kSmallestFloorM2 = 1.5f;            // with less in all, the scene is an object
inline constexpr int kSmallestFloorCells = 60;             // a landing
inline constexpr int kSmallestOtherGroundCells = 1000;     // a lawn that nobody went to
inline constexpr std::uint32_t kAmpleFloorCells = 20'000;  // a floor this large counts, however large the largest is
inline constexpr int kPlotSideCells = 16, kSmallestPlotCells = 40;  // splats are counted over plots of floor
// A plot was seen from close by if it is dense for this scan, or ample in itself. [scans]
inline constexpr float kDetailedShareOfMedian = 1 / 8.f, kAmpleSplatsPerCell = 0.4f;
inline constexpr float kSameLevelCells = 2;           // a splat, or a floor behind a door, may lie this far off a floor
inline constexpr float kScannedAllOverShare = 0.85f;  // rough ground with this much detail is no chance hilltop
inline constexpr int kCloseCells = 45;   // how far past the detail a floor still gets full resolution [scans]
inline constexpr int kFringeCells = 12;  // floor that goes on under a bed or a table
// Built floors bend less than this. Of ground, one cell in that many does; of a bush's top, fewer. [scans]
inline constexpr float kSmoothBendCells = 0.3f;
inline constexpr int kRoughestGround = 3;
inline constexpr int kThickestDoorCells = 14, kNarrowestDoorCells = 4;  // between the standing places on its two sides
inline constexpr int kRailingOutCells = 3, kRailingLowCells = 7, kRailingHighCells = 10;  // where a handrail would be
inline constexpr float kOpenSkyCells = 40;   // more headroom than a storey has
inline constexpr float kLowestCeilingM = 2;  // over the floor of an interior: that of the corridor outside it
inline constexpr float kLowestCarriedM = 1, kHighestCarriedM = 2.5f;  // a camera; a lower one may be over a table
// A start finds a floor within a stride, and its height above that floor hardly counts.
inline constexpr float kFarthestStartCells = 15, kStartHeightWeight = 0.1f;
// A spawn has a stride of level floor all around. A few are proposed, since the mesh may differ from the survey.
inline constexpr std::uint8_t kOpenFloorCells = 8;
inline constexpr std::uint32_t kLargestTableCells = 400;
inline constexpr std::size_t kSpawnCandidates = 8;

// ---- Holes in floors [scans]

inline constexpr int kWidestHoleCells = 40;    // a room's reflection
inline constexpr int kWidestRimCells = 6;      // from the last standing place to the edge: an agent's width
inline constexpr int kLinesThatMustAgree = 3;  // of four across a hole; a bay has fewer
inline constexpr float kHoleLevelCells = 1.5f, kHoleSlope = 0.05f;  // how far its sides may differ in height
inline constexpr int kLowestWallCells = 4;                          // over a step
inline constexpr float kWallTrust = 0.2f;    // a line that ends at a wall tells less of the height than two floors do
inline constexpr float kSheenDepth = 0.04f;  // what a glossy floor leaves over its reflection
inline constexpr float kPatchDepth = 1.5f, kDiscScaleCells = 0.7f;  // discs overlap into a sheet as opaque as a floor

// ---- Visibility

inline constexpr int kPlainSightLines = 2;        // one line may have slipped through a crack
inline constexpr int kBetweenLinesCells = 2;      // the lines miss what shows only in between them
inline constexpr int kShadowCells = 30;           // ground that is seen goes on this far into shadow
inline constexpr float kDistanceGridCells = 8;    // a side of the cells that distances are measured in
inline constexpr float kCellBorderCells = 0.15f;  // a voxel this near a border belongs to both cells

// ---- The barrier

inline constexpr int kCellsPerStart = 11;  // the flood starts from one standing place in so many: several on a landing
inline constexpr float kRasterLayerM = 0.01f;  // under the noise of a tread
inline constexpr int kSameTopLayers = 2;       // so a tread with a burr on it still counts as level
// With cells this fine, three by three of them fit in the capsule wherever it stands in the middle one.
inline constexpr float kFloodCellsPerRadius = 3, kFinestFloodCellM = 0.05f;
// Controllers roll up an edge on the capsule's round end, and find holds on a rough bank, and so climb more than their
// step height and their slope. Jolt's has gained 0.6 m in one stride. [scans]
inline constexpr float kFloodLiftRadii = 1.5f, kFloodSlopeMargin = 1.2f;
inline constexpr float kGlideSlope = 0.7f;  // with the lift, this stays above the fall of someone who runs off a ledge
inline constexpr float kFarthestFloodM = 100;      // from the standing places; a proxy could be of any size
inline constexpr float kFenceHeights = 1.25f;      // too high to jump
inline constexpr float kLargestFlooredHoleM2 = 3;  // a larger one is no gap in a floor that a game might spawn on
// A straight fence may stray this far: hardly onto the floor, and never so far out that the agent could fall through.
inline constexpr float kFenceToleranceCells = 1.8f;

// ---- Stairs. They are built for people, so these don't follow the agent.

inline constexpr float kStairCellM = 0.05f;  // a tread is several cells deep
inline constexpr float kStairReachM = 2;     // from a standing place; under half of a raster's tile
inline constexpr float kLowestRiserM = 0.08f, kHighestRiserM = 0.35f;  // between a rug and a seat
inline constexpr float kMostUnevenRisers = 2.5f;  // the first of a flight in a garden may be far higher than the rest
inline constexpr float kDeepestTreadM = 0.6f, kNarrowestStairM = 0.5f;
inline constexpr int kWidestRiserCells = 5;  // voxels round a nosing off, and fill the corner under it
inline constexpr float kCosTread = 0.94f, kCosSteepestTread = 0.8f;  // 20 degrees; 37 with the rounded edge
inline constexpr float kCosSharpestWinder = 0.75f;                   // three of them turn a corner, with room to spare
inline constexpr float kStairNoiseM = 0.04f, kSteepestNosing = 0.1f;
inline constexpr float kNosingBandM = 0.07f, kNosingGapM = 0.16f;  // how far its points stray, and lie apart
inline constexpr float kRampLipM = 0.2f;      // past the landing's rim, which may stand a centimetre proud
inline constexpr float kRampHoverM = 0.001f;  // its ends lie just clear of the floors, to cross neither

// ---- Resolution [scans]

// The default voxel follows the splats between these, but only as far as the surface has more voxels than is ample.
inline constexpr float kFinestVoxelM = 0.05f, kCoarsestVoxelM = 0.16f, kVoxelSplatScales = 2;
inline constexpr double kAmpleVoxels = 6e5;
// With less standing room than this, voxels go down to half of the finest. Finer still, a floor would be a sieve.
inline constexpr float kCrampedFloorM2 = 4;
inline constexpr float kSurfacePerTop = 3;     // walls, ceilings and leaves come to this many times what faces up
inline constexpr float kToleranceM = 0.0125f;  // about the noise of the fit; it grows with voxels past the coarsest
// The finest grade goes this far from the agent on a detailed floor. Each further one goes twice as far as the one
// before it, and the last is coarse enough only to stop a ray in about the right place.
inline constexpr float kFinestGradeM = 1.3f, kNextGradeM = 1.5f, kFarVoxelCells = 2.75f;
inline constexpr int kFirstFarGrade = 2;  // from here on, one line of sight is enough, and wider gaps are closed
inline constexpr float kOutOfReachM = 2;  // from the agent on any floor
// A surface with many voxels keeps the finest only where there are splats to show the difference.
inline constexpr double kManyVoxels = 1e6;
inline constexpr float kFewestSplatsPerVoxel = 0.07f;
// An object's voxel follows its splats, between these counts along its length. Its outside is found in larger cells.
inline constexpr float kObjectVoxelSplatScales = 1.5f, kFewestObjectVoxels = 50, kMostObjectVoxels = 250;
inline constexpr float kObjectToleranceVoxels = 0.2f, kObjectCellVoxels = 2;

// ---- The field

inline constexpr float kBlurVoxels = 0.5f;  // most splats are far thinner than a voxel; point samples would miss them
// Wide splats keep some thickness, which merges the layered leaves of a bush into one body. [scans]
inline constexpr float kThicknessPerWidth = 0.4f, kMostThicknessVoxels = 0.85f;
inline constexpr float kSurfaceLevel = 0.13f;  // optical depth a voxel; higher levels open holes in floors [scans]
inline constexpr float kFaintestLeafLevels = 1 / 16.f;  // a fainter leaf could not move the surface
// A faint sheet, a little over that level and just under the floors, closes holes that are smaller than a cell.
inline constexpr float kUnderlayDepth = 0.35f, kUnderlayBelowM = 0.02f;
inline constexpr int kRaggedEndCells = 8, kEmptyBeyondCells = 20;  // a scan ends where nothing lies between these

// ---- What is kept [scans]

inline constexpr float kNearM = 3.5f;  // from the agent on a detailed floor: two agent heights
inline constexpr float kSmallestFarPartM2 = 8, kFarthestPartM = 6;  // smaller or further far parts are background
// The surface goes on a little where sight ends, and keeps its gaps up to a square metre or two.
inline constexpr float kPastSightM = 0.08f;
inline constexpr int kMostPastSightRings = 3;
inline constexpr std::size_t kLargestGapVertices = 400;
// What has shrunk to less than any of these is a speck.
inline constexpr float kSmallestPartM2 = 0.021f, kSmallestPartEdges2 = 16, kSmallestPartTolerances2 = 10;
// Plugging tunnels leaves pockets inside solids. The normals of a closed part cancel, but for a crack.
inline constexpr float kLargestPocketM3 = 0.5f, kMostOpenPocketShare = 0.05f;
// A floater is a speck, or a small island of few splats. A lamp whose cord was not scanned has more.
inline constexpr float kLargestSpeckM2 = 0.08f, kLargestFloaterM = 1.5f;
inline constexpr int kMostFloaterSplats = 60;
inline constexpr double kObjectFloaterShare = 1 / 300.0;  // of the largest part's area
inline constexpr double kSparedPartShare = 0.01;          // a triangle budget drops no larger part

// ---- Fitting to what a viewer sees [scans]

// A viewer sees a surface where half of the light is gone. A slanted view crosses more of it, and gets there earlier
// than a probe along the normal does.
inline constexpr float kClearAtSurface = 0.57f;
inline constexpr float kHalfDarkDepth = 0.69f;  // ln 2
inline constexpr int kDeepestBodyVoxels = 8;    // matter is followed this far behind a vertex
// A probe starts outside the surface, and ends past the matter, or past where the field is half dark.
inline constexpr float kStandOffVoxels = 0.5f, kProbePastBodyVoxels = 0.25f, kProbePastDarkVoxels = 3;
// Blur darkens the field early: the surface usually lies this far behind, and at most that.
inline constexpr float kUsualPastDarkVoxels = 0.3f, kMostPastDarkVoxels = 1.15f;
inline constexpr float kTrustedOpacity = 0.4f, kLeastTrust = 0.05f;  // a probe that meets less counts for less
inline constexpr float kHalfThinnestVoxels = 0.38f;  // a sheet's sides keep this far from its middle, or they'd cross
// A Gaussian shows its middle from every side, so sinking all the way would shrink blobs, leaves and edges to nothing.
// A convex place sinks by at most this share of its radius: less, the wider the splats are in voxels.
inline constexpr float kSinkRadii = 0.49f, kSinkRadiiPerSplatScale = 0.62f;
inline constexpr float kLeastSinkRadii = 0.08f, kMostSinkRadii = 0.27f;
// A rim is steeper than the first, and lies under a place that is not, and that faces up by the second more.
inline constexpr float kCosRim = 0.5f, kRimTurn = 0.2f;
inline constexpr int kRimProbes = 6;
inline constexpr float kRimStepVoxels = 0.25f, kRimProbeVoxels = 3;
inline constexpr float kRimMarginM = 0.014f, kMostRimShiftM = 0.04f;  // splats overhang a ledge by a centimetre or two
inline constexpr float kSpreadPerDissent = 2.5f;  // a depth that its neighbours outvote counts as haze
inline constexpr int kSpreadRounds = 4;           // haze is judged over a wider patch
inline constexpr float kVoteLeewayVoxels = 0.1f;  // how far votes may take a vertex past its own limit
// Shares of the way to the middle of a vertex's neighbours. Filling hollows is safer than wearing down ridges.
struct Relaxation {
  float along, outward, inward;
};
inline constexpr Relaxation kRelaxBeforeFit{0.5f, 0.35f, 0.3f}, kRelaxAfterFit{0.6f, 0.18f, 0.1f};

// ---- Slack: how many times the tolerance simplifying may stray [scans]

inline constexpr float kTouchM = 1.7f;  // from the agent: the tolerance holds this far, and then grows
inline constexpr float kNearSlackPerM = 2.5f, kLeastFarSlack = 4, kFarSlackPerM = 2, kMostFarSlack = 23;
inline constexpr float kMostFarGroundSlack = 5;    // whoever jumps down there must find it whole
inline constexpr float kSlackPerFineVoxel = 0.6f;  // of a coarser grade's voxel
// Where light is stopped over a greater depth than a crisp surface takes, the mesh need follow it less closely.
inline constexpr float kCrispSpreadTolerances = 4.6f, kSlackPerHaze = 2.5f;
inline constexpr float kMostHazeSlack = 8, kMostRimHazeSlack = 4, kMostGroundHazeSlack = 3;
inline constexpr float kRimSlack = 0.35f;  // a rim that gives way drops what stands on it

// ---- Simplifying. An edge is about a voxel long at first, and a cost of 1 is the tolerance. [scans]

// A cost is the sum of squared errors, so that a wide floor can't swallow a kerb. It equals their mean over this area.
inline constexpr float kPatchEdges2 = 36;
// Cheap edges go first, in cubes on all threads. A tile leaves enough of the noise for planes to be fitted to.
struct CostRange {
  float first, last;
};
inline constexpr std::array<CostRange, 2> kTilePasses{{{0.01f, 0.2f}, {0.03f, 0.25f}}};
inline constexpr std::array<CostRange, 5> kPolishPasses{
    {{0.11f, 0.7f}, {0.23f, 1.4f}, {0.28f, 1.7f}, {0.28f, 1.7f}, {0.28f, 1.7f}}};
inline constexpr float kIndoorCostShare = 0.6f;  // the triangles that planes save there go to the furniture
inline constexpr float kEnvelopeTolerances = 3;  // about how far the middle of an edge may stray
inline constexpr float kCollapseCubeEdges = 48, kPolishCubeEdges = 288;
inline constexpr float kSweepCostRise = 2.5f, kBudgetCostRise = 1.5f;  // from sweep to sweep; and to meet a budget
inline constexpr float kCollapsePull = 0.004f;  // towards an edge's middle, where its planes don't decide
inline constexpr float kBorderWeight = 0.25f;   // holds a border in place
inline constexpr float kForwardErrors = 0.35f;  // a vertex comes forward by this much of its error
// No triangle becomes a needle, or turns by over 73 degrees unless that unfolds it. No fan gets larger than the last.
inline constexpr float kNeedleSine2 = 2e-4f, kCosTurnedOver = 0.3f, kCosUnfolded2 = 0.4f;
inline constexpr int kMostTrianglesAtVertex = 24;
inline constexpr std::size_t kLongestSlitEdges = 64;  // a longer open loop in a seam is where the surface ends
inline constexpr float kLongestTunnelTolerances = 25, kLongestTwigTolerances = 5;  // around a handle that is cut
// The caps of a cut handle move this share of the way to their neighbours, and keep that share of their quadrics.
inline constexpr float kCapRetreat = 0.2f, kCapWeight = 0.05f;
// Crossings are parted by ever dearer changes, and a plane gives way last.
inline constexpr CostRange kUntangleCosts{4, 256};
inline constexpr float kLeavePlaneCost = 30;
// A triangle that is removed is no wider than the first, or than the second if it is all there is of ground or wall.
inline constexpr float kWidestGapEdges = 1, kWidestCrackEdges = 0.25f;
inline constexpr float kFarthestCoverTolerances = 12;  // another triangle this near stands in for it
inline constexpr std::size_t kUntangleTurns = 3;
inline constexpr int kMostShrinkingRounds = 12;       // each takes a vertex out of a fold
inline constexpr int kMostPartingRounds = 4;          // between halvings; more gain next to nothing
inline constexpr float kNarrowestCrackRoundings = 2;  // or nothing is halved
inline constexpr float kRoundingShare = 1e-6f;        // of a mesh's size: a few steps of single precision

// ---- Foggy walls [scans]

inline constexpr float kFogHaze = 0.7f;  // tolerances more than a crisp surface takes to stop light
// A wall is larger than a rack of coats. Its front strays this far from a plane.
inline constexpr float kSmallestFogM2 = 5, kNarrowestFogM = 1.8f, kDeepestFogM = 0.5f;
// Beside others it may be as small as a side of a toilet, if it is as high as a door.
inline constexpr float kSmallestFoggySideM2 = 2, kNarrowestFoggySideM = 0.9f, kLowestFoggySideM = 2;
inline constexpr float kFogRimShare = 0.05f;     // of a front, that lies under its foot, and over its head
inline constexpr float kLoneFoggyShare = 0.75f;  // of a wall that meets no other; curtains and plants have less
inline constexpr float kFogSine = 0.15f;         // it leans by no more
inline constexpr float kCosFogFold = -0.5f;      // fog that faces further away is the wall's other side
inline constexpr float kFogCoreM = 0.04f;        // its plane is where most of its front lies within this
inline constexpr float kFogForwardM = 0.015f;    // and a wall stands this far before that
inline constexpr float kFarthestFogM = 0.8f;     // overhangs and tunnels belong to it this far out,
inline constexpr int kFarthestFogRings = 16;     // and this many edges on
// A thing stands out by more than this, unless it is a wide bank; or it lies behind by more than this.
inline constexpr float kHighestFogTolerances = 4.5f, kHighestFogBankTolerances = 16;
inline constexpr float kDeepestFogPitTolerances = 12, kDeepestCeilingPitTolerances = 30;
inline constexpr float kMostFogVotes = 5;        // of one vertex, for being a thing
inline constexpr float kSureFloorVotes = 1.5f;   // can't be overruled
inline constexpr float kAbuttingFogSay = 0.05f;  // the weight of the votes of a floor or a side wall
inline constexpr int kFogVoteRounds = 12, kUnfoldingRounds = 30, kFogCutRounds = 3;
inline constexpr float kLargestFoldM2 = 0.025f;      // to which a collapse may grow a triangle that faces into its wall
inline constexpr float kLargestFogTunnelM2 = 0.25f;  // of the loop around one that was pressed flat
inline constexpr float kLargestFogScrapM2 = 2;       // that was pressed into a wall, and then cut loose
inline constexpr float kLargestWispM2 = 0.25f;       // less than the seat of a chair whose legs were missed

// A bank gets a pad if it comes within a hand of the usual player's eye, and is as wide as a head and shoulders.
inline constexpr float kDeepestBareFogM = 0.2f, kSmallestFogBankM2 = 0.35f, kFogBankLinkM = 0.3f;
inline constexpr float kReliefCellM = 0.1f;
inline constexpr float kBulgeCostHollows = 2;  // fog that stands out of a pad is worse than a hollow that it covers
inline constexpr float kLongestPadStepM = 0.32f, kShortestPadStepM = 0.02f;  // by which its edges are moved
inline constexpr float kLowestPadM = 0.1f, kNarrowestPadM = 0.2f, kShortestBevelHeights = 0.5f, kLongestBevelM = 1.5f;
inline constexpr float kPadMarginM = 0.1f;  // from the ends of the wall, and from another pad
inline constexpr float kOnCreaseM = 0.002f;

// ---- Planes. Noise is the spread about a plane, and a band the most that a region may stray, in tolerances. [scans]

// A region is tried in ever narrower bands, until what it holds is planar. Noise crowds near the plane.
inline constexpr float kWidestBand = 4, kWidestSmallBand = 2.2f, kNarrowestBand = 1.4f, kBandNarrowing = 0.65f;
inline constexpr float kCosInWideBand = 0.5f, kCosInNarrowBand = 0.7f, kCurvedSpreadBands = 0.48f;
// With the usual voxels these are a wall, a table top and a tread.
inline constexpr float kWideRegionEdges2 = 800, kSmallestRegionEdges2 = 120, kSmallestTreadEdges2 = 40;
inline constexpr float kNarrowestRegionEdges = 3, kSmallestSeedEdges2 = 4;
inline constexpr float kUprightSine = 0.1f;  // what is this near to level or plumb was probably built flat
// The steeper a relief is, the more of it counts as noise.
struct Noise {
  float least, per_slope;
};
inline constexpr Noise kFloorNoise{0.4f, 3}, kIndoorWallNoise{0.28f, 1.6f}, kOutdoorWallNoise{0.33f, 0.6f};
inline constexpr float kSlantedNoise = 0.25f;
// Nobody touches a ceiling, and scanners pay it little heed.
inline constexpr Noise kCeilingNoise{0.4f, 4};
inline constexpr float kWidestCeilingBand = 8, kWidestCeilingBandM = 0.2f;
// A wall that is warped, and not bent, may spread by this much, if it is as large as half a door.
inline constexpr float kMostWarp = 1.4f, kSmallestWarpedEdges2 = 400;
inline constexpr float kRoughestPlaneM = 0.035f;  // of such a wall or a ceiling, however wide the tolerance is
inline constexpr float kFloorNoiseM = 0.005f, kWidestNoiseM = 0.3f;  // a wider rise is the lie of the land
inline constexpr float kCoarsestFloorM = 0.06f;    // a tolerance that would let real ground pass for a floor
inline constexpr float kOutdoorNoiseShare = 0.5f;  // of what a slope excuses: a lawn is no floor
inline constexpr int kMostRegionTries = 8;         // for one triangle, or rolling ground would be grown over and over
// A plane is made level or plumb if that moves it less. Up is never known well enough to do so for a wide one.
inline constexpr float kSquaringTolerances = 0.1f, kTreadSquaringTolerances = 0.9f;
inline constexpr float kHighestFrontM = 1.1f, kDeepestLipTolerances = 3.3f, kLipQuantile = 0.8f;  // of a counter
inline constexpr float kCrispFloorM = 0.015f, kDeepestHazeM = 0.04f;
// Planes meet in a crease if they differ by 15 degrees, and if it is near. Blur has rounded it, so it costs less.
inline constexpr float kLeastCreaseSine = 0.25f, kFarthestCreaseEdges = 1.5f, kCreaseCostShare = 0.25f;
inline constexpr float kWidestFilletEdges = 3.5f;  // from a hollow crease
// A vertex this near a plane joins it, if that brings in a triangle that lies this flat beside it.
inline constexpr float kFarthestJoinTolerances = 2, kCosJoin = 0.8f;
// An edge between planes is flipped if that leaves at most this share of the bending around it, and no sharper fold.
inline constexpr float kFlipBendShare = 0.9f, kCosSharpestFlip = -0.3f;
// An island in a plane is noise if it is small and low, and then keeps next to no weight.
inline constexpr float kLargestBumpEdges2 = 80, kHighestBumpBands = 2.5f, kDeepestPitBands = 4, kBumpWeight = 0.003f;

// ---- Doorways [scans]

// A threshold is lower than a step and narrower than a stride. Collapses may have stretched it this far up a jamb.
inline constexpr float kLowestThresholdM = 0.08f, kHighestThresholdM = 0.22f, kHalfWidestThresholdM = 0.45f;
inline constexpr float kHighestWebM = 0.6f, kWidestDoorM = 1.1f;
inline constexpr float kJambSpreadM = 0.1f;  // to each side of the wall, at that width

// ---- The schedule. A square is 16 cells a side.

inline constexpr int kSectorHaloSquares = 8;      // past kCloseCells along a floor, and kNearM from there
inline constexpr int kWidestSectorSquares = 160;  // 256 m: keeps coordinates exact, and the void between places out
// A tile's field goes on by the smaller of the first two. It is fitted about as far out as the fit's smoothing carries.
inline constexpr int kTileHaloSquares = 1;
inline constexpr float kTileHaloVoxels = 14, kFitHaloVoxels = 5;
inline constexpr double kTileBytes = 400e6;       // a second or two of work, of which the halo is a small part
inline constexpr double kSurveyPartBytes = 48e6;  // what the survey deposits at a time, and a thread uses again
inline constexpr double kBlockSplats = 4e6;       // what an interruption may lose
inline constexpr float kSmallestTiledVoxelM = 0.01f;
inline constexpr double kMostSurveyCells = 2e9;       // of a scene that must be one sector: under 2 GB
inline constexpr double kMostVoxels = 2e7;            // of a surface that can't be cut, and the most bricks: 6 GB
inline constexpr double kLongestSideVoxels = 30'000;  // keeps a fiftieth of a voxel within single precision

// ---- Memory, in bytes: peaks as measured, and rounded up [scans]

inline constexpr double kProgramBytes = 60e6;
inline constexpr double kStoreShareOfBudget = 1 / 8.0;                 // more splats than that go to a spool file
inline constexpr double kBytesPerSplat = 56, kBytesPerGaussian = 110;  // as read; and in a tile, with its bins
inline constexpr double kBytesPerSurfaceVoxel = 420;
inline constexpr double kSurveyBytesPerCell = 0.75, kKeptShareOfGrids = 0.7;         // its bit grids
inline constexpr double kSurveyBytesPerCube = 35e3, kSurveyBytesPerLoneSplat = 4e3;  // its field and spans

}  // namespace groundwork::collide
