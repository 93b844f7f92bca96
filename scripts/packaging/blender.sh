#!/usr/bin/env bash
# Sourced by scripts/package, after linux.sh and windows.sh. The add-on, with the cooker inside.
# shellcheck disable=SC2154 # setup.sh and common.sh set the variables

# zip_addon FOLDER PLATFORM. FOLDER/levelcook has the cooker already. PLATFORM is Blender's word.
zip_addon() {
  local addon=$1/levelcook file=$packages/levelcook-blender-$version-${2/-/_}.zip
  (cd "$root/scripts/blender/levelcook" && cp --parents ./*.py export/*.py "$addon")
  sed "s/^type = .*/&\nplatforms = [\"$2\"]/" \
    "$root/scripts/blender/levelcook/blender_manifest.toml" >"$addon/blender_manifest.toml"
  rm -f "$file"
  (cd "$1" && zip -qr "$file" levelcook)
}

# package_blender STAGING_FOLDER [CMAKE_OPTION...]
package_blender() {
  local staging=$1 cooker
  shift
  install_packages zip patchelf

  echo "Making the add-on for Linux" >&2
  cooker=$staging/linux/levelcook/cooker
  build_targets=levelcook build_for_linux "${pythons[0]}" "$@"
  copy_licenses "$cooker/licenses" "${header_packages[@]}"
  strip -o "$cooker/levelcook" "$root/build-linux/bin/levelcook"
  bundle_libraries "$cooker/levelcook" "$cooker/lib" "$cooker/licenses"
  zip_addon "$staging/linux" "linux-$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/')"

  echo "Making the add-on for Windows" >&2
  cooker=$staging/windows/levelcook/cooker
  build_windows_libraries
  build_targets=levelcook build_for_windows "${pythons[0]}" "$@"
  stage_windows_cooker "$cooker"
  zip_addon "$staging/windows" windows-x64
}
