// Every number that was chosen by judgement or by trial, and that shapes the mesh or the schedule. Lengths are in
// metres unless the name gives another unit: cells of the survey, voxels, or splat scales (the scene's median).
#pragma once

#include <cstddef>
#include <cstdint>

namespace groundwork::collide {

// ---- Sampling

inline constexpr std::uint64_t kSampleSplats = 400'000;  // drawn while a scene is read; enough for any quantile
inline constexpr std::size_t kAnalysedSplats = 40'000;   // of those, the ones whose shapes are looked at
inline constexpr std::uint32_t kSparsestStride = 4;      // counts by place take one splat in this many, or more

// ---- Districts

inline constexpr float kSpotRadiusM = 20;                // about a building
inline constexpr std::size_t kSpots = 5;                 // that vote on up, or are tried for a floor
inline constexpr float kNarrowestDistrictRadii = 2.5f;   // a quarter of its splats lie further than this from a spot
inline constexpr float kCoarsestDistrictRadii = 0.005f;  // its splat scale: 10 cm, if the unit is right
inline constexpr float kCosAlike = 0.978f;               // 12 degrees: two directions are the same one

// ---- Which splats count

inline constexpr float kFarthestSplatM = 1e7f;  // from the origin; single precision is down to metres there
inline constexpr float kMostOpacity = 4;        // merged LOD splats go over 1
// Detail, which shows where the scanner went, is no wider than the larger of these. Sky and haze are wider than both.
inline constexpr float kDetailM = 0.15f, kDetailSplatScales = 4;
inline constexpr float kHugeM = 1.5f, kHugeSplatScales = 10;
inline constexpr float kLongestPerWidest = 4;     // a needle may be this much longer than a splat may be wide
inline constexpr float kCoarsestSplatScaleM = 3;  // of a place; coarser ones are in a wrong unit
// Detail is counted in cubes of the larger of these sides.
inline constexpr float kDetailCubeM = 2, kDetailCubeSplatScales = 20;
// A cube is crowded, and a cluster of such cubes matters, by comparison with the rest or if it is ample in itself.
inline constexpr float kCrowdedShareOfMedian = 1 / 16.f, kCrowdedShareOfAll = 1 / 2000.f, kAmpleSplatsInCube = 750;
inline constexpr float kSmallestClusterShare = 1 / 50.f, kAmpleSplatsInCluster = 5000;
inline constexpr float kBackgroundM = 15;  // kept around the detail of a place

// ---- The survey

inline constexpr float kCellM = 0.1f;                      // a third of a step, and under half of the agent's radius
inline constexpr float kMostVoxelsPerSplatScale = 3;       // finer cells or voxels show no more, and cost by the splat
inline constexpr float kPaddingCells = 8;                  // around a place, for the blur of the coarsest voxels
inline constexpr float kObjectPaddingShare = 1 / 15.f;     // the same for an object, of its length
inline constexpr float kSolidDepth = 0.3f;                 // optical depth a cell: blocks sight, and carries a foot
inline constexpr float kDenseDepth = 1.2f;                 // the core of an opaque thing, without its blur
inline constexpr float kSmallestFloorM2 = 1.5f;            // with less, the scene is an object
inline constexpr std::uint32_t kAmpleFloorCells = 20'000;  // a floor this large counts, however large the largest is
inline constexpr float kDiscScaleCells = 0.7f;             // the discs of a patch overlap into an even sheet
inline constexpr float kPatchDepth = 1.5f;                 // a sealed hole is as opaque as a scanned floor
inline constexpr float kDistanceGridCells = 8;             // a side of the cells that distances are measured in

// ---- Resolution

// The default voxel follows the splats between these, but only as far as the surface has more voxels than is ample.
inline constexpr float kFinestVoxelM = 0.05f, kCoarsestVoxelM = 0.08f;
inline constexpr float kVoxelSplatScales = 2;
inline constexpr double kAmpleVoxels = 6e5;
inline constexpr float kSurfacePerTop = 3;     // walls, ceilings and leaves come to this many times what faces up
inline constexpr float kToleranceM = 0.0125f;  // about the noise of the fit; it grows with voxels past the coarsest
inline constexpr float kFarVoxelCells = 3;     // the far tier needs only to stop a ray in about the right place
// An object's voxel follows its splats, between these counts along its length.
inline constexpr float kObjectVoxelSplatScales = 1.5f, kFewestObjectVoxels = 50, kMostObjectVoxels = 250;
inline constexpr float kObjectToleranceVoxels = 0.2f;

// ---- The field

inline constexpr float kSurfaceLevel = 0.13f;  // optical depth a voxel; higher levels open holes in floors
// A faint sheet, a little over that level and just under the floors, closes holes that are smaller than a cell.
inline constexpr float kUnderlayDepth = 0.35f, kUnderlayBelowM = 0.02f;

// ---- What is kept

inline constexpr float kNearM = 3.5f;  // from the agent on a detailed floor: two agent heights get full resolution
// A far part that is smaller, or comes no closer to anyone, is background.
inline constexpr float kSmallestFarPartM2 = 8, kFarthestPartM = 6;
// Each tier goes on by this many edges, so that they overlap, and keeps its gaps up to about a square metre or two.
inline constexpr int kNearOverlapEdges = 3, kFarOverlapEdges = 1;
inline constexpr std::size_t kLargestNearGapVertices = 400, kLargestFarGapVertices = 30;

// ---- Flattening and simplifying

inline constexpr float kFlatBandTolerances = 1.8f;  // how far from its plane a flat region may stray
inline constexpr float kTouchM = 1.2f;              // from the agent; the tolerance holds this far, and then grows
inline constexpr float kNearSlackPerM = 1.1f;       // in tolerances
inline constexpr float kLeastFarSlack = 3, kFarSlackPerM = 2, kMostFarSlack = 23;

// ---- The schedule. Squares are 16 cells a side.

// Past the 4.5 m that full resolution carries along a floor, and the 3.5 m that it reaches from there.
inline constexpr int kSectorHaloSquares = 8;
inline constexpr int kWidestSectorSquares = 160;  // 256 m: keeps coordinates exact, and the void between places out
// A tile's field goes on by the smaller of these. Its surface is fitted about as far out as the fit's smoothing
// carries.
inline constexpr int kTileHaloSquares = 1;
inline constexpr float kTileHaloVoxels = 14, kFitHaloVoxels = 5;
// Within reach, the far tier's field only tells which parts hang together, so one small splat in this many will do.
inline constexpr std::uint32_t kFarTierStride = 8;
inline constexpr double kTileBytes = 400e6;  // a second or two of work
inline constexpr double kBlockSplats = 4e6;  // what an interruption may lose
inline constexpr float kSmallestTiledVoxelM = 0.01f;
inline constexpr double kMostSurveyCells = 2e9;       // of a scene that must be one sector: 2 GB
inline constexpr double kMostVoxels = 2e7;            // of a surface that can't be cut, and the most bricks: 6 GB
inline constexpr double kLongestSideVoxels = 30'000;  // keeps a fiftieth of a voxel within single precision

// ---- Memory, in bytes: peaks measured on real scans, and rounded up

inline constexpr double kProgramBytes = 60e6;
inline constexpr double kStoreShareOfBudget = 1 / 8.0;  // more splats than that go to a spool file
inline constexpr double kBytesPerSplat = 56;            // as read
inline constexpr double kBytesPerGaussian = 110;        // in a tile, with its bins
inline constexpr double kBytesPerSurfaceVoxel = 420;
inline constexpr double kSurveyBytesPerCell = 0.75, kKeptShareOfGrids = 0.7;
// The survey's field and spans, in a cube of one square's side.
inline constexpr double kSurveyBytesPerCube = 35e3, kSurveyBytesPerLoneSplat = 4e3;

}  // namespace groundwork::collide
