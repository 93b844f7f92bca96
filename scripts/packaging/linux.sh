#!/usr/bin/env bash
# Sourced by scripts/package. The .deb asks the system for our libraries. The archive and the wheels
# bring Debian's along.
# shellcheck disable=SC2154 # setup.sh and common.sh set the variables

# The libraries that a program needs, but for those that every Linux has.
own_libraries_of() {
  ldd "$1" | awk '$2 == "=>" && $1 !~ /^(libc|libm|libgcc_s|libstdc\+\+)\.so/ { print $3 }'
}

# look_for_libraries FILE FOLDER, which is given from the file's own.
look_for_libraries() {
  # Unlike the newer RUNPATH, an RPATH also serves the libraries' own needs.
  patchelf --force-rpath --set-rpath "\$ORIGIN/$2" "$1"
}

# bundle_libraries PROGRAM FOLDER LICENSES
bundle_libraries() {
  local library package
  mkdir -p "$2"
  for library in $(own_libraries_of "$1"); do
    cp "$library" "$2"
    package=$(dpkg-query -S "*/$(basename "$(realpath "$library")")")
    copy_licenses "$3" "${package%%:*}"
  done
  look_for_libraries "$1" "$(realpath --relative-to="$(dirname "$1")" "$2")"
}

# The newest version of glibc that a file under the folder asks for, as 2_36.
glibc_needed_by() {
  find "$1" -type f \( -name '*.so*' -o -name levelcook \) -exec objdump -p {} + |
    grep -oE 'GLIBC_2\.[0-9]+' | sort -V | tail -n 1 | sed 's/GLIBC_//; s/\./_/'
}

# build_for_linux PYTHON_VERSION [CMAKE_OPTION...]
build_for_linux() {
  local python=$1
  shift
  install_wheel_tools "$python"
  build build-linux -U '*Python3*' -DLEVELPACK_EXAMPLES=OFF \
    -DPython3_EXECUTABLE="$root/build/python-$python/bin/python" \
    -DPYBIND11_INCLUDE_DIR="$(pybind11_headers "$python")" "$@"
}

# package_linux STAGING_FOLDER [CMAKE_OPTION...]
package_linux() {
  local staging=$1 name python
  shift
  name=levelcook-$version-linux-$(uname -m | sed 's/x86_64/x64/')
  local tree=$staging/$name
  local licenses=$tree/share/doc/levelcook/licenses

  install_packages dpkg-dev file patchelf
  copy_licenses "$licenses" "${header_packages[@]}"
  build_for_linux "${pythons[0]}" "$@"

  echo "Making the .deb" >&2
  cpack --config "$root/build-linux/CPackConfig.cmake" -G DEB -B "$staging/deb" \
    -D "CPACK_INSTALLED_DIRECTORIES=$licenses;usr/share/doc/levelcook/licenses" >/dev/null
  cp "$staging"/deb/*.deb "$packages"

  echo "Making the archive" >&2
  cmake --install "$root/build-linux" --prefix "$tree" --strip >/dev/null
  bundle_libraries "$tree/bin/levelcook" "$tree/lib/levelcook" "$licenses"
  copy_sample "$tree/sample"
  tar -czf "$packages/$name.tar.gz" --owner=0 --group=0 -C "$staging" "$name"

  for python in "${pythons[@]}"; do
    echo "Making the wheel for Python $python" >&2
    build_for_linux "$python" "$@"
    local wheel=$staging/wheel-$python
    stage_module "$wheel" "$root/build-linux/python/levelpack/_native.cpython-${python/./}"-*.so \
      "$licenses"
    cp -r "$tree/bin/levelcook" "$tree/lib/levelcook/." "$wheel/levelpack/_cooker"
    strip "$wheel"/levelpack/_native.*.so
    look_for_libraries "$wheel"/levelpack/_native.*.so _cooker
    look_for_libraries "$wheel/levelpack/_cooker/levelcook" .
    make_wheel "$wheel" "$python" "manylinux_$(glibc_needed_by "$wheel")_$(uname -m)"
  done
}
