#!/usr/bin/env bash
# Sourced by the other scripts: the package lists, and how to install and build.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# shellcheck disable=SC2034 # used by the scripts that source this one
{
  build_packages=(g++ cmake ninja-build ccache libassimp-dev libdraco-dev zlib1g-dev libminizip-dev
    rapidjson-dev libvalijson-dev libcli11-dev libmeshoptimizer-dev libfmt-dev librecast-dev
    libxxhash-dev libstb-dev libutf8proc-dev libjs-three fonts-dejavu-core)
  python_packages=(pybind11-dev python3-dev)
  test_packages=(catch2 python3-pytest python3-pytest-xdist python3-numpy gltfpack draco xxhash make)
  blender_packages=(blender python3-numpy xvfb libgl1-mesa-dri)
  bench_packages=(libbullet-dev gltfpack python3-numpy time)
}

# Installs those of the Debian packages that are missing. On another system it lists them, and
# carries on.
install_packages() {
  local package state missing=() sudo=()
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu." \
      "If the build fails, install your system's equivalents of: $*" >&2
    return
  fi
  for package in "$@"; do
    state=$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) || state=unknown
    [[ $state == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || sudo=(sudo)
  echo "Installing ${missing[*]}" >&2
  "${sudo[@]}" apt-get update -qq >&2
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

job_count() { echo "${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}"; }

# [build_targets='NAME...'] build FOLDER [CMAKE_OPTION...]. It prints to standard error, so that a script's own
# output can be piped.
build() {
  local folder=$root/$1 generator=() targets
  shift
  read -ra targets <<<"${build_targets:-all}"
  export CCACHE_BASEDIR=${CCACHE_BASEDIR:-$root} # so that checkouts share one cache
  if [[ ! -e $folder/CMakeCache.txt ]] && command -v ninja >/dev/null; then generator=(-G Ninja); fi
  if [[ ! -e $folder/cmake_install.cmake ]] || (($#)); then
    cmake -S "$root" -B "$folder" "${generator[@]}" --log-level=WARNING "$@" >&2
  fi
  cmake --build "$folder" --parallel "$(job_count)" --target "${targets[@]}" >&2
}

# run_pytest [OPTION...], on every core.
run_pytest() {
  (cd "$root" && "$(python_with 'pytest, xdist, numpy')" -m pytest -q -n "$(job_count)" "$@")
}

# Debian's packages of pytest and numpy belong to Debian's Python, which may not be the first on the
# PATH.
python_with() {
  local python
  for python in /usr/bin/python3 python3; do
    if "$python" -c "import $1" 2>/dev/null; then
      echo "$python"
      return
    fi
  done
  echo "No Python here has $1" >&2
  return 1
}

# install_from_conda FOLDER PACKAGE..., under build/.
install_from_conda() {
  local conda folder=$root/build/$1
  shift
  [[ $(cat "$folder/asked_for" 2>/dev/null) == "$*" ]] && return

  conda=$(command -v micromamba || command -v mamba || command -v conda) || {
    echo "These come from conda-forge, so install micromamba, mamba or conda first: $*" >&2
    return 1
  }
  rm -rf "$folder"
  "$conda" create -y -q -p "$folder" --override-channels -c conda-forge "$@" >&2 &&
    echo "$*" >"$folder/asked_for"
}

# Makes build/peers, where tests/benchmarks looks for them.
install_peers() { install_from_conda peers embree=4 jolt-physics=5.5; }

# Makes build/conda, with Panda3D, the linters and the wheel's builder.
install_conda_tools() {
  # The same Python as the one that the module is built for, so that it can import it.
  local version
  version=$(python3 -c 'import sys; print(*sys.version_info[:2], sep=".")')
  install_from_conda conda "python=$version" panda3d=1.10 ruff=0.16 mypy numpy pip \
    scikit-build-core pybind11 actionlint
}
