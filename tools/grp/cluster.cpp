#include "grp/cluster.hpp"

#include <cstdlib>
#include <string_view>

namespace grp {

std::optional<std::string> launched_ranks() {
  const char* size = std::getenv("OMPI_COMM_WORLD_SIZE");
  if (size == nullptr) size = std::getenv("PMI_SIZE");
  if (size == nullptr && std::getenv("PMIX_RANK") != nullptr)
    size = std::getenv("SLURM_STEP_NUM_TASKS");
  if (size == nullptr || std::string_view{size} == "1") return std::nullopt;
  return size;
}

}  // namespace grp
