// Joins the other ranks, where `mpirun` or `srun` started this process.
//
// Loading MPI would slow the start of every command, so `grp` is built without it, and hands such a
// run over to its twin `grp-mpi`. `join_cluster` is all that differs between the two.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include <libgroup/cluster.hpp>

namespace grp {

/// How many ranks the launcher says that it started. Nothing without a launcher, or for one rank.
std::optional<std::string> launched_ranks();

/// Null for a process on its own.
std::unique_ptr<libgroup::Cluster> join_cluster();

}  // namespace grp
