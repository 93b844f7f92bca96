#!/usr/bin/env bash
# Sourced by scripts/fuzz and .ci/run, after setup.sh.

# build_with_clang FOLDER FLAGS [CMAKE_OPTION...], with the tests, and with assertions on.
# It is a unity build, which is several times quicker to compile and to lint.
build_with_clang() {
  install_packages clang-19 libclang-rt-19-dev
  build "$1" -DCMAKE_C_COMPILER=clang-19 -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_BUILD_TYPE=None \
    -DCMAKE_CXX_FLAGS="-O1 -gline-tables-only $2" \
    -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 \
    -DLEVELCOOK_WERROR=ON -DLEVELCOOK_TESTS=ON -DLEVELCOOK_PYTHON_MODULE=OFF "${@:3}"
}

# With UBSan and the fuzzers too.
build_with_address_sanitizer() {
  local flags='-fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all'
  # shellcheck disable=SC2154 # setup.sh sets root
  flags+=" -D_GLIBCXX_ASSERTIONS '-fsanitize-ignorelist=$root/tests/fuzz/sanitizer_ignorelist.txt'"
  build_with_clang build-sanitize "$flags" -DLEVELCOOK_FUZZERS=ON
}

build_with_thread_sanitizer() {
  build_with_clang build-threads -fsanitize=thread
}
