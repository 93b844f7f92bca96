#!/usr/bin/env bash
# Sourced by scripts/package, after setup.sh: what the packages of every system share.

# shellcheck disable=SC2034,SC2154 # setup.sh sets root, and the other scripts use these
{
  packages=$root/build/packages
  version=$(grep -oE '[0-9]+(\.[0-9]+)+' "$root/runtime-loader/build_setup/Version.cmake")
  read -ra pythons <<<"${LEVELCOOK_PYTHONS:-3.11}"
}

# The Debian packages that go into the program on every system, as headers or as data.
# shellcheck disable=SC2034
header_packages=(libcli11-dev libfmt-dev libstb-dev libvalijson-dev libxxhash-dev rapidjson-dev
  libjs-three fonts-dejavu-core)

# copy_licenses FOLDER DEBIAN_PACKAGE...
copy_licenses() {
  local folder=$1 package
  shift
  mkdir -p "$folder"
  for package in "$@"; do
    cp "/usr/share/doc/$package/copyright" \
      "$folder/$(dpkg-query -W -f '${source:Package}' "$package").txt"
  done
  # Debian keeps the text of the longest licences once, and refers to it.
  grep -ohE '/usr/share/common-licenses/[[:alnum:].-]*[[:alnum:]]' "$folder"/*.txt | sort -u |
    while read -r text; do
      [[ ! -e $text ]] || install -D -m 644 -t "$folder/common-licenses" "$text"
    done
}

# copy_sample FOLDER: a small project to try the program on.
copy_sample() {
  mkdir -p "$1"
  cp -r "$root"/fixtures/fort/{assets,levels,schemas,levelcook.json} "$1"
}

# install_wheel_tools VERSION makes build/python-VERSION. Debian's pybind11 knows no newer Python.
install_wheel_tools() {
  install_from_conda "python-$1" "python=$1" 'scikit-build-core>=1' 'pybind11>=3' pip
}

pybind11_headers() {
  "$root/build/python-$1/bin/python" -c 'import pybind11; print(pybind11.get_include())'
}

# stage_module FOLDER NATIVE_MODULE LICENSES makes FOLDER/levelpack, for the cooker to be added to.
stage_module() {
  local package=$1/levelpack
  mkdir -p "$package/_cooker"
  cp -r "$root"/runtime-loader/python/levelpack/. "$2" "$package"
  cp -r "$3" "$package/licenses"
  copy_licenses "$package/licenses" pybind11-dev
}

# make_wheel FOLDER PYTHON_VERSION PLATFORM packs FOLDER/levelpack, as pyproject.toml describes it.
make_wheel() {
  local python=cp${2/./}
  "$root/build/python-$2/bin/python" -m pip wheel --quiet --no-index --no-deps --no-build-isolation \
    --wheel-dir "$packages" "$root" \
    -C wheel.cmake=false -C wheel.platlib=true -C "wheel.packages=$1/levelpack" \
    -C "wheel.tags=$python-$python-$3" -C 'wheel.exclude=__pycache__' >&2
}
