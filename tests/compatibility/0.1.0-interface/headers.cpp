// Every header of the release, and a use of each name in them, with the types that it had. This must compile and link.
// It is never run, and never changed. Two files beside it use the name that two of the headers share.
// NOLINTBEGIN
#include "groundwork/body_export/export.h"
#include "groundwork/check/check.h"
#include "groundwork/chunk_map/map.h"
#include "groundwork/chunks/chunk.h"
#include "groundwork/chunks/lci.h"
#include "groundwork/chunks/query.h"
#include "groundwork/chunks/simulate.h"
#include "groundwork/chunks/source.h"
#include "groundwork/chunks/split.h"
#include "groundwork/chunks/streamer.h"
#include "groundwork/collide/blocks.h"
#include "groundwork/collide/generate.h"
#include "groundwork/collide/survey.h"
#include "groundwork/containers/column.h"
#include "groundwork/containers/gltf.h"
#include "groundwork/containers/json.h"
#include "groundwork/containers/ply.h"
#include "groundwork/containers/words.h"
#include "groundwork/convex/hull_builder.h"
#include "groundwork/convex/shape.h"
#include "groundwork/core/agent.h"
#include "groundwork/core/collision_path.h"
#include "groundwork/core/components.h"
#include "groundwork/core/error.h"
#include "groundwork/core/files.h"
#include "groundwork/core/frame.h"
#include "groundwork/core/geometry.h"
#include "groundwork/core/groups.h"
#include "groundwork/core/hash.h"
#include "groundwork/core/memory_watch.h"
#include "groundwork/core/progress.h"
#include "groundwork/core/random.h"
#include "groundwork/core/text.h"
#include "groundwork/core/version.h"
#include "groundwork/drop/drop.h"
#include "groundwork/image/decode.h"
#include "groundwork/image/draw.h"
#include "groundwork/image/image.h"
#include "groundwork/image/png.h"
#include "groundwork/lod/manifest.h"
#include "groundwork/lod/mesh_chain.h"
#include "groundwork/lod/splat_chain.h"
#include "groundwork/lod/targets.h"
#include "groundwork/mesh/clip.h"
#include "groundwork/mesh/closest.h"
#include "groundwork/mesh/edits.h"
#include "groundwork/mesh/engine.h"
#include "groundwork/mesh/io.h"
#include "groundwork/mesh/mesh.h"
#include "groundwork/mesh/obj_groups.h"
#include "groundwork/mesh/repair.h"
#include "groundwork/mesh/slabs.h"
#include "groundwork/mesh/up_axis.h"
#include "groundwork/model/bones.h"
#include "groundwork/model/model.h"
#include "groundwork/physics/body.h"
#include "groundwork/physics/channels.h"
#include "groundwork/physics/files.h"
#include "groundwork/physics/mass.h"
#include "groundwork/physics/probe.h"
#include "groundwork/rays/distance.h"
#include "groundwork/rays/traced_scene.h"
#include "groundwork/rays/tracers.h"
#include "groundwork/render/pieces.h"
#include "groundwork/render/preview.h"
#include "groundwork/shapes/fit.h"
#include "groundwork/splat/order.h"
#include "groundwork/splat/read.h"
#include "groundwork/splat/splats.h"
#include "groundwork/splat/write.h"
#include "groundwork/tiles/bake_file.h"
#include "groundwork/tiles/diagnose.h"
#include "groundwork/tiles/export.h"
#include "groundwork/tiles/generate.h"
#include "groundwork/tiles/grid.h"
#include "groundwork/tiles/import.h"
#include "groundwork/tiles/neighbourhoods.h"
#include "groundwork/tiles/tileset.h"
#include "groundwork/tiles/vox.h"
#include "groundwork/tiles/world.h"
#include "groundwork/walk/walk.h"

template <typename Type>
Type&& any() {
  throw "never run";
}

template <typename... Types>
void use(Types...) {}

namespace groundwork {
void use_released_names() {
  with_scalar_type(any<ScalarType>(), [](auto zero) { return sizeof zero; });
  use<float>(any<Column&>().stored<float>(0));
  use(Groups(1, [](const auto& add) { add(0, 0); }));
  use(kInfinity);
  use<float>(any<Vec3&>().operator[](any<int>()));
  use<float&>(any<Vec3&>().operator[](any<int>()));
  use(Vec3{.x = any<float>(), .y = any<float>(), .z = any<float>()});
  use<Vec3>(operator+(any<Vec3>(), any<Vec3>()));
  use<Vec3>(operator-(any<Vec3>(), any<Vec3>()));
  use<Vec3>(operator-(any<Vec3>()));
  use<Vec3>(operator*(any<Vec3>(), any<float>()));
  use<Vec3>(operator*(any<float>(), any<Vec3>()));
  use<Vec3>(operator/(any<Vec3>(), any<float>()));
  use<Vec3&>(operator+=(any<Vec3&>(), any<Vec3>()));
  use<Vec3&>(operator-=(any<Vec3&>(), any<Vec3>()));
  use<float>(dot(any<Vec3>(), any<Vec3>()));
  use<Vec3>(cross(any<Vec3>(), any<Vec3>()));
  use<Vec3>(min(any<Vec3>(), any<Vec3>()));
  use<Vec3>(max(any<Vec3>(), any<Vec3>()));
  use<float>(length(any<Vec3>()));
  use<bool>(is_finite(any<Vec3>()));
  use<Vec3>(normalized(any<Vec3>()));
  use<Vec3>(perpendicular(any<Vec3>()));
  use(Quat{.w = any<float>(), .x = any<float>(), .y = any<float>(), .z = any<float>()});
  use<std::array<Vec3, 3>>(rotated_axes(any<Quat>()));
  use<Quat>(quat_from_axes(any<std::array<Vec3, 3>>()));
  use<Quat>(operator*(any<Quat>(), any<Quat>()));
  use<bool>(any<Box&>().empty());
  use<Vec3>(any<Box&>().size());
  use<Vec3>(any<Box&>().centre());
  use<bool>(any<Box&>().contains(any<Vec3>()));
  any<Box&>().grow(any<Vec3>());
  use(Box{.min = any<Vec3>(), .max = any<Vec3>()});
  use<Vec3>(any<Transform&>().point(any<Vec3>()));
  use<Vec3>(any<Transform&>().vector(any<Vec3>()));
  use<double>(any<Transform&>().determinant());
  use<Transform>(any<Transform&>().inverse());
  use(Transform{.rows = any<std::array<std::array<double, 4>, 3>>()});
  use<Transform>(operator*(any<Transform>(), any<Transform>()));
  use<Transform>(make_transform(any<Vec3>(), any<Quat>(), any<Vec3>()));
  make_transform(any<Vec3>());
  use<std::array<std::uint32_t, 3>>(any<Triangle>());
  use(Mesh{.vertices = any<std::vector<Vec3>>(), .triangles = any<std::vector<Triangle>>()});
  use<Vec3>(area_normal(any<Mesh>(), any<Triangle>()));
  use<Box>(bounds(any<Mesh>()));
  use<double>(surface_area(any<Mesh>()));
  use<Mesh>(transformed(any<Mesh>(), any<Transform>()));
  append(any<Mesh&>(), any<Mesh>());
  remove_unused_vertices(any<Mesh&>());
  use(BoxShape{.centre = any<Vec3>(), .size = any<Vec3>(), .rotation = any<Quat>()});
  use(SphereShape{.centre = any<Vec3>(), .radius = any<float>()});
  use(CapsuleShape{.from = any<Vec3>(), .to = any<Vec3>(), .radius = any<float>()});
  use(HullPlane{.normal = any<Vec3>(), .offset = any<float>()});
  use(HullShape{.mesh = any<Mesh>(), .planes = any<std::vector<HullPlane>>()});
  use(MeshShape{.mesh = any<Mesh>()});
  use<std::variant<BoxShape, SphereShape, CapsuleShape, HullShape, MeshShape>>(any<ShapeGeometry>());
  use(Shape{.geometry = any<ShapeGeometry>(), .bone = any<std::string>()});
  use(HullLimits{.max_vertices = any<std::size_t>(), .max_planes = any<std::size_t>()});
  use(kNoHullLimits);
  use<std::size_t>(vertices_within(any<HullLimits>()));
  use<std::optional<HullShape>>(make_hull(any<std::span<const Vec3>>(), any<HullLimits>()));
  make_hull(any<std::span<const Vec3>>());
  use<const char*>(kind_name(any<ShapeGeometry>()));
  use<Mesh>(mesh_of(any<ShapeGeometry>(), any<HullLimits>()));
  mesh_of(any<ShapeGeometry>());
  use<Box>(bounds(any<ShapeGeometry>()));
  use<ShapeGeometry>(transformed(any<ShapeGeometry>(), any<Transform>()));
  use(Frame{.up = any<Vec3>(), .metres_per_unit = any<double>()});
  use<Vec3>(parse_up(any<std::string_view>()));
  use<Transform>(to_z_up_metres(any<Frame>()));
  use<Transform>(to_y_up_metres(any<Frame>()));
  use(Response::kIgnore, Response::kOverlap, Response::kBlock);
  use(CollisionEnabled::kNone, CollisionEnabled::kQuery, CollisionEnabled::kPhysics, CollisionEnabled::kBoth);
  use<std::string_view>(name_of(any<Response>()));
  use<std::string_view>(name_of(any<CollisionEnabled>()));
  use<bool>(has_queries(any<CollisionEnabled>()));
  use<bool>(has_physics(any<CollisionEnabled>()));
  use(Channel{.name = any<std::string>(), .is_trace = any<bool>(), .default_response = any<Response>()});
  use<std::map<std::string, Response, std::less<>>>(any<Responses>());
  use(Preset{.name = any<std::string>(),
             .enabled = any<CollisionEnabled>(),
             .object_type = any<std::string>(),
             .responses = any<Responses>()});
  use(CollisionChoice{.preset = any<std::optional<std::string>>(),
                      .enabled = any<std::optional<CollisionEnabled>>(),
                      .object_type = any<std::optional<std::string>>(),
                      .responses = any<Responses>(),
                      .custom_channels = any<std::vector<Channel>>(),
                      .custom_presets = any<std::vector<Preset>>()});
  use<std::vector<Channel>>(channels_of(any<CollisionChoice>()));
  use<std::vector<Preset>>(presets_of(any<CollisionChoice>()));
  use<Response>(any<CollisionFilter&>().response_to(any<Channel>()));
  use(CollisionFilter{
      .enabled = any<CollisionEnabled>(), .object_type = any<Channel>(), .responses = any<Responses>()});
  use<CollisionFilter>(filter_of(any<CollisionChoice>(), any<std::string_view>()));
  filter_of(any<CollisionChoice>());
  use<Response>(response_between(any<CollisionFilter>(), any<CollisionFilter>()));
  use(kStandardGravity);
  use(Mobility::kStatic, Mobility::kStationary, Mobility::kMovable);
  use<std::string_view>(name_of(any<Mobility>()));
  use(PhysicsMaterial::kDefaultFriction);
  use(PhysicsMaterial::kDefaultRestitution);
  use(PhysicsMaterial{.friction = any<std::optional<float>>(),
                      .restitution = any<std::optional<float>>(),
                      .density_kg_m3 = any<std::optional<float>>()});
  use(Gravity::Kind::kOff, Gravity::Kind::kWorld, Gravity::Kind::kVector, Gravity::Kind::kPoint, Gravity::Kind::kBox);
  use(Gravity{.kind = any<Gravity::Kind>(),
              .vector_m_s2 = any<Vec3>(),
              .centre_m = any<Vec3>(),
              .size_m = any<Vec3>(),
              .strength_m_s2 = any<float>()});
  use<Vec3>(acceleration_at(any<Gravity>(), any<Vec3>(), any<Vec3>()));
  use(BodyProperties{.mobility = any<std::optional<Mobility>>(),
                     .simulate = any<bool>(),
                     .start_kinematic = any<bool>(),
                     .start_awake = any<bool>(),
                     .weld_to_parent = any<bool>(),
                     .mass_kg = any<std::optional<float>>(),
                     .centre_of_mass_offset_m = any<Vec3>(),
                     .inertia_scale = any<Vec3>(),
                     .material = any<PhysicsMaterial>(),
                     .shape_materials = any<std::map<std::string, PhysicsMaterial>>(),
                     .gravity = any<Gravity>(),
                     .linear_damping = any<float>(),
                     .angular_damping = any<float>(),
                     .max_angular_velocity_deg_s = any<float>(),
                     .sleep_threshold = any<float>(),
                     .stabilisation_threshold = any<float>(),
                     .wake_counter_s = any<float>(),
                     .position_iterations = any<int>(),
                     .velocity_iterations = any<int>(),
                     .dominance_group = any<std::optional<int>>(),
                     .ccd = any<bool>(),
                     .step_up = any<bool>(),
                     .always_create_physics_state = any<bool>(),
                     .contact_events = any<bool>(),
                     .overlap_events = any<bool>(),
                     .sleep_events = any<bool>(),
                     .collision = any<CollisionChoice>()});
  use<Mobility>(mobility_of(any<BodyProperties>()));
  use<std::string_view>(default_preset(any<BodyProperties>()));
  use<CollisionFilter>(filter_of(any<BodyProperties>()));
  use(Body{.name = any<std::string>(),
           .frame = any<Frame>(),
           .properties = any<BodyProperties>(),
           .shapes = any<std::vector<Shape>>()});
  use<PhysicsMaterial>(material_of(any<Body>(), any<std::size_t>()));
  validate(any<BodyProperties>());
  validate(any<Body>());
  use(PhysicsDialect::kKhr, PhysicsDialect::kOmi, PhysicsDialect::kGodot, PhysicsDialect::kUnreal);
  use<PhysicsDialect>(parse_physics_dialect(any<std::string_view>()));
  use<std::string_view>(name_of(any<PhysicsDialect>()));
  use(ExportedBody{.bytes = any<std::string>(),
                   .no_place_for = any<std::vector<std::string>>(),
                   .notes = any<std::vector<std::string>>()});
  use(DrawnModel{.glb = any<std::string>(), .mesh = any<Mesh>(), .file = any<std::filesystem::path>()});
  use<ExportedBody>(body_to_obj(any<Body>(), any<HullLimits>()));
  body_to_obj(any<Body>());
  use<ExportedBody>(body_to_glb(any<Body>(), any<DrawnModel>(), any<PhysicsDialect>(), any<HullLimits>()));
  body_to_glb(any<Body>(), any<DrawnModel>(), any<PhysicsDialect>());
  use(ErrorKind::kCheckFailed, ErrorKind::kUsage, ErrorKind::kBadInput, ErrorKind::kResource, ErrorKind::kCancelled);
  use<const std::runtime_error&>(any<Error>());
  use(Error(any<ErrorKind>(), any<std::string>(), any<std::filesystem::path>(), any<std::string>()));
  use(Error(any<ErrorKind>(), any<std::string>()));
  use<ErrorKind>(any<Error&>().kind());
  use<const std::string&>(any<Error&>().cause());
  use<const std::filesystem::path&>(any<Error&>().file());
  use<const std::string&>(any<Error&>().position());
  use<std::function<bool(std::string_view, float)>>(any<Progress>());
  report_progress(any<Progress>(), any<std::string_view>(), any<float>());
  weld_vertices(any<Mesh&>());
  use<bool>(is_degenerate(any<Mesh>(), any<Triangle>()));
  use<std::size_t>(remove_degenerate_triangles(any<Mesh&>()));
  use(MeshDefects{.degenerate_triangles = any<std::size_t>(),
                  .duplicate_triangles = any<std::size_t>(),
                  .boundary_edges = any<std::size_t>(),
                  .non_manifold_edges = any<std::size_t>(),
                  .flipped_edges = any<std::size_t>()});
  use<MeshDefects>(count_defects(any<Mesh>()));
  use(kShDegree0);
  use<std::size_t>(any<Splats&>().size());
  use<int>(any<Splats&>().sh_per_splat());
  use(Splats{.means = any<std::vector<Vec3>>(),
             .sigmas = any<std::vector<Vec3>>(),
             .rotations = any<std::vector<Quat>>(),
             .opacities = any<std::vector<float>>(),
             .dc = any<std::vector<Vec3>>(),
             .sh_degree = any<int>(),
             .sh = any<std::vector<Vec3>>()});
  use<Box>(bounds(any<Splats>()));
  use<Box>(drawn_bounds(any<Splats>()));
  use<Splats>(subset(any<Splats>(), any<std::span<const std::uint32_t>>()));
  use<Vec3>(any<Ray&>().at(any<float>()));
  use(Ray{.origin = any<Vec3>(), .direction = any<Vec3>(), .reach = any<float>()});
  use(MeshHit{.depth = any<float>(), .normal = any<Vec3>(), .triangle = any<std::uint32_t>()});
  use(MeshTracer(any<Mesh>()));
  use<MeshHit>(any<MeshTracer&>().first_hit(any<Ray>()));
  use(SplatSight{.depth_25 = any<float>(),
                 .depth_50 = any<float>(),
                 .depth_75 = any<float>(),
                 .colour = any<Vec3>(),
                 .opacity = any<float>()});
  use(SplatTracer(any<Splats>(), any<Transform>()));
  use(SplatTracer(any<Splats>()));
  use<SplatSight>(any<SplatTracer&>().depths(any<Ray>()));
  use<SplatSight>(any<SplatTracer&>().look(any<Ray>()));
  use(TracedScene(any<Splats>(), any<Mesh>(), any<Frame>()));
  use<Transform, Mesh, MeshTracer, SplatTracer, Box, std::vector<Vec3>>(
      any<TracedScene>().to_z_up, any<TracedScene>().stored_mesh, any<TracedScene>().mesh, any<TracedScene>().splats,
      any<TracedScene>().body, any<TracedScene>().body_points);
  use(TroubleKind::kFloorHole, TroubleKind::kPhantom, TroubleKind::kLeak, TroubleKind::kBackface);
  use(CheckSettings{
      .sightlines = any<std::size_t>(), .seed = any<std::uint64_t>(), .spots_per_kind = any<std::size_t>()});
  use<CheckReport>(
      check_collision(any<TracedScene>(), any<std::vector<Vec3>>(), any<CheckSettings>(), any<Progress>()));
  check_collision(any<TracedScene>(), any<std::vector<Vec3>>());
  use(CheckBudgets{.offset_cm = any<double>(),
                   .floor_cm = any<double>(),
                   .shift_cm = any<double>(),
                   .phantom = any<double>(),
                   .leak = any<double>(),
                   .floor_holes = any<double>(),
                   .backfaces = any<double>(),
                   .largest_hole_m2 = any<double>(),
                   .triangles = any<std::optional<std::size_t>>(),
                   .defects = any<std::optional<std::size_t>>()});
  use(Overrun{.figure = any<std::string>(), .value = any<double>(), .budget = any<double>()});
  use<std::vector<Overrun>>(find_overruns(any<CheckReport>(), any<CheckBudgets>()));
  use(kDefaultCellM);
  use(GridCell{.x = any<std::uint32_t>(), .y = any<std::uint32_t>()});
  use<std::string>(name_of(any<GridCell>()));
  use<float>(any<ChunkGrid&>().border(any<int>(), any<std::int64_t>()));
  use<std::uint32_t>(any<ChunkGrid&>().index_at(any<int>(), any<double>()));
  use<std::uint32_t>(any<ChunkGrid&>().count(any<int>()));
  use<Box>(any<ChunkGrid&>().box_of(any<GridCell>()));
  use(ChunkGrid{.bounds = any<Box>(), .cell_m = any<std::array<float, 2>>()});
  use(BvhNode::kLeaf);
  use(BvhNode::kWords);
  use<bool>(any<BvhNode&>().is_leaf());
  use<std::uint32_t>(any<BvhNode&>().right_child());
  use(BvhNode{.box = any<Box>(),
              .link = any<std::uint32_t>(),
              .count_or_axis = any<std::uint16_t>(),
              .flag = any<std::uint16_t>()});
  use<std::size_t>(any<Chunk&>().bytes());
  use(Chunk{.cell = any<GridCell>(), .mesh = any<Mesh>(), .bvh = any<std::vector<BvhNode>>()});
  use<Chunk>(make_chunk(any<GridCell>(), any<Mesh>()));
  use(ChunkSet{.grid = any<ChunkGrid>(), .chunks = any<std::vector<Chunk>>()});
  use<bool>(is_lci(any<std::string_view>()));
  use(LciFile(any<std::filesystem::path>()));
  use(LciFile(any<ChunkSet>(), any<std::filesystem::path>()));
  use<const std::filesystem::path&>(any<LciFile&>().path());
  use<int>(any<LciFile&>().version());
  use<const ChunkGrid&>(any<LciFile&>().grid());
  use<std::uint64_t>(any<LciFile&>().file_bytes());
  use<std::size_t>(any<LciFile&>().memory_bytes());
  use<std::vector<GridCell>>(any<LciFile&>().cells());
  use<std::vector<GridCell>>(any<LciFile&>().cells(any<GridCell>(), any<GridCell>()));
  use<bool>(any<LciFile&>().has(any<GridCell>()));
  use<Chunk>(any<LciFile&>().read(any<GridCell>()));
  any<LciFile&>().verify();
  use<Mesh>(unpack(any<LciFile>()));
  write_lci(any<std::filesystem::path>(), any<ChunkSet>());
  use<bool>(is_own_lci(any<std::filesystem::path>()));
  use(Rgba{.r = any<std::uint8_t>(), .g = any<std::uint8_t>(), .b = any<std::uint8_t>(), .a = any<std::uint8_t>()});
  use(Image());
  use(Image(any<int>(), any<int>(), any<Rgba>()));
  use(Image(any<int>(), any<int>()));
  use<Rgba&>(any<Image&>().at(any<int>(), any<int>()));
  use<const Rgba&>(any<Image&>().at(any<int>(), any<int>()));
  use<int, int, std::vector<Rgba>>(any<Image>().width, any<Image>().height, any<Image>().pixels);
  use<Image>(draw_chunk_map(any<LciFile>()));
  use(ChunkRay{.origin = any<Vec3>(), .direction = any<Vec3>(), .reach_m = any<float>()});
  use(Contact{.point = any<Vec3>(),
              .normal = any<Vec3>(),
              .distance_m = any<float>(),
              .cell = any<GridCell>(),
              .triangle = any<std::uint32_t>()});
  use(QueryResult::Status::kHit, QueryResult::Status::kNoHit, QueryResult::Status::kNotLoaded);
  use<QueryResult::Status>(any<QueryResult&>().status());
  use(QueryResult{.contact = any<std::optional<Contact>>(), .loaded = any<bool>(), .chunks_used = any<std::size_t>()});
  use<QueryResult>(cast_ray(any<LciFile>(), any<ChunkRay>()));
  use<QueryResult>(touch_sphere(any<LciFile>(), any<Vec3>(), any<float>()));
  use<QueryResult>(find_ground(any<LciFile>(), any<Vec3>()));
  use(BoxVolume{.centre = any<Vec3>(), .size = any<Vec3>(), .rotation = any<Quat>()});
  use(SphereVolume{.centre = any<Vec3>(), .radius = any<float>()});
  use(CylinderVolume{.from = any<Vec3>(), .to = any<Vec3>(), .radius = any<float>()});
  use<std::variant<BoxVolume, SphereVolume, CylinderVolume>>(any<Volume>());
  use(SectionPlane{.point = any<Vec3>(), .normal = any<Vec3>()});
  use<bool>(any<Clips&>().empty());
  use(Clips{.keep = any<std::vector<Volume>>(),
            .remove = any<std::vector<Volume>>(),
            .sections = any<std::vector<SectionPlane>>()});
  use(kClipToleranceM);
  validate(any<Volume>());
  validate(any<SectionPlane>());
  use<Mesh>(clipped(any<Mesh>(), any<Clips>(), any<double>()));
  clipped(any<Mesh>(), any<Clips>());
  use<Mesh>(surface_of(any<Volume>()));
  use<Quat>(rotation_from_degrees(any<Vec3>()));
  use<bool>(any<Additions&>().empty());
  use(Additions{.blockers = any<std::vector<Volume>>(), .proxies = any<std::vector<Mesh>>()});
  use<bool>(any<Edits&>().empty());
  use(Edits{.clips = any<Clips>(), .additions = any<Additions>(), .files = any<std::vector<std::filesystem::path>>()});
  read_edits(any<std::filesystem::path>(), any<Edits&>());
  use<Mesh>(surface_of(any<Additions>()));
  use<Mesh>(edited(any<Mesh>(), any<Edits>(), any<double>()));
  edited(any<Mesh>(), any<Edits>());
  use<std::string>(fingerprint(any<Edits>()));
  use(StreamState::kNoCollision, StreamState::kGenerating, StreamState::kLoading, StreamState::kLoaded,
      StreamState::kFailed);
  use(kOutOfResources);
  use<std::string_view>(name_of(any<StreamState>()));
  use(StreamSettings{.radius_m = any<float>(),
                     .hysteresis_m = any<float>(),
                     .prefetch_s = any<float>(),
                     .teleport_m = any<float>(),
                     .guard_m = any<float>(),
                     .may_block = any<bool>(),
                     .handover_ms = any<float>(),
                     .cell_m = any<float>(),
                     .edits = any<Edits>()});
  use(kAdditionsCell);
  use(StreamCallbacks{
      .prepare = any<std::function<std::shared_ptr<void>(const Chunk&)>>(),
      .add = any<std::function<void(const Chunk&, void*)>>(),
      .remove = any<std::function<void(const Chunk&, void*)>>(),
      .state_changed = any<std::function<void(StreamState, const std::string&)>>(),
      .generate =
          any<std::function<void(const std::filesystem::path&, const std::filesystem::path&, const Progress&)>>()});
  use(StreamFigures{.resident_chunks = any<std::size_t>(),
                    .resident_bytes = any<std::size_t>(),
                    .peak_bytes = any<std::size_t>(),
                    .loads = any<std::size_t>(),
                    .unloads = any<std::size_t>(),
                    .failed_chunks = any<std::size_t>(),
                    .requests = any<std::size_t>(),
                    .teleports = any<std::size_t>(),
                    .stalls = any<std::size_t>(),
                    .last_update_ms = any<double>(),
                    .longest_update_ms = any<double>()});
  use(CollisionStreamer(any<std::filesystem::path>(), any<StreamSettings>(), any<StreamCallbacks>()));
  use(CollisionStreamer(any<std::filesystem::path>()));
  any<CollisionStreamer&>().update(any<Vec3>(), any<Vec3>());
  any<CollisionStreamer&>().update(any<Vec3>());
  any<CollisionStreamer&>().teleport(any<Vec3>(), any<Vec3>());
  any<CollisionStreamer&>().teleport(any<Vec3>());
  any<CollisionStreamer&>().retry();
  use<StreamState>(any<CollisionStreamer&>().state());
  use<const std::string&>(any<CollisionStreamer&>().reason());
  use<std::optional<StreamState>>(any<CollisionStreamer&>().state_of(any<GridCell>()));
  use<const StreamFigures&>(any<CollisionStreamer&>().figures());
  use<const LciFile*>(any<CollisionStreamer&>().file());
  use<Transform>(any<CollisionStreamer&>().from_source());
  use<QueryResult>(any<CollisionStreamer&>().cast_ray(any<ChunkRay>()));
  use<QueryResult>(any<CollisionStreamer&>().touch_sphere(any<Vec3>(), any<float>()));
  use(Waypoint{.position = any<Vec3>(), .teleport = any<bool>()});
  use<std::vector<Waypoint>>(read_camera_path(any<std::filesystem::path>()));
  use<std::vector<Waypoint>>(random_camera_path(any<LciFile>(), any<float>(), any<int>(), any<std::uint64_t>()));
  use(ReplaySettings{.speed_m_per_s = any<float>(),
                     .frames_per_s = any<float>(),
                     .time_scale = any<float>(),
                     .calls_teleport = any<bool>()});
  use(Replay{.figures = any<StreamFigures>(),
             .frames = any<std::size_t>(),
             .frames_without_ground = any<std::size_t>(),
             .frames_over_nothing = any<std::size_t>(),
             .median_update_ms = any<double>(),
             .p99_update_ms = any<double>(),
             .longest_moving_update_ms = any<double>(),
             .failure = any<std::string>()});
  use<Replay>(replay(any<CollisionStreamer&>(), any<std::vector<Waypoint>>(), any<ReplaySettings>()));
  replay(any<CollisionStreamer&>(), any<std::vector<Waypoint>>());
  use(MeshFormat::kPly, MeshFormat::kObj, MeshFormat::kGltf);
  use(MeshFile{.mesh = any<Mesh>(),
               .format = any<MeshFormat>(),
               .frame = any<std::optional<Frame>>(),
               .from_scan = any<Transform>(),
               .files = any<std::vector<std::filesystem::path>>()});
  use<MeshFile>(read_mesh(any<std::filesystem::path>()));
  use(CacheStamp{.key = any<std::string>(), .note = any<std::string>()});
  use(NamedMesh{.name = any<std::string>(), .mesh = any<Mesh>()});
  use(MeshWriteSettings{.frame = any<std::optional<Frame>>(),
                        .from_scan = any<Transform>(),
                        .stamp = any<std::optional<CacheStamp>>(),
                        .name = any<std::string>(),
                        .stand_ins = any<std::vector<NamedMesh>>()});
  use<MeshFormat>(mesh_format_to_write(any<std::filesystem::path>()));
  use<Transform>(matrix_to_write(any<std::filesystem::path>(), any<MeshWriteSettings>()));
  use<Transform>(write_mesh(any<std::filesystem::path>(), any<Mesh>(), any<MeshWriteSettings>()));
  write_mesh(any<std::filesystem::path>(), any<Mesh>());
  use(MeshOrigin::kMissing, MeshOrigin::kForeign, MeshOrigin::kEdited, MeshOrigin::kDerived, MeshOrigin::kCache);
  use(MeshOutputState{.origin = any<MeshOrigin>(), .stamp = any<CacheStamp>()});
  use<MeshOutputState>(inspect_mesh_output(any<std::filesystem::path>()));
  use(CollisionSource::Kind::kNone, CollisionSource::Kind::kUngenerated, CollisionSource::Kind::kLci,
      CollisionSource::Kind::kMesh, CollisionSource::Kind::kSceneMeshes);
  use<bool>(any<CollisionSource&>().found());
  use(CollisionSource{.kind = any<CollisionSource::Kind>(),
                      .files = any<std::vector<std::filesystem::path>>(),
                      .notes = any<std::vector<std::string>>(),
                      .why_none = any<std::string>()});
  use<CollisionSource>(find_collision(any<std::filesystem::path>()));
  use<MeshFile>(read_collision(any<CollisionSource>()));
  use(OpenCollision{.file = any<LciFile>(), .from_source = any<Transform>()});
  use<OpenCollision>(open_collision(any<CollisionSource>(), any<float>()));
  open_collision(any<CollisionSource>());
  use<std::optional<std::filesystem::path>>(find_lcc_scene(any<std::filesystem::path>()));
  use(SceneGrid{.grid = any<ChunkGrid>(),
                .splat_cells = any<std::optional<std::vector<GridCell>>>(),
                .file = any<std::filesystem::path>()});
  use<std::optional<SceneGrid>>(read_scene_grid(any<std::filesystem::path>()));
  use(kMostCellsAcross);
  use<std::function<void(std::size_t, const std::function<void(std::size_t)>&)>>(any<ForEach>());
  use<ChunkGrid>(grid_around(any<Mesh>(), any<float>()));
  grid_around(any<Mesh>());
  use<ChunkGrid>(grown_to_hold(any<ChunkGrid>(), any<Mesh>()));
  use<ChunkGrid>(grid_for_budget(any<Mesh>(), any<std::size_t>(), any<float>(), any<ForEach>()));
  grid_for_budget(any<Mesh>(), any<std::size_t>());
  use<const ChunkSet&>(any<SplitMesh>());
  use<double, double>(any<SplitMesh>().area_m2, any<SplitMesh>().outside_m2);
  use<SplitMesh>(split_mesh(any<Mesh>(), any<ChunkGrid>(), any<ForEach>()));
  split_mesh(any<Mesh>(), any<ChunkGrid>());
  use(Agent{.radius_m = any<float>(),
            .height_m = any<float>(),
            .step_height_m = any<float>(),
            .max_slope_degrees = any<float>()});
  use(SurveySettings{.up = any<std::optional<Vec3>>(),
                     .metres_per_unit = any<std::optional<double>>(),
                     .min_opacity = any<float>(),
                     .bounds = any<std::optional<Box>>(),
                     .start = any<std::optional<Vec3>>(),
                     .agent = any<Agent>()});
  use(Orientation{
      .frame = any<Frame>(), .up_is_sure = any<bool>(), .suggested_metres_per_unit = any<std::optional<double>>()});
  use<Orientation>(orient_scene(any<Splats>(), any<SurveySettings>()));
  orient_scene(any<Splats>());
  use<const Orientation&>(any<Survey>());
  use<std::vector<Vec3>, std::vector<std::uint32_t>>(any<Survey>().standing_places, any<Survey>().dome_splats);
  use<Survey>(survey_scene(any<Splats>(), any<SurveySettings>()));
  survey_scene(any<Splats>());
  use<const SurveySettings&>(any<CollisionSettings>());
  use<std::optional<float>, std::optional<float>, std::optional<std::size_t>, bool, bool, Edits, std::filesystem::path>(
      any<CollisionSettings>().voxel_m, any<CollisionSettings>().tolerance_m, any<CollisionSettings>().max_triangles,
      any<CollisionSettings>().keep_all, any<CollisionSettings>().barrier, any<CollisionSettings>().edits,
      any<CollisionSettings>().field_path);
  use(LeftOut{.faint_splats = any<std::size_t>(),
              .huge_splats = any<std::size_t>(),
              .outside_splats = any<std::size_t>(),
              .floaters = any<std::size_t>()});
  use(StageTime{.stage = any<std::string>(), .seconds = any<double>()});
  use<const Orientation&>(any<Collision>());
  use<Mesh, bool, double, float, float, double, double, LeftOut, std::vector<StageTime>>(
      any<Collision>().mesh, any<Collision>().is_object, any<Collision>().working_metres_per_unit,
      any<Collision>().voxel_m, any<Collision>().tolerance_m, any<Collision>().floor_m2, any<Collision>().sealed_m2,
      any<Collision>().left_out, any<Collision>().stages);
  use<Collision>(generate_collision(any<Splats>(), any<CollisionSettings>(), any<Progress>()));
  generate_collision(any<Splats>());
  use<std::string>(fingerprint(any<CollisionSettings>()));
  use<std::filesystem::path>(collision_path_for(any<std::filesystem::path>()));
  use(SplatDetail::kGeometry, SplatDetail::kBaseColour, SplatDetail::kHarmonics);
  use(SplatReadSettings{.detail = any<SplatDetail>(), .level = any<int>()});
  use(SplatScene{.splats = any<Splats>(), .format = any<std::string>(), .skipped = any<std::size_t>()});
  use<SplatScene>(read_splats(any<std::vector<std::filesystem::path>>(), any<SplatReadSettings>()));
  read_splats(any<std::vector<std::filesystem::path>>());
  use<SplatScene>(read_splats_in_batches(any<std::vector<std::filesystem::path>>(), any<SplatReadSettings>(),
                                         any<std::function<void(const Splats&)>>()));
  use<std::uint64_t>(count_splats(any<std::vector<std::filesystem::path>>(), any<SplatReadSettings>()));
  count_splats(any<std::vector<std::filesystem::path>>());
  use<bool>(holds_splats(any<std::filesystem::path>()));
  use<std::vector<std::filesystem::path>>(
      splat_source_files(any<std::vector<std::filesystem::path>>(), any<SplatReadSettings>()));
  splat_source_files(any<std::vector<std::filesystem::path>>());
  use(kLeastMaxMemoryBytes);
  use(kDefaultMaxMemoryBytes);
  use<bool>(is_worth_reading_whole(any<std::uint64_t>(), any<std::vector<std::filesystem::path>>(),
                                   any<SplatReadSettings>()));
  use<std::optional<Collision>>(
      generate_collision_within(any<std::uint64_t>(), any<Splats>(), any<CollisionSettings>(), any<Progress>()));
  generate_collision_within(any<std::uint64_t>(), any<Splats>());
  use(BlockSettings{.max_memory_bytes = any<std::uint64_t>(),
                    .shards = any<std::size_t>(),
                    .folder = any<std::filesystem::path>(),
                    .key = any<std::string>()});
  use(BlockCounts{.all = any<std::size_t>(), .built = any<std::size_t>(), .resumed = any<std::size_t>()});
  use<const Collision&>(any<MergedCollision>());
  use<std::size_t, std::size_t, std::size_t>(any<MergedCollision>().splats, any<MergedCollision>().skipped,
                                             any<MergedCollision>().thinned_by);
  use(BlockJob(any<std::vector<std::filesystem::path>>(), any<SplatReadSettings>(), any<CollisionSettings>(),
               any<BlockSettings>()));
  any<BlockJob&>().plan(any<Progress>());
  any<BlockJob&>().plan();
  any<BlockJob&>().build(any<std::size_t>(), any<Progress>());
  any<BlockJob&>().build(any<std::size_t>());
  use<MergedCollision>(any<BlockJob&>().merge(any<Progress>()));
  any<BlockJob&>().merge();
  use<BlockCounts>(any<BlockJob&>().counts());
  use<std::vector<StageTime>>(any<BlockJob&>().stage_times());
  remove_block_files(any<std::filesystem::path>());
  use(ScalarType::kInt8, ScalarType::kUint8, ScalarType::kInt16, ScalarType::kUint16, ScalarType::kInt32,
      ScalarType::kUint32, ScalarType::kFloat32, ScalarType::kFloat64);
  use<std::size_t>(size_of(any<ScalarType>()));
  use<double>(any<Column&>().operator[](any<std::size_t>()));
  any<Column&>().read(any<std::size_t>(), any<std::size_t>(), any<float*>());
  use(Column{
      .data = any<const char*>(), .stride = any<std::size_t>(), .type = any<ScalarType>(), .big_endian = any<bool>()});
  use<JsonValue>(any<JsonValue&>().parse(any<std::string_view>(), any<std::filesystem::path>()));
  use<JsonValue>(any<JsonValue&>().read(any<std::filesystem::path>()));
  use<bool>(any<JsonValue&>().is_object());
  use<bool>(any<JsonValue&>().is_array());
  use<bool>(any<JsonValue&>().is_string());
  use<bool>(any<JsonValue&>().is_number());
  use<bool>(any<JsonValue&>().has(any<std::string_view>()));
  use<std::optional<JsonValue>>(any<JsonValue&>().find(any<std::string_view>()));
  use<JsonValue>(any<JsonValue&>().operator[](any<std::string_view>()));
  use<std::vector<std::string>>(any<JsonValue&>().keys());
  any<JsonValue&>().allow_only(any<std::initializer_list<std::string_view>>());
  use<std::size_t>(any<JsonValue&>().size());
  use<JsonValue>(any<JsonValue&>().at(any<std::size_t>()));
  use<std::vector<JsonValue>>(any<JsonValue&>().items());
  use<std::vector<JsonValue>>(any<JsonValue&>().items_of(any<std::string_view>()));
  use<bool>(any<JsonValue&>().boolean());
  use<const std::string&>(any<JsonValue&>().string());
  use<double>(any<JsonValue&>().number());
  use<std::uint64_t>(any<JsonValue&>().whole(any<std::uint64_t>()));
  any<JsonValue&>().whole();
  use<std::uint64_t>(any<JsonValue&>().whole_or(any<std::string_view>(), any<std::uint64_t>()));
  use<std::vector<double>>(any<JsonValue&>().numbers(any<std::optional<std::size_t>>()));
  any<JsonValue&>().numbers();
  use<Vec3>(any<JsonValue&>().vec3());
  use<Quat>(any<JsonValue&>().quat_xyzw());
  use<std::string>(any<JsonValue&>().text());
  use<const std::filesystem::path&>(any<JsonValue&>().file());
  any<JsonValue&>().fail(any<std::string>());
  use<bool>(looks_like_json_object(any<std::string_view>()));
  use<std::string>(without_trailing_commas(any<std::string_view>()));
  use<std::string>(json_string(any<std::string_view>()));
  use<bool>(is_glb(any<std::string_view>()));
  use<bool>(is_gltf(any<std::string_view>()));
  use(GlbChunks{.json = any<std::string_view>(), .binary = any<std::string_view>()});
  use<GlbChunks>(split_glb(any<std::string_view>(), any<std::filesystem::path>()));
  use<std::string>(join_glb(any<GlbChunks>()));
  use<std::string>(decode_data_uri(any<JsonValue>()));
  use<std::filesystem::path>(file_of_uri(any<JsonValue>()));
  use(GltfNode{.index = any<std::uint64_t>(), .to_world = any<Transform>()});
  use(GltfPrimitive{.json = any<JsonValue>(), .to_world = any<Transform>()});
  use(GltfFile(any<std::string_view>(), any<std::filesystem::path>()));
  use<const JsonValue&>(any<GltfFile&>().json());
  use<std::vector<GltfNode>>(any<GltfFile&>().placed_nodes());
  use<std::vector<GltfPrimitive>>(any<GltfFile&>().primitives());
  use<std::vector<float>>(any<GltfFile&>().floats(any<JsonValue>(), any<int>()));
  use<std::vector<std::uint32_t>>(any<GltfFile&>().indices(any<JsonValue>()));
  use<std::vector<std::array<std::uint32_t, 3>>>(any<GltfFile&>().triangles(
      any<JsonValue>(), any<std::size_t>(), any<std::optional<std::vector<std::uint32_t>>>()));
  any<GltfFile&>().triangles(any<JsonValue>(), any<std::size_t>());
  use<std::string_view>(any<GltfFile&>().view_bytes(any<JsonValue>()));
  use<std::string_view>(any<GltfFile&>().bytes_of_view(any<JsonValue>()));
  use<const std::vector<std::filesystem::path>&>(any<GltfFile&>().buffer_files());
  use(PlyEncoding::kAscii, PlyEncoding::kLittleEndian, PlyEncoding::kBigEndian);
  use(PlyProperty{
      .name = any<std::string>(), .type = any<ScalarType>(), .length_type = any<std::optional<ScalarType>>()});
  use<const PlyProperty*>(any<PlyElement&>().find(any<std::string_view>()));
  use(PlyElement{
      .name = any<std::string>(), .count = any<std::uint64_t>(), .properties = any<std::vector<PlyProperty>>()});
  use<const PlyElement*>(any<PlyHeader&>().find(any<std::string_view>()));
  use(PlyHeader{.encoding = any<PlyEncoding>(),
                .comments = any<std::vector<std::string>>(),
                .elements = any<std::vector<PlyElement>>(),
                .size = any<std::size_t>()});
  use<bool>(is_ply(any<std::string_view>()));
  use<PlyHeader>(read_ply_header(any<std::string_view>(), any<std::filesystem::path>()));
  use(PlyTable(any<std::string_view>(), any<PlyHeader>(), any<std::string_view>(), any<std::filesystem::path>(),
               any<std::string_view>()));
  use(PlyTable(any<std::string_view>(), any<PlyHeader>(), any<std::string_view>(), any<std::filesystem::path>()));
  use<std::size_t>(any<PlyTable&>().rows());
  use<bool>(any<PlyTable&>().has(any<std::string_view>()));
  use<Column>(any<PlyTable&>().column(any<std::string_view>()));
  use<const std::vector<std::uint32_t>&>(any<PlyTable&>().list_lengths());
  use<Column>(any<PlyTable&>().list_values());
  use<std::string_view>(without_bom(any<std::string_view>()));
  use<std::string_view>(take_line(any<std::string_view&>()));
  use<std::string_view>(take_word(any<std::string_view&>()));
  use<std::string_view>(trimmed(any<std::string_view>()));
  use<std::string>(percent_decoded(any<std::string_view>()));
  use<std::optional<double>>(parse_float_word(any<std::string_view>()));
  use(HullBuilder());
  use<const std::vector<Triangle>&>(
      any<HullBuilder&>().build(any<std::span<const Vec3>>(), any<float>(), any<std::size_t>()));
  any<HullBuilder&>().build(any<std::span<const Vec3>>());
  use<float>(any<HullBuilder&>().shortfall());
  use<float>(largest(any<Vec3>()));
  use<float>(smallest(any<Vec3>()));
  use(InputFile(any<std::filesystem::path>()));
  use(InputFile(any<InputFile>()));
  use<InputFile&>(any<InputFile&>().operator=(any<InputFile>()));
  use<std::string_view>(any<InputFile&>().bytes());
  use<const std::filesystem::path&>(any<InputFile&>().path());
  use(OutputFile(any<std::filesystem::path>()));
  any<OutputFile&>().write(any<std::string_view>());
  any<OutputFile&>().commit();
  use(OutputGroup());
  use<std::vector<std::filesystem::path>>(any<OutputGroup&>().paths());
  use<std::filesystem::path>(any<OutputGroup&>().readable(any<std::filesystem::path>()));
  any<OutputGroup&>().commit();
  write_file(any<std::filesystem::path>(), any<std::string_view>());
  refuse_to_overwrite(any<std::filesystem::path>(), any<std::vector<std::filesystem::path>>());
  use(Groups());
  use<std::size_t>(any<Groups&>().size());
  use<std::span<const std::uint32_t>>(any<Groups&>().operator[](any<std::size_t>()));
  use<std::vector<std::uint32_t>>(any<Groups&>().keys_in_use());
  use(DisjointSets(any<std::size_t>()));
  use<std::uint32_t>(any<DisjointSets&>().find(any<std::uint32_t>()));
  any<DisjointSets&>().join(any<std::uint32_t>(), any<std::uint32_t>());
  use<Hasher&>(any<Hasher&>().add(any<std::string_view>()));
  use<Hasher&>(any<Hasher&>().add_file(any<std::filesystem::path>()));
  use<std::string>(any<Hasher&>().hex());
  use(MemoryWatch());
  any<MemoryWatch&>().check();
  use(Random(any<std::uint64_t>()));
  use<std::uint64_t>(any<Random&>().next());
  use<std::uint32_t>(any<Random&>().below(any<std::uint32_t>()));
  use<float>(any<Random&>().uniform(any<float>(), any<float>()));
  any<Random&>().uniform();
  use<Vec3>(any<Random&>().direction());
  use<std::optional<double>>(parse_number(any<std::string_view>()));
  use<std::optional<std::vector<double>>>(parse_numbers(any<std::string_view>()));
  use<std::string>(to_text(any<double>()));
  use<std::string>(to_text(any<float>()));
  use<std::string>(to_fixed(any<double>(), any<int>()));
  use<std::string>(with_commas(any<std::uint64_t>()));
  use<std::string>(quote(any<std::string_view>()));
  use<std::string>(to_lower(any<std::string_view>()));
  use<std::string_view>(version());
  use(DropSettings{.start_m = any<std::optional<Vec3>>(),
                   .height_m = any<float>(),
                   .rotation = any<Quat>(),
                   .velocity_m_s = any<Vec3>(),
                   .spin_deg_s = any<Vec3>(),
                   .has_ground = any<bool>(),
                   .ground_m = any<std::optional<float>>(),
                   .longest_s = any<float>(),
                   .step_s = any<float>()});
  use(DropResult{.at_rest = any<bool>(),
                 .seconds = any<float>(),
                 .up = any<Vec3>(),
                 .start_m = any<Vec3>(),
                 .centre_m = any<Vec3>(),
                 .placement = any<Transform>(),
                 .lowest_m = any<float>(),
                 .speed_m_s = any<float>(),
                 .tilt_degrees = any<float>(),
                 .first_contact_s = any<std::optional<float>>(),
                 .on_ground = any<bool>(),
                 .on_obstacles = any<std::vector<std::size_t>>(),
                 .overlapped = any<std::vector<std::size_t>>()});
  use<DropResult>(drop_body(any<Body>(), any<std::span<const Body>>(), any<DropSettings>()));
  drop_body(any<Body>(), any<std::span<const Body>>());
  use<Image>(decode_image(any<std::string_view>(), any<std::filesystem::path>()));
  use<bool>(is_png(any<std::string_view>()));
  use<Image>(decode_png(any<std::string_view>(), any<std::filesystem::path>()));
  use<Image>(read_png(any<std::filesystem::path>()));
  use<std::string>(encode_png(any<Image>()));
  write_png(any<std::filesystem::path>(), any<Image>());
  write_png_rows(any<std::filesystem::path>(), any<int>(), any<int>(), any<bool>(),
                 any<std::function<void(int, Rgba*)>>());
  use(SurfaceError{.mean = any<double>(), .p99 = any<double>(), .max = any<double>()});
  use(LodLevel{.file = any<std::string>(),
               .count = any<std::size_t>(),
               .error = any<SurfaceError>(),
               .psnr_db = any<std::optional<double>>(),
               .distance = any<double>()});
  use(ViewSettings{.pixel_error = any<double>(), .fov_degrees = any<double>(), .screen_height_pixels = any<double>()});
  use(LodKind::kMesh, LodKind::kSplats);
  use<double>(any<LodManifest&>().screen_height_at(any<double>()));
  use<std::vector<double>>(any<LodManifest&>().screen_heights());
  use(LodManifest{.kind = any<LodKind>(),
                  .layout = any<std::string>(),
                  .bounds = any<Box>(),
                  .view = any<ViewSettings>(),
                  .levels = any<std::vector<LodLevel>>(),
                  .cull_distance = any<double>()});
  set_distances(any<LodManifest&>(), any<std::vector<double>>());
  set_distances(any<LodManifest&>());
  use<std::string>(to_json(any<LodManifest>()));
  use<LodManifest>(read_manifest(any<std::filesystem::path>()));
  use(SelectSettings{.bias = any<double>(), .hysteresis = any<double>(), .current = any<std::optional<std::size_t>>()});
  use<std::size_t>(select_level(any<LodManifest>(), any<double>(), any<SelectSettings>()));
  select_level(any<LodManifest>(), any<double>());
  use(LodTargets::Kind::kRatios, LodTargets::Kind::kCounts, LodTargets::Kind::kErrors);
  use(LodTargets{.kind = any<LodTargets::Kind>(), .values = any<std::vector<double>>()});
  validate(any<LodTargets>());
  use<std::vector<std::size_t>>(budgets_for(any<LodTargets>(), any<std::size_t>()));
  use(Bone{.name = any<std::string>(), .parent = any<std::optional<std::size_t>>()});
  use(Skeleton{.bones = any<std::vector<Bone>>(), .bone_of_vertex = any<std::vector<std::optional<std::size_t>>>()});
  use<std::string>(unique_node_name(any<std::string>(), any<std::size_t>()));
  use<const float*>(any<VertexAttribute&>().of(any<std::size_t>()));
  use(VertexAttribute{
      .name = any<std::string>(), .target = any<int>(), .components = any<int>(), .values = any<std::vector<float>>()});
  use<const Mesh&>(any<Primitive>());
  use<const VertexAttribute*>(any<Primitive&>().find(any<std::string_view>(), any<int>()));
  any<Primitive&>().find(any<std::string_view>());
  use<std::vector<VertexAttribute>>(any<Primitive>().attributes);
  use<std::vector<Primitive>>(any<Geometry>());
  use(Instance{.primitive = any<std::size_t>(), .to_world = any<Transform>(), .joints = any<std::vector<Transform>>()});
  use(BaseColour{.factor = any<Vec3>(),
                 .texture = any<std::shared_ptr<const Image>>(),
                 .texture_coordinates = any<std::string>(),
                 .texture_offset = any<std::array<float, 2>>(),
                 .texture_scale = any<std::array<float, 2>>()});
  use(Model(any<std::filesystem::path>(), any<std::optional<std::size_t>>()));
  use(Model(any<std::filesystem::path>()));
  use<const Geometry&>(any<Model&>().geometry());
  use<const std::vector<Instance>&>(any<Model&>().instances());
  use<const std::vector<std::filesystem::path>&>(any<Model&>().files());
  use<const std::vector<std::string>&>(any<Model&>().warnings());
  use<std::vector<BaseColour>>(any<Model&>().base_colours());
  use<Skeleton>(any<Model&>().skeleton());
  use<Mesh>(any<Model&>().posed(any<Geometry>()));
  use<std::size_t>(any<Model&>().drawn_triangles(any<Geometry>()));
  use<std::string>(any<Model&>().to_glb(any<Geometry>()));
  use<std::string>(any<Model&>().to_glb_with_msft_lod(any<std::vector<Geometry>>(), any<std::vector<double>>()));
  use<std::string>(any<Model&>().to_glb_with_lod_nodes(any<std::vector<Geometry>>()));
  use(MeshChainSettings{.targets = any<LodTargets>(), .lock_border = any<bool>()});
  use(MeshLevel{.geometry = any<Geometry>(), .triangles = any<std::size_t>(), .error = any<SurfaceError>()});
  use<std::vector<MeshLevel>>(build_mesh_chain(any<Model>(), any<MeshChainSettings>(), any<Progress>()));
  build_mesh_chain(any<Model>());
  use<Image>(preview_mesh_chain(any<std::vector<Model>>(), any<LodManifest>(), any<int>()));
  preview_mesh_chain(any<std::vector<Model>>(), any<LodManifest>());
  use(SplatChain{.levels = any<std::vector<Splats>>(), .errors = any<std::vector<double>>()});
  use<SplatChain>(build_splat_chain(any<Splats>(), any<LodTargets>(), any<Progress>()));
  build_splat_chain(any<Splats>());
  use<std::vector<double>>(measure_psnr(any<std::vector<Splats>>(), any<Progress>()));
  measure_psnr(any<std::vector<Splats>>());
  use<Image>(preview_splat_chain(any<std::vector<Splats>>(), any<LodManifest>(), any<int>()));
  preview_splat_chain(any<std::vector<Splats>>(), any<LodManifest>());
  use<Vec3>(weights_on_plane(any<Vec3>(), any<Vec3>(), any<Vec3>(), any<Vec3>()));
  use(ClosestPoint{.weights = any<Vec3>(), .distance_squared = any<float>()});
  use<ClosestPoint>(closest_on_triangle(any<Vec3>(), any<std::array<Vec3, 3>>()));
  use(Engine::kGodot, Engine::kUnreal, Engine::kUnity, Engine::kThree);
  use<Engine>(parse_engine(any<std::string_view>()));
  use<std::string_view>(name_of(any<Engine>()));
  use<std::string>(collision_name(any<Engine>(), any<std::string_view>()));
  use<std::string>(unreal_hull_name(any<std::string>(), any<std::size_t>()));
  use(Placement{
      .location = any<Vec3>(), .rotation_degrees = any<Vec3>(), .rotation = any<Quat>(), .scale = any<Vec3>()});
  use(SplatAxes::kConverted, SplatAxes::kUnchanged);
  use<Placement>(splat_placement(any<Engine>(), any<Transform>(), any<SplatAxes>()));
  splat_placement(any<Engine>(), any<Transform>());
  use(ObjGroup{.name = any<std::string>(), .comment = any<std::string>(), .mesh = any<Mesh>()});
  use<std::string>(obj_of_groups(any<std::vector<ObjGroup>>(), any<Frame>()));
  use(Slabs{.pieces = any<std::vector<Mesh>>(), .mean_offset_m = any<float>(), .worst_offset_m = any<float>()});
  use<Slabs>(cover_with_slabs(any<Mesh>(), any<std::size_t>(), any<double>()));
  cover_with_slabs(any<Mesh>(), any<std::size_t>());
  use<Vec3>(likely_up_axis(any<Mesh>()));
  apply_body_json(any<std::string_view>(), any<std::filesystem::path>(), any<BodyProperties&>());
  use<BodyProperties>(read_body_properties(any<std::filesystem::path>()));
  use<std::vector<std::string>>(changed_properties(any<BodyProperties>()));
  use<std::string>(to_physics_json(any<Body>()));
  use<Body>(read_physics_file(any<std::filesystem::path>()));
  use<std::array<std::array<double, 3>, 3>>(any<Matrix3>());
  use(MassProperties{.mass_kg = any<double>(),
                     .volume_m3 = any<double>(),
                     .centre_m = any<Vec3>(),
                     .inertia_kg_m2 = any<Matrix3>(),
                     .principal_inertia_kg_m2 = any<std::array<double, 3>>(),
                     .principal_axes = any<Quat>()});
  use<MassProperties>(mass_properties(any<Body>()));
  use(PlacedBody{.body = any<const Body*>(), .placement = any<Transform>()});
  use(HullMode::kPlanes, HullMode::kBox, HullMode::kSphere, HullMode::kNone);
  use(GroundMode::kRay, GroundMode::kSupplied, GroundMode::kAbsent);
  use(GroundHit{.point = any<Vec3>(), .normal = any<Vec3>()});
  use(GatherSettings{.radius_m = any<float>(),
                     .interval_s = any<float>(),
                     .object_types = any<std::vector<std::string>>(),
                     .channel = any<std::string>(),
                     .hulls = any<HullMode>(),
                     .max_planes = any<std::size_t>(),
                     .up = any<Vec3>(),
                     .ground = any<GroundMode>(),
                     .ground_hit = any<GroundHit>(),
                     .ground_thickness_m = any<float>()});
  use(GatheredShape{.body = any<std::size_t>(), .shape = any<std::size_t>(), .geometry = any<ShapeGeometry>()});
  use(Probe{.from = any<Vec3>(), .to = any<Vec3>(), .radius = any<float>()});
  use(PushedProbe{.probe = any<Probe>(), .touched = any<bool>(), .is_free = any<bool>()});
  use(Gathering(any<GatherSettings>()));
  use(Gathering());
  use(Gathering(any<Gathering>()));
  use<Gathering&>(any<Gathering&>().operator=(any<Gathering>()));
  use<bool>(any<Gathering&>().update(any<std::span<const PlacedBody>>(), any<Vec3>(), any<double>()));
  any<Gathering&>().gather(any<std::span<const PlacedBody>>(), any<Vec3>(), any<double>());
  any<Gathering&>().set_ground(any<std::optional<GroundHit>>());
  use<const std::vector<GatheredShape>&>(any<Gathering&>().shapes());
  use<const std::optional<BoxShape>&>(any<Gathering&>().ground());
  use<float>(any<Gathering&>().clearance(any<Probe>()));
  use<PushedProbe>(any<Gathering&>().push_out(any<Probe>()));
  use<PushedProbe>(any<Gathering&>().sweep(any<Probe>(), any<Vec3>()));
  use(SurfaceDistance(any<Mesh>()));
  use<const Mesh&>(any<SurfaceDistance&>().mesh());
  use<std::vector<float>>(any<SurfaceDistance&>().to(any<std::span<const Vec3>>(), any<float>()));
  any<SurfaceDistance&>().to(any<std::span<const Vec3>>());
  use(PiecesContent{.title = any<std::string>(),
                    .figures = any<std::string>(),
                    .input = any<Mesh>(),
                    .pieces = any<std::vector<Mesh>>(),
                    .pieces_are_closed = any<bool>(),
                    .up = any<Vec3>(),
                    .is_room = any<bool>()});
  use<Image>(render_pieces(any<PiecesContent>()));
  use(MarkerKind::kFloorHole, MarkerKind::kInvisibleWall, MarkerKind::kLeak, MarkerKind::kBackFace);
  use(Marker{.kind = any<MarkerKind>(), .position = any<Vec3>()});
  use(PreviewContent{.title = any<std::string>(),
                     .figures = any<std::string>(),
                     .verdict = any<std::string>(),
                     .passed = any<bool>(),
                     .standing_places = any<std::vector<Vec3>>(),
                     .unsupported = any<std::vector<Vec3>>(),
                     .markers = any<std::vector<Marker>>(),
                     .look_at = any<std::vector<Vec3>>()});
  use(PreviewSettings{.views = any<int>(), .view_width = any<int>()});
  use<Image>(render_preview(any<TracedScene>(), any<PreviewContent>(), any<PreviewSettings>(), any<Progress>()));
  render_preview(any<TracedScene>(), any<PreviewContent>());
  use(ShapeKind::kAuto, ShapeKind::kBox, ShapeKind::kSphere, ShapeKind::kCapsule, ShapeKind::kHull,
      ShapeKind::kDecompose, ShapeKind::kMesh);
  use(ShapeSettings{.kind = any<ShapeKind>(),
                    .tolerance_m = any<std::optional<float>>(),
                    .max_shapes = any<std::optional<std::size_t>>(),
                    .hull = any<HullLimits>(),
                    .up = any<std::optional<Vec3>>()});
  use(FittedShapes{.shapes = any<std::vector<Shape>>(),
                   .tolerance_m = any<float>(),
                   .mean_error_m = any<float>(),
                   .worst_error_m = any<float>()});
  use<FittedShapes>(fit_prop(any<Mesh>(), any<ShapeSettings>(), any<Progress>()));
  fit_prop(any<Mesh>());
  use<FittedShapes>(fit_room(any<Mesh>(), any<Vec3>(), any<ShapeSettings>(), any<Progress>()));
  fit_room(any<Mesh>(), any<Vec3>());
  use<bool>(looks_like_room(any<Mesh>(), any<Vec3>()));
  use<FittedShapes>(fit_bones(any<Model>(), any<double>(), any<ShapeSettings>()));
  fit_bones(any<Model>());
  use<std::vector<std::uint32_t>>(morton_order(any<std::span<const Vec3>>()));
  write_splat_ply(any<std::filesystem::path>(), any<Splats>());
  write_splat_spz(any<std::filesystem::path>(), any<Splats>());
  write_splat_sog(any<std::filesystem::path>(), any<Splats>());
  write_streamed_sog(any<std::filesystem::path>(), any<std::vector<Splats>>(),
                     any<std::vector<std::filesystem::path>>());
  write_streamed_sog(any<std::filesystem::path>(), any<std::vector<Splats>>());
  use(Route{.from = any<Vec3>(), .to = any<Vec3>()});
  use(RouteOutcome::kArrived, RouteOutcome::kFell, RouteOutcome::kStuck, RouteOutcome::kNoPath);
  use(kFallDepthM);
  use(kShortestRouteM);
  use(RouteResult{.outcome = any<RouteOutcome>(), .end = any<Vec3>(), .walked_m = any<float>()});
  use(NavigationMesh(any<Mesh>(), any<Frame>(), any<Agent>(), any<Progress>()));
  use(NavigationMesh(any<Mesh>(), any<Frame>()));
  use<Mesh>(any<NavigationMesh&>().surface());
  use<std::vector<double>>(any<NavigationMesh&>().islands_m2());
  use<double>(any<NavigationMesh&>().routable_m2());
  use<std::vector<Route>>(any<NavigationMesh&>().random_routes(any<std::size_t>(), any<std::uint64_t>()));
  use<std::vector<RouteResult>>(any<NavigationMesh&>().walk(any<Mesh>(), any<std::vector<Route>>(), any<Progress>()));
  any<NavigationMesh&>().walk(any<Mesh>(), any<std::vector<Route>>());
}
}  // namespace groundwork

namespace groundwork::draw {
void use_released_names() {
  use(Point{.x = any<float>(), .y = any<float>()});
  use(Segment{.from = any<draw::Point>(), .to = any<draw::Point>()});
  use<Vec3>(mix(any<Vec3>(), any<Vec3>(), any<float>()));
  use<Rgba>(to_rgba(any<Vec3>()));
  fill_rectangle(any<Image&>(), any<int>(), any<int>(), any<int>(), any<int>(), any<Vec3>());
  paste(any<Image&>(), any<Image>(), any<int>(), any<int>());
  draw_strokes(any<Image&>(), any<std::vector<Segment>>(), any<float>(), any<Vec3>());
  draw_disc(any<Image&>(), any<draw::Point>(), any<float>(), any<Vec3>());
  use<float>(draw_text(any<Image&>(), any<draw::Point>(), any<std::string_view>(), any<float>(), any<Vec3>()));
  use<float>(text_width(any<std::string_view>(), any<float>()));
}
}  // namespace groundwork::draw

namespace groundwork::tiles {
void use_released_names() {
  use<std::array<int, 3>>(any<Int3>());
  use(kSideNames);
  use<std::size_t>(volume(any<Int3>()));
  use<std::size_t>(index_of(any<Int3>(), any<Int3>()));
  use<Int3>(place_of(any<std::size_t>(), any<Int3>()));
  use<std::string>(text_of(any<Int3>(), any<int>(), any<std::string>()));
  text_of(any<Int3>(), any<int>());
  use<Int3>(any<Region&>().size());
  use<bool>(any<Region&>().contains(any<Int3>()));
  use(Region{.low = any<Int3>(), .end = any<Int3>()});
  use<std::uint32_t>(any<Colour>());
  use(Block());
  use(Block(any<Int3>()));
  use<Colour&>(any<Block&>().operator[](any<Int3>()));
  use<Colour>(any<Block&>().operator[](any<Int3>()));
  use<Int3, std::vector<Colour>>(any<Block>().size, any<Block>().colours);
  use<std::uint16_t>(any<TileId>());
  use(kMostOrientedTiles);
  use(Adjacency::kColours, Adjacency::kSockets, Adjacency::kPairs);
  use(Tile{.name = any<std::string>(),
           .cells = any<Int3>(),
           .mesh_file = any<std::filesystem::path>(),
           .mesh = any<Mesh>(),
           .from_mesh_file = any<Transform>(),
           .tiled_id = any<std::optional<std::uint32_t>>(),
           .first_oriented = any<std::array<int, 8>>()});
  use(OrientedTile{.tile = any<int>(),
                   .orientation = any<int>(),
                   .part = any<int>(),
                   .weight = any<double>(),
                   .look = any<Block>(),
                   .walkable_sides = any<std::uint8_t>(),
                   .inner_sides = any<std::uint8_t>()});
  use<std::size_t>(any<TileSet&>().words());
  use<const std::uint64_t*>(any<TileSet&>().neighbours(any<std::size_t>(), any<int>()));
  use<bool>(any<TileSet&>().fits(any<std::size_t>(), any<int>(), any<std::size_t>()));
  use(TileSet{.file = any<std::filesystem::path>(),
              .files = any<std::vector<std::filesystem::path>>(),
              .tiled_file = any<std::filesystem::path>(),
              .dimensions = any<int>(),
              .adjacency = any<Adjacency>(),
              .tile_size = any<Int3>(),
              .shared_border = any<bool>(),
              .cell_size_m = any<Vec3>(),
              .tiles = any<std::vector<Tile>>(),
              .oriented = any<std::vector<OrientedTile>>(),
              .neighbour_bits = any<std::vector<std::uint64_t>>()});
  use<TileSet>(read_tileset(any<std::filesystem::path>()));
  use<TileSet>(parse_tileset(any<std::string_view>(), any<std::filesystem::path>()));
  use<std::size_t>(count_pairs(any<TileSet>(), any<int>()));
  use<std::string>(name_of(any<TileSet>(), any<std::size_t>()));
  use<std::vector<TileId>>(select_tiles(any<TileSet>(), any<std::string_view>()));
  use(kLargestRadius);
  use<const std::uint64_t*>(any<NeighbourhoodTable&>().options(any<Int3>(), any<std::size_t>()));
  use<bool>(any<NeighbourhoodTable&>().allows(any<std::size_t>(), any<Int3>(), any<std::size_t>()));
  use(NeighbourhoodTable{.box = any<Region>(),
                         .tiles = any<std::size_t>(),
                         .words = any<std::size_t>(),
                         .bits = any<std::vector<std::uint64_t>>()});
  use(Neighbourhoods{.radius = any<int>(), .tables = any<std::vector<NeighbourhoodTable>>()});
  use<int>(default_radius(any<TileSet>()));
  use<Neighbourhoods>(bake(any<TileSet>(), any<int>()));
  use(CacheSettings{.radius = any<std::optional<int>>(), .rebuild = any<bool>()});
  use(CachedBake{.neighbourhoods = any<Neighbourhoods>(),
                 .file = any<std::filesystem::path>(),
                 .cached = any<bool>(),
                 .not_saved = any<std::string>()});
  use<CachedBake>(load_or_bake(any<TileSet>(), any<CacheSettings>()));
  load_or_bake(any<TileSet>());
  use<std::filesystem::path>(bake_path(any<TileSet>()));
  use<std::optional<int>>(baked_radius(any<TileSet>()));
  use(NearMiss{.tile = any<TileId>(),
               .differences = any<std::size_t>(),
               .voxel = any<Int3>(),
               .other_voxel = any<Int3>(),
               .colour = any<Colour>(),
               .other_colour = any<Colour>()});
  use(UnmatchedFace{.tile = any<TileId>(), .side = any<int>(), .nearest = any<std::optional<NearMiss>>()});
  use<bool>(any<Diagnosis&>().has_faults());
  use(Diagnosis{.unmatched = any<std::vector<UnmatchedFace>>(), .unplaceable = any<std::vector<TileId>>()});
  use<Diagnosis>(diagnose(any<TileSet>()));
  use<std::string>(text_of(any<Colour>()));
  use<Image>(draw_contact_sheet(any<TileSet>(), any<Diagnosis>()));
  use<Image>(draw_neighbourhood(any<TileSet>(), any<Neighbourhoods>(), any<TileId>()));
  use(kMostCells);
  use<std::array<bool, 3>>(any<Wrap>());
  use<TileId>(any<World&>().operator[](any<Int3>()));
  use(World{.size = any<Int3>(),
            .wrap = any<Wrap>(),
            .chunk = any<std::optional<std::array<int, 2>>>(),
            .cells = any<std::vector<TileId>>()});
  use(Pin{.region = any<Region>(), .tiles = any<std::vector<TileId>>()});
  use(Count{.tiles = any<std::vector<TileId>>(), .least = any<std::size_t>(), .most = any<std::size_t>()});
  use(Constraints{.pins = any<std::vector<Pin>>(),
                  .border = any<std::vector<TileId>>(),
                  .ground = any<std::vector<TileId>>(),
                  .sky = any<std::vector<TileId>>(),
                  .counts = any<std::vector<Count>>(),
                  .connected = any<bool>(),
                  .walkable = any<std::vector<TileId>>()});
  use(Fault{.cell = any<std::optional<Int3>>(), .what = any<std::string>()});
  use<bool>(any<Verdict&>().valid());
  use(Verdict{
      .bad_pairs = any<std::size_t>(), .broken_constraints = any<std::size_t>(), .faults = any<std::vector<Fault>>()});
  use<Verdict>(verify(any<TileSet>(), any<World>(), any<Constraints>()));
  verify(any<TileSet>(), any<World>());
  use<std::vector<std::size_t>>(count_tiles(any<TileSet>(), any<World>()));
  use<World>(read_world(any<std::filesystem::path>(), any<TileSet>()));
  write_world_json(any<std::filesystem::path>(), any<TileSet>(), any<World>());
  use<std::vector<std::filesystem::path>>(check_output(any<std::filesystem::path>(), any<TileSet>(), any<Int3>()));
  write_world(any<std::filesystem::path>(), any<TileSet>(), any<World>());
  use<std::vector<Colour>>(colours_of(any<TileSet>(), any<World>()));
  use<Mesh>(collision_mesh(any<TileSet>(), any<World>()));
  use(Order::kScanline, Order::kFewestOptions);
  use(GenerateSettings{.size = any<Int3>(),
                       .wrap = any<Wrap>(),
                       .seed = any<std::uint64_t>(),
                       .order = any<Order>(),
                       .constraints = any<Constraints>(),
                       .effort = any<double>(),
                       .neighbourhoods = any<const Neighbourhoods*>()});
  use(Failure{.proven_impossible = any<bool>(),
              .cell = any<Int3>(),
              .tiles = any<std::vector<TileId>>(),
              .cause = any<std::string>()});
  use(Generated{.world = any<World>(),
                .failure = any<std::optional<Failure>>(),
                .repairs = any<std::size_t>(),
                .fell_back = any<bool>()});
  use<Generated>(generate(any<TileSet>(), any<GenerateSettings>()));
  use<Generated>(regenerate(any<TileSet>(), any<World>(), any<Region>(), any<GenerateSettings>()));
  use<Generated>(generate_chunk(any<TileSet>(), any<std::array<int, 2>>(), any<GenerateSettings>()));
  use(ImportSettings{.subset = any<std::string>(),
                     .cell_size_m = any<std::optional<Vec3>>(),
                     .rotate = any<bool>(),
                     .mirror = any<bool>()});
  use<TileSet>(import_tileset(any<std::filesystem::path>(), any<std::filesystem::path>(), any<ImportSettings>()));
  import_tileset(any<std::filesystem::path>(), any<std::filesystem::path>());
  use<Block>(read_vox(any<std::filesystem::path>()));
  write_vox(any<std::filesystem::path>(), any<Int3>(), any<std::vector<Colour>>(),
            any<std::function<Block(const Region&)>>());
  for_each_cell(any<Region>(), [](Int3) {});
}
}  // namespace groundwork::tiles

// NOLINTEND
