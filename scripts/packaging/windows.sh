#!/usr/bin/env bash
# Sourced by scripts/package. Everything for Windows is built here, with MinGW, into build-windows.
# shellcheck disable=SC2154 # setup.sh and common.sh set the variables

windows_build=$root/build-windows
toolchain=$root/scripts/packaging/mingw.cmake

# The Debian packages whose sources windows_libraries/ compiles.
compiled_packages=(libassimp-dev libdraco-dev libfmt-dev libmeshoptimizer-dev libminizip-dev
  librecast-dev libutf8proc-dev)

# apt-get, with the machine's own mirrors as sources of source code, and none of its lists changed.
source_apt() {
  local state=$windows_build/apt
  apt-get -qq -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$state" \
    -o "Dir::State::Lists=$state/lists" -o "Dir::Cache=$state/cache" -o APT::Sandbox::User=root \
    "$@" >&2
}

list_debian_sources() {
  local state=$windows_build/apt
  mkdir -p "$state"/{lists/partial,cache}
  # shellcheck disable=SC2016 # these are apt's own variables
  apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Origin: Debian' |
    sort -u >"$state/debian.list"
  if [[ ! -s $state/debian.list ]]; then
    echo "apt knows no mirror of Debian. On Debian, run apt-get update first." >&2
    return 1
  fi
  source_apt update
}

# Unpacks the source of each package, at the version that is installed, into sources/NAME. A folder
# that is there already is taken as it is, so a copy from elsewhere can stand in.
fetch_sources() {
  local package name wanted has_lists=false
  for package in "${compiled_packages[@]}"; do
    name=$(dpkg-query -W -f '${source:Package}' "$package")
    wanted=$name=$(dpkg-query -W -f '${source:Version}' "$package")
    [[ ! -d $windows_build/sources/$name ]] || continue

    echo "Fetching the source of $wanted" >&2
    $has_lists || list_debian_sources
    has_lists=true
    mkdir -p "$windows_build"/{downloads,sources}
    (cd "$windows_build/downloads" && source_apt source --download-only "$wanted")
    dpkg-source -q --no-copy -x "$windows_build/downloads/$name"_*.dsc "$windows_build/sources/$name"
  done
}

build_windows_libraries() {
  install_packages g++-mingw-w64-x86-64-posix libz-mingw-w64-dev libutfcpp-dev dpkg-dev
  fetch_sources
  echo "Building the libraries for Windows" >&2
  cmake -S "$root/scripts/packaging/windows_libraries" -B "$windows_build/libraries" -G Ninja \
    --toolchain "$toolchain" --log-level=WARNING -DSOURCES="$windows_build/sources" \
    -DCMAKE_INSTALL_PREFIX="$windows_build/prefix" -DCMAKE_INSTALL_MESSAGE=NEVER >&2
  cmake --build "$windows_build/libraries" --parallel "$(job_count)" --target install >&2
}

# build_for_windows PYTHON_VERSION [CMAKE_OPTION...]
build_for_windows() {
  local python=$1
  shift
  local its_home=$root/build/python-$python-windows
  install_wheel_tools "$python"
  CONDA_OVERRIDE_WIN=10 CONDA_SUBDIR=win-64 \
    install_from_conda "python-$python-windows" "python=$python"
  build build-windows --toolchain "$toolchain" -U '*Python3*' -DLEVELCOOK_TESTS=OFF \
    -DCMAKE_FIND_ROOT_PATH="$windows_build/prefix" -DCMAKE_PREFIX_PATH=/ \
    -DPython3_INCLUDE_DIR="$its_home/include" \
    -DPython3_LIBRARY="$its_home/libs/python${python/./}.lib" \
    -DPYBIND11_INCLUDE_DIR="$(pybind11_headers "$python")" "$@"
}

# stage_windows_cooker FOLDER puts the program there, with its licences.
stage_windows_cooker() {
  copy_licenses "$1/licenses" "${header_packages[@]}" "${compiled_packages[@]}" libutfcpp-dev \
    libz-mingw-w64-dev mingw-w64-common gcc-mingw-w64-base
  x86_64-w64-mingw32-strip -o "$1/levelcook.exe" "$windows_build/bin/levelcook.exe"
}

# package_windows STAGING_FOLDER [CMAKE_OPTION...]
package_windows() {
  local staging=$1 name=levelcook-$version-windows-x64 python
  shift
  local tree=$staging/$name

  install_packages zip
  build_windows_libraries
  build_for_windows "${pythons[0]}" "$@"

  echo "Making the zip" >&2
  stage_windows_cooker "$tree"
  cp -r "$root"/{README.md,docs,schemas} "$tree"
  mkdir "$tree/c"
  x86_64-w64-mingw32-strip -o "$tree/c/levelpack_c.dll" "$windows_build/bin/levelpack_c.dll"
  cp -r "$root/runtime-loader/c/include" "$windows_build/runtime-loader/c/liblevelpack_c.dll.a" "$tree/c"
  copy_sample "$tree/sample"
  rm -f "$packages/$name.zip"
  (cd "$staging" && zip -qr "$packages/$name.zip" "$name")

  for python in "${pythons[@]}"; do
    echo "Making the wheel for Python $python" >&2
    build_for_windows "$python" "$@"
    local wheel=$staging/wheel-$python
    stage_module "$wheel" "$windows_build/python/levelpack/_native.pyd" "$tree/licenses"
    x86_64-w64-mingw32-strip "$wheel/levelpack/_native.pyd"
    cp "$tree/levelcook.exe" "$wheel/levelpack/_cooker"
    make_wheel "$wheel" "$python" win_amd64
  done
}
