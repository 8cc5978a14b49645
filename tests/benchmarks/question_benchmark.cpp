// The questions of suites/questions.csv in the reference folder, and least images of sets.
//
// grp is timed as a whole process. GAP is told the order, and timed on the question alone, for up
// to 15 s. If it is not on PATH, its times are those of the table, which are of another machine.
//
// x_gap     GAP's time over grp's.
// mixed_ms  grp's time with the points shuffled and the generators mixed.
#include <cmath>
#include <filesystem>
#include <iostream>
#include <map>

#include <libgroup/libgroup.hpp>
#include <nlohmann/json.hpp>

#include "benchmarks/timing.hpp"
#include "support/reference.hpp"
#include "support/samples.hpp"

namespace {

using namespace test;
using libgroup::Permutation;
using Row = std::vector<std::string>;

constexpr double gap_limit = 15;

// Nothing if the script, which ends by printing "took" and nanoseconds, ran out of time.
std::optional<double> gap_seconds(const std::string& script, double limit,
                                  std::string* before = nullptr) {
  const std::string out =
      run({"timeout", "-s", "KILL", std::to_string(limit + 2), "gap", "-q", "-A", "-o", "8g"},
          script)
          .out;
  const std::size_t at = out.find("took");
  if (at == std::string::npos) return std::nullopt;
  if (before != nullptr) *before = out.substr(0, at);
  return std::stod(out.substr(at + 4)) / 1e9;
}

std::string timed(const std::string& work) {
  return "start := NanosecondsSinceEpoch();; answer := " + work +
         ";; start := NanosecondsSinceEpoch() - start;;\n";
}

double time_gap(const Generators& generators, const Row& row) {
  if (!is_on_path("gap")) return row[6][0] == '>' ? gap_limit : std::stod(row[6]);
  const std::string& a = row[3];
  const std::map<std::string, std::string> work{
      {"centre", "Size(Centre(G))"},
      {"centraliser", "Size(Centraliser(G, " + a + "))"},
      {"conjugate", "IsConjugate(G, " + a + ", " + row[4] + ")"},
      {"keep", "Size(Stabiliser(G, [" + a + "], OnSets))"},
      {"intersect", "Size(Intersection(G, G^" + a + "))"},
      {"normaliser", "Size(Normaliser(G, Group(" + a + ")))"},
      {"sylow", "Size(SylowSubgroup(G, " + a + "))"},
      {"factors", "List(CompositionSeries(G), Size)"},
      {"classes", "List(ConjugacyClasses(G), Size)"}};
  const std::string script = "G := Group([" + to_source(generators) + "]);; SetSize(G, " + row[1] +
                             ");;\n" + timed(work.at(row[2])) +
                             "Print(\"took \", start, \"\\n\");\n";
  return std::min(gap_limit, gap_seconds(script, gap_limit).value_or(gap_limit));
}

std::string answer_in(const std::string& out) {
  const auto json = nlohmann::json::parse(out);
  if (json.contains("conjugate")) return json["conjugate"].dump();
  if (json.contains("count")) return json["count"];
  if (!json.contains("composition_factors")) return json["order"];
  std::string text;
  for (const auto& factor : json["composition_factors"])
    text += (text.empty() ? "" : " ") + factor["order"].get<std::string>() + '^' +
            factor["count"].dump();
  return text;
}

// With every point renamed by `shuffle`.
Outcome ask(Generators generators, const Row& row, const Permutation& shuffle) {
  const TemporaryFolder folder;
  const auto element = [&](std::size_t column) {
    return conjugate(libgroup::parse_permutation(row[column]), shuffle);
  };
  for (Permutation& generator : generators) generator = conjugate(generator, shuffle);
  const std::string& question = row[2];
  Row command{grp_path, "subgroup", folder.write("group", to_source(generators)), "--" + question};
  if (question == "centraliser" || question == "normaliser")
    command.push_back(to_string(element(3)));
  if (question == "sylow") command.push_back(row[3]);
  if (question == "keep") {
    command.emplace_back();
    for (const std::uint64_t point : numbers_in(row[3]))
      command.back() += std::to_string(shuffle(static_cast<libgroup::Point>(point))) + ' ';
  }
  if (question == "intersect") {
    for (Permutation& generator : generators) generator = conjugate(generator, element(3));
    command.push_back(folder.write("other", to_source(generators)));
  }
  if (question == "conjugate")
    command = {grp_path, question, command[2], to_string(element(3)), to_string(element(4))};
  if (question == "factors") command = {grp_path, "structure", command[2]};
  if (question == "classes") command = {grp_path, question, command[2]};
  command.insert(command.end(), {"--format", "json"});
  std::vector<Outcome> runs{run(command), run(command), run(command)};
  std::ranges::sort(runs, {}, &Outcome::seconds);
  return runs[1];
}

void add_questions(std::vector<double>& ratios) {
  for (const Row& row : read_reference("suites/questions.csv")) {
    if (row[0] == "file") continue;
    add_benchmark("questions/" + std::filesystem::path{row[0]}.stem().string() + '/' + row[2],
                  [&ratios, row](benchmark::State& state) {
                    const Generators generators =
                        libgroup::load(reference_path("public/" + row[0])).generators();
                    Random random{1};
                    const Outcome own = ask(generators, row, {});
                    const Outcome other =
                        ask(mixed(generators, random), row,
                            random_permutation(random, libgroup::Group{generators}.degree()));
                    if (answer_in(own.out) != answer_in(other.out) ||
                        (!row[5].empty() && answer_in(own.out) != row[5]))
                      throw std::runtime_error("a wrong answer");
                    const double gap = time_gap(generators, row);
                    state.counters["mixed_ms"] = 1000 * other.seconds;
                    state.counters["x_gap"] = gap / own.seconds;
                    if (gap > 0.1) ratios.push_back(gap / own.seconds);
                    return own.seconds;
                  });
  }
}

// Against the package `images`, if GAP has it.
void add_least_images(const std::string& name, const Generators& generators, std::size_t size,
                      std::size_t count) {
  add_benchmark("images/" + name + '/' + std::to_string(size), [=](benchmark::State& state) {
    Random random{1};
    const std::size_t degree = libgroup::Group{generators}.degree();
    std::string lines;
    std::string list;
    for (std::size_t i = 0; i < count; ++i) {
      std::string set;
      const Permutation shuffle = random_permutation(random, degree);
      for (libgroup::Point p = 1; p <= size; ++p)
        set += (p == 1 ? "" : ",") + std::to_string(shuffle(p));
      lines += set + '\n';
      list += "Set([" + set + "]),\n";
    }
    const TemporaryFolder folder;
    const Outcome own = median_run(
        {grp_path, "image", to_source(generators), "--sets", folder.write("sets", lines)});
    if (!is_on_path("gap")) return own.seconds;
    std::string theirs;
    const auto gap =
        gap_seconds("loaded := LoadPackage(\"images\", false);; G := Group([" +
                        to_source(generators) + "]);; order := Size(G);; sets := [" + list +
                        "];;\n" + timed("List(sets, s -> MinimalImage(G, s, OnSets))") +
                        "if loaded = true then Print(answer, \"took \", start, \"\\n\"); fi;\n",
                    300, &theirs);
    if (gap && numbers_in(theirs) != numbers_in(own.out))
      throw std::runtime_error("GAP gives other images");
    if (gap) state.counters["x_gap"] = *gap / own.seconds;
    return own.seconds;
  });
}

// Sym(10) x Sym(10), on the rows and the columns.
Generators grid() {
  std::vector<libgroup::Points> cells;
  for (libgroup::Point i = 0; i < 100; ++i) cells.push_back({1 + i / 10, 11 + i % 10});
  return action_on(libgroup::load("product:sym:10+sym:10").generators(), cells);
}

}  // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  std::vector<double> ratios;
  add_questions(ratios);
  for (const std::size_t size : {6U, 12U})
    add_least_images("M24", libgroup::load("mathieu:24").generators(), size, 500);
  for (const std::size_t size : {10U, 20U, 30U}) add_least_images("grid", grid(), size, 50);
  benchmark::RunSpecifiedBenchmarks();
  double logs = 0;
  for (const double ratio : ratios) logs += std::log(ratio);
  if (!ratios.empty()) {
    std::cerr << "over the " << ratios.size()
              << " questions on which GAP needs over 0.1 s, x_gap is at least "
              << std::ranges::min(ratios) << ", and its geometric mean is "
              << std::exp(logs / static_cast<double>(ratios.size())) << '\n';
  }
}
