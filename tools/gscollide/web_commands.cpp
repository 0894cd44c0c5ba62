#include <spawn.h>
#include <unistd.h>

#include <fcntl.h>
#include <csignal>
#include <iostream>

#include "commands.h"
#include "groundwork/jobs/web.h"

namespace groundwork::cli {
namespace {

volatile std::sig_atomic_t was_interrupted = 0;

// A second signal ends the process at once.
void stop_on_signals() {
  struct sigaction action {};
  action.sa_handler = [](int) { was_interrupted = 1; };
  action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) sigaction(signal, &action, nullptr);
}

// The same holds in a build folder and under an installation's prefix.
jobs::Path page_folder() {
  std::error_code ignored;
  return (std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path() / GROUNDWORK_PAGES_FROM_BIN)
      .lexically_normal();
}

// In a session of its own, so that Ctrl-C leaves the browser open.
bool open_browser(std::string url) {
  std::string program = "xdg-open";
  const std::array<char*, 3> arguments{program.data(), url.data(), nullptr};
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  for (const int stream : {0, 1, 2}) posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_RDWR, 0);
  posix_spawn_file_actions_addclosefrom_np(&files, 3);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
  const int failure = posix_spawnp(nullptr, program.c_str(), &files, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  return failure == 0;
}

void add_detail_flags(Command& command, jobs::PageDetail& detail) {
  command.number("--max-splats", "N", detail.max_splats, {1000, 1e9},
                 "Draw at most this many at once; a scan with more gets levels of detail");
  command.number("--cell", "M", detail.cell_m, {1, 1e7}, "The size of the collision's chunks");
}

void add_view(Program& program) {
  Command& command = program.add(
      "view", "Walk a scan in the browser, and fix it there",
      {"gscollide view Flat.sog", "gscollide view Flat.sog edited.obj --port 0 --no-open", "gscollide view town.glb"});
  auto& request = command.options<jobs::ViewScene>();
  bool& stays_closed = command.options<bool>();
  command.positional("SCENE", request.scene, "Splats; or by itself a mesh, an .lci or a tile world's .glb");
  command.positional("MESH", request.mesh, "Its collision, made if it is missing (default: <Name>.collision.ply)",
                     false);
  command.values("--with", "SCENE", request.more_scenes, "A further part of the scene");
  command.name_setting("more_scenes", "--with");
  command.number("--port", "N", request.port, {0, 65535}, "Serve on this port; 0 for any (default: 8750, or else any)");
  command.flag("--no-open", stays_closed, "Only print the address");
  command.number("--level", "N", request.level, {0, 63}, "Level of detail to read; 0 is the finest");
  add_frame_flags(command, request.frame);
  add_kind_flag(command, request.kind, request.scan);
  add_scan_flags(command, request.scan);
  add_detail_flags(command, request.detail);
  command.run_with([&](const jobs::Context& context) {
    stop_on_signals();
    request.page_folder = page_folder();
    request.should_stop = [] { return was_interrupted != 0; };
    request.on_ready = [&](const std::string& url) {
      const bool is_open = !stays_closed && open_browser(url);
      context.log(jobs::LogLevel::kInfo,
                  std::string(is_open ? "Opening this address in your browser" : "Open this address in a browser") +
                      "; Ctrl-C stops the server");
      std::cout << (command.common_flags().json ? "{\"url\": " + json_string(url) + "}" : url) << '\n' << std::flush;
    };
    run(request, context);
    return jobs::Report{};  // the address was all there is to print
  });
}

void add_publish(Program& program) {
  Command& command =
      program.add("publish", "Write a static web site in which anyone can walk through a scan",
                  {"gscollide publish Flat.sog -o site", "gscollide publish Flat.sog -o site --title 'Our flat'"});
  auto& request = command.request<jobs::PublishSite>();
  command.positionals("SCENE", request.inputs, "Splat files or scene folders, read as one scene");
  command.value("-o,--output", "DIR", request.output, "The site's folder (default: <Name>.site)", path_of);
  command.value("--title", "TEXT", request.title, "What the page is called (default: <Name>)");
  command.overwrite_flag(request.overwrite_edited);
  add_detail_flags(command, request.detail);
  command.number("--level", "N", request.level, {0, 63}, "Level of detail to read; 0 is the finest");
  add_frame_flags(command, request.settings.up, request.settings.metres_per_unit);
  add_kind_flag(command, request.settings.kind, request.scan);
  add_scan_flags(command, request.scan);
  add_collision_flags(command, request.settings);
  add_edit_flags(command, request.settings.edits, request.edit_files, &request.scan.edits_origin);
  add_build_flags(command, request.build);
  command.before_run([&](const CommonFlags&) { request.page_folder = page_folder(); });
}

}  // namespace

void add_web_commands(Program& program) {
  add_view(program);
  add_publish(program);
}

}  // namespace groundwork::cli
