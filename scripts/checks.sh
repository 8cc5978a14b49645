# What the scripts that use an installed copy share. It leaves them in an empty folder, $work.
set -euo pipefail
project=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

step() { echo "${0##*/}: $*"; }
quietly() { "$@" >"$work/log" 2>&1 || { cat "$work/log" >&2; return 1; }; }

# expect TEXT COMMAND...
expect() {
  local wanted=$1 found
  found=$("${@:2}")
  [[ $found == *"$wanted"* ]] || { echo "expected '$wanted' from ${*:2}, found: $found" >&2; return 1; }
}

# Installs the release build under a prefix.
install_to() {
  quietly "$project/scripts/build" grp grp_manual
  quietly cmake --install "$project/build/release" --prefix "$1"
}

# build_consumer FOLDER [CMAKE OPTION...], for a copy of tests/consumer.
build_consumer() {
  quietly cmake -S "$1" -B "$1/build" -G Ninja "${@:2}"
  quietly cmake --build "$1/build" --parallel "$(nproc)"
  expect '43252003274489856000 8' "$1/build/consumer"
}

# check_samples TREE PREFIX: builds a tree's tests/consumer, with the C++ samples of its docs, against
# an installed copy, and runs them. A sample with no main is the body of one. If the next block is
# marked `output`, the sample must print just that.
check_samples() {
  cp -r "$1/tests/consumer" found
  awk '/^```cpp$/ { out = "found/sample" ++n ".cpp"; next }
       /^```output$/ { out = "found/sample" n ".out"; next }
       /^```/ { out = "" } out { print > out }' "$1/README.md" "$1"/docs/*.md
  local sample
  for sample in $(grep -L 'int main' found/sample*.cpp); do
    sed -i -e '1i #include <iostream>\n#include <libgroup/libgroup.hpp>\nint main() {' -e '$a }' "$sample"
  done
  build_consumer found -DCMAKE_PREFIX_PATH="$2"
  ln -s "$2/share/libgroup/data" data
  for sample in found/sample*.cpp; do
    quietly "found/build/$(basename "$sample" .cpp)"
    [[ ! -e ${sample%.cpp}.out ]] || diff -u "${sample%.cpp}.out" "$work/log"
  done
}
