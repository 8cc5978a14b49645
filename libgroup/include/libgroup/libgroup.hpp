// The whole public interface, except for boost_graph.hpp.
#pragma once

#include <libgroup/actions.hpp>
#include <libgroup/bfs.hpp>
#include <libgroup/chain.hpp>
#include <libgroup/convert.hpp>
#include <libgroup/elements.hpp>
#include <libgroup/error.hpp>
#include <libgroup/graph.hpp>
#include <libgroup/group.hpp>
#include <libgroup/homomorphism.hpp>
#include <libgroup/integer.hpp>
#include <libgroup/kernel.hpp>
#include <libgroup/laws.hpp>
#include <libgroup/load.hpp>
#include <libgroup/permutation.hpp>
#include <libgroup/plot.hpp>
#include <libgroup/proof.hpp>
#include <libgroup/puzzle.hpp>
#include <libgroup/save.hpp>
#include <libgroup/solver.hpp>
#include <libgroup/structure.hpp>
#include <libgroup/subgroups.hpp>
#include <libgroup/suggest.hpp>
#include <libgroup/sweep.hpp>
#include <libgroup/version.hpp>
#include <libgroup/word.hpp>
