// `join_cluster` for grp: under a launcher, the process becomes grp-mpi.

#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include <libgroup/error.hpp>

#include "grp/cluster.hpp"

namespace grp {

std::unique_ptr<libgroup::Cluster> join_cluster() {
  const std::optional<std::string> size = launched_ranks();
  if (!size) return nullptr;

  std::vector<std::string> words;
  std::ifstream in{"/proc/self/cmdline"};
  for (std::string word; std::getline(in, word, '\0');) words.push_back(word);
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  const std::string twin =
      std::filesystem::read_symlink("/proc/self/exe").replace_filename("grp-mpi");
  execv(twin.c_str(), arguments.data());
  throw libgroup::InputError("a search on " + *size + " ranks needs " + twin +
                             ", which is built where MPI is installed");
}

}  // namespace grp
