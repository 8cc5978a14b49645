// What reading costs, as whole processes.
//
// limit/: the time until `grp` refuses an input past a stated limit, with 1 GB of address space.
// scale/: the time to read a large file. Its counter x_tenth is that time over a tenth's.
#include <stdexcept>

#include "benchmarks/timing.hpp"

namespace {

using namespace test;

constexpr std::size_t top_degree = std::size_t{1} << 24;

// `pattern` for each of 1 to `count`, with `@` for that number.
std::string repeated(std::string_view pattern, std::size_t count) {
  std::string text;
  for (std::size_t i = 1; i <= count; ++i) {
    for (const char c : pattern) text += c == '@' ? std::to_string(i) : std::string(1, c);
  }
  return text;
}

// `FILE` among the arguments stands for a file that holds the text.
void add_limit(const std::string& name, const std::vector<std::string>& arguments,
               const std::function<std::string()>& text) {
  add_benchmark("limit/" + name, [=](benchmark::State& state) {
    const TemporaryFolder folder;
    std::vector<std::string> command{"prlimit", "--as=1000000000", grp_path};
    for (const std::string& argument : arguments)
      command.push_back(argument == "FILE" ? folder.write("input", text()) : argument);
    const Outcome result = run(command);
    if (result.exit_code != 3 || result.err.find("limit of") == std::string::npos)
      throw std::runtime_error("no refusal with a figure: " + result.err);
    state.counters["peak_MB"] = static_cast<double>(result.peak_bytes) / 1e6;
    return result.seconds;
  });
}

void add_limits() {
  const auto file = [](const std::string& name, const std::function<std::string()>& text) {
    add_limit(name, {"order", "FILE"}, text);
  };
  const std::string top = std::to_string(top_degree);
  const std::string swap = "(@," + top + ")";
  const std::string deep(100000, '[');
  for (const auto& [name, text] : std::vector<std::pair<std::string, std::string>>{
           {"degree/cycles", "(1," + top + "0)"},
           {"degree/gap", "G := Group(PermList([1.." + top + "0]));"},
           {"degree/magma", "G := PermutationGroup<" + top + "0 | >;"},
           {"degree/meataxe", "12 1 " + top + "0 1"},
           {"degree/images", "[0," + top + "0]"},
           {"degree/tws", "Set A " + top + " 2"},
           {"degree/kpuzzle", R"({"orbits":{"A":{"numPieces":)" + top + "0}}}"},
           {"storage/cycles", repeated(swap + "\n", 100)},
           {"storage/gap", repeated("a@ := " + swap + ";\n", 100)},
           {"storage/gap-products", "a := (1," + top + ");" + repeated("a := a * a * a;", 100)},
           {"storage/gap-powers", "a := (1," + top + ");" + repeated("a := a^3;", 100)},
           {"storage/gap-conjugates", "a := (1," + top + ");" + repeated("a := a^a;", 100)},
           {"storage/gap-commutators",
            "a := (1," + top + ");" + repeated("b := Comm(a, (1,2));", 100)},
           {"storage/gap-range", repeated("a := [1.." + top + "];", 100)},
           {"storage/magma",
            "G := PermutationGroup<" + top + " | " + repeated(swap + ",", 100) + "(1,2)>;"},
           {"storage/tws", "Set A " + top + " 1\nSolved\nEnd\n" + repeated("Move M@\nEnd\n", 100)},
           {"storage/kpuzzle", R"({"orbits":{"A":{"numPieces":)" + top +
                                   R"(,"numOrientations":1}},"moves":{)" +
                                   repeated(R"("M@":{},)", 100) + R"("R":{}}})"},
           {"nesting/gap", "a := " + deep + ";"},
           {"nesting/magma", "G := PermutationGroup<3 | " + deep},
           {"nesting/images", deep + "1"},
           {"nesting/json", "{\"a\":" + deep},
           {"exponent/gap", "a := (1,2)^99999999999999999999;"}}) {
    file(name, [copy = text] { return copy; });
  }
  file("size", [] { return std::string((std::size_t{1} << 27) + 1, ' '); });
  file("generators", [] { return repeated("(1,2)\n", (std::size_t{1} << 20) + 1); });
  add_limit("size/stream", {"order", "/dev/zero"}, {});
  add_limit("degree/builtin", {"order", "cube:5000"}, {});
  add_limit("storage/builtin", {"order", "pancake:100000"}, {});
  add_limit("nesting/word", {"apply", "cube:3", std::string(100000, '(')}, {});
  add_limit("exponent/word", {"apply", "cube:3", "R^99999999999999999999"}, {});
}

// Each text is one long cycle, or a list of its images.
void add_scale(const std::string& name, const std::function<std::string(std::size_t)>& text) {
  add_benchmark("scale/" + name, [text](benchmark::State& state) {
    const TemporaryFolder folder;
    const auto seconds = [&](std::size_t points) {
      return median_run({grp_path, "convert", folder.write("input", text(points)), "--to", "gap"},
                        std::to_string(points))
          .seconds;
    };
    const double whole = seconds(2000000);
    state.counters["x_tenth"] = whole / seconds(200000);
    return whole;
  });
}

void add_scales() {
  using std::to_string;
  const auto cycle = [](std::size_t n) { return '(' + repeated("@,", n - 1) + to_string(n) + ')'; };
  const auto images = [](std::size_t n) { return to_string(n) + repeated(" @", n - 1); };
  const auto list = [](std::size_t n) { return '[' + repeated("@,", n - 1) + "0]"; };
  add_scale("cycles", cycle);
  add_scale("gap", [=](std::size_t n) { return "G := Group(" + cycle(n) + ");"; });
  add_scale("magma", [=](std::size_t n) {
    return "G := PermutationGroup<" + to_string(n) + " | " + cycle(n) + ">;";
  });
  add_scale("meataxe", [=](std::size_t n) { return "12 1 " + to_string(n) + " 1\n" + images(n); });
  add_scale("images", list);
  add_scale("json", [=](std::size_t n) { return R"({"generators":[)" + list(n) + "]}"; });
  add_scale("tws", [=](std::size_t n) {
    return "Set A " + to_string(n) + " 1\nSolved\nEnd\nMove M\nA\n" + images(n) + "\nEnd\n";
  });
}

}  // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  add_limits();
  add_scales();
  benchmark::RunSpecifiedBenchmarks();
}
