#include "commands.h"
#include "groundwork/jobs/align.h"

namespace groundwork::cli {

void add_align_command(Program& program) {
  Command& command = program.add("align", "Find how one scan, mesh or point cloud lies on another",
                                 {"gscollide align Hall.spz Flat.sog --save-settings",
                                  "gscollide align collider.glb Flat.sog --scale -o placed.ply",
                                  "gscollide align Hall.spz Flat.sog --pairs pairs.txt --preview both.png"});
  auto& request = command.request<jobs::AlignScans>();
  command.positional("MOVING", request.moving, "Splats, a mesh or a point cloud");
  command.positional("FIXED", request.fixed, "What to lay it on, which may be of another kind");
  command.flag("--scale", request.scale, "Find a scale too");
  command.repeatable("--pairs", "FILE|X,Y,Z,X2,Y2,Z2",
                     "Three or more points of MOVING, each with the same point of FIXED; a file has a pair a line",
                     [&request](const std::string& text) {
                       const std::optional<std::vector<double>> numbers = parse_numbers(text);
                       if (!numbers || numbers->size() == 1) return request.pair_files.push_back(path_of(text));
                       if (numbers->size() % 6 != 0) expected("a file, or six numbers for each pair", text);
                       for (auto n = numbers->begin(); n != numbers->end(); n += 6)
                         request.pairs.push_back({{n[0], n[1], n[2]}, {n[3], n[4], n[5]}});
                     });
  command.path("-o,--output", request.output, "Write MOVING in its new place");
  command.path("--preview", request.preview, "Draw both, before and after, as a PNG");
  command.overwrite_flag(request.overwrite_edited);
  command.flag("--save-settings", request.save_settings, "Keep the matrix in MOVING's <Name>.scan.json");
  command.off_switch("--no-settings", request.use_settings, "Ignore <Name>.scan.json");
  command.name_setting("use_settings", "--no-settings");
  add_frame_flags(command, request.frame);
  add_build_flags(command, request.build);
}

}  // namespace groundwork::cli
