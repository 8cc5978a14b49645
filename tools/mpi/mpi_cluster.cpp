// `join_cluster` for grp-mpi.

#include <mpi.h>

#include <algorithm>
#include <exception>

#include <libgroup/error.hpp>

#include "grp/cluster.hpp"

namespace grp {
namespace {

// A failed call ends the whole job, which is MPI's default.
class MpiCluster final : public libgroup::Cluster {
 public:
  MpiCluster() {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
  }
  MpiCluster(const MpiCluster&) = delete;
  MpiCluster& operator=(const MpiCluster&) = delete;
  MpiCluster(MpiCluster&&) = delete;
  MpiCluster& operator=(MpiCluster&&) = delete;

  // A rank that fails must not wait for the others. It exits, and the launcher then ends them.
  ~MpiCluster() override {
    if (std::uncaught_exceptions() == 0) MPI_Finalize();
  }

  [[nodiscard]] std::size_t rank() const override { return static_cast<std::size_t>(rank_); }
  [[nodiscard]] std::size_t size() const override { return static_cast<std::size_t>(size_); }

  void sum(std::span<std::uint64_t> values) override {
    constexpr std::size_t most = std::size_t{1} << 28;  // Counts are ints.
    for (; !values.empty(); values = values.subspan(std::min(most, values.size()))) {
      MPI_Allreduce(MPI_IN_PLACE, values.data(), static_cast<int>(std::min(most, values.size())),
                    MPI_UINT64_T, MPI_SUM, MPI_COMM_WORLD);
    }
  }

  std::size_t exchange(std::size_t to, std::span<const std::uint64_t> out, std::size_t from,
                       std::span<std::uint64_t> in) override {
    MPI_Status status;
    MPI_Sendrecv(out.data(), static_cast<int>(out.size()), MPI_UINT64_T, static_cast<int>(to), 0,
                 in.data(), static_cast<int>(in.size()), MPI_UINT64_T, static_cast<int>(from), 0,
                 MPI_COMM_WORLD, &status);
    int count = 0;
    MPI_Get_count(&status, MPI_UINT64_T, &count);
    return static_cast<std::size_t>(count);
  }

 private:
  int rank_ = 0;
  int size_ = 1;
};

}  // namespace

std::unique_ptr<libgroup::Cluster> join_cluster() {
  const std::optional<std::string> launched = launched_ranks();
  auto cluster = std::make_unique<MpiCluster>();
  if (!launched || *launched == std::to_string(cluster->size())) return cluster;
  throw libgroup::InputError(
      "the launcher started " + *launched + " ranks, but MPI finds " +
      std::to_string(cluster->size()) +
      ": use the launcher of the MPI that grp-mpi was built with, or for Slurm `srun --mpi=pmix`");
}

}  // namespace grp
