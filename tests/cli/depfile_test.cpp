// Depfiles, as Make and Ninja themselves read them.
#include <fstream>
#include <thread>

#include "workshop.h"

namespace groundwork::test {
namespace {

constexpr const char* kWedge = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n";

class Depfile : public Workshop, public testing::WithParamInterface<const char*> {
 protected:
  // The build files name only a script, so that the depfile alone has to spell the input.
  void set_up(const std::string& input) const {
    write_file(folder_ / input, kWedge);
    write_file(folder_ / "input", input);
    write_file(folder_ / "step.sh", "echo >>out/runs; exec '" + binary("gscollide").string() +
                                        "' shapes \"$(cat input)\" --kind hull --up +z -o out/a.json --depfile "
                                        "out/a.d 2>out/log\n");
    write_file(folder_ / "out/runs", "");
    write_file(folder_ / "Makefile", "out/a.json:\n\tsh step.sh\n-include out/a.d\n");
    write_file(folder_ / "build.ninja",
               "builddir = state\nrule step\n command = sh step.sh\n depfile = out/a.d\n restat = 1\n"
               "build out/a.json: step\n");
  }
  // Whether the tool ran the command.
  bool builds() const {
    const std::size_t before = read_bytes(folder_ / "out/runs").size();
    const Outcome outcome = call({std::string("/usr/bin/") + GetParam()});
    EXPECT_EQ(outcome.exit_code, 0) << outcome.out << outcome.err;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));  // so that what follows gets a later date
    return read_bytes(folder_ / "out/runs").size() > before;
  }
  Json body() const { return Json::parse(read_bytes(folder_ / "out/a.json")); }
};

TEST_P(Depfile, RebuildsOnceForAChangeOrWarnsOfThePath) {
  const std::string spellable = " #$=:%[]()~,!+@{}", for_make = "'&\"<>^`", for_neither = ";|*?\\";
  const std::string letters = spellable + for_make + for_neither;
  for (const char letter : letters) {
    const std::string input = std::string("a") + letter + "b/wedge.obj";
    SCOPED_TRACE(input);
    std::filesystem::remove_all(folder_ / "out");
    set_up(input);
    EXPECT_TRUE(builds());
    const std::string log = read_bytes(folder_ / "out/log"), before = body().dump();
    const bool is_spellable = spellable.find(letter) != std::string::npos;
    EXPECT_EQ(holds(log, input) && holds(log, "out/a.d"), !is_spellable) << log;
    const bool settles = is_spellable || (holds(for_make, {letter}) && GetParam() == std::string("make"));
    EXPECT_FALSE(builds() && settles);
    write_file(folder_ / input, std::string(kWedge) + "v 2 2 2\nf 2 3 5\n");
    EXPECT_TRUE(builds());
    EXPECT_NE(body().dump(), before);
    EXPECT_FALSE(builds() && settles);
  }
}

TEST_P(Depfile, RunsOnceForANewDateAlone) {
  set_up("assets/wedge.obj");
  builds();
  std::ofstream(folder_ / "assets/wedge.obj") << kWedge;
  EXPECT_TRUE(builds());
  EXPECT_FALSE(builds());
}

TEST_P(Depfile, RebuildsWhenASideFileComesOrGoes) {
  for (const std::string folder : {"assets/", "out/", ""}) {
    SCOPED_TRACE(folder);
    std::filesystem::remove_all(folder_ / "out");
    set_up(folder + "wedge.obj");
    builds();
    builds();  // Ninja's own log may be new in a watched folder
    EXPECT_FALSE(builds());
    const Json plain = body();
    write_file(folder_ / (folder + "wedge.body.json"), R"({"version": 1, "mass_kg": 123.5})");
    EXPECT_TRUE(builds());
    EXPECT_TRUE(holds(body().dump(), "123.5"));
    EXPECT_FALSE(builds());
    std::filesystem::remove(folder_ / (folder + "wedge.body.json"));
    EXPECT_TRUE(builds());
    EXPECT_EQ(body(), plain);
    EXPECT_FALSE(builds());
  }
}

INSTANTIATE_TEST_SUITE_P(Tools, Depfile, testing::Values("make", "ninja"),
                         [](const auto& info) { return std::string(info.param); });

}  // namespace
}  // namespace groundwork::test
