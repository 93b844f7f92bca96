#!/usr/bin/env bash
# Sourced by scripts/fuzz and .ci/run, after setup.sh.

# Builds build-sanitize with Clang under AddressSanitizer and UBSan, with the tests and the fuzzers.
# It is a unity build, which is several times quicker to compile and to lint.
build_sanitized() {
  install_packages clang-19 libclang-rt-19-dev
  local flags='-O1 -gline-tables-only -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS'
  # shellcheck disable=SC2154 # setup.sh sets root
  flags+=" '-fsanitize-ignorelist=$root/tests/fuzz/sanitizer_ignorelist.txt'"
  build build-sanitize -DCMAKE_C_COMPILER=clang-19 -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_BUILD_TYPE=None \
    -DCMAKE_CXX_FLAGS="$flags" -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 -DLEVELCOOK_WERROR=ON \
    -DLEVELCOOK_TESTS=ON -DLEVELCOOK_FUZZERS=ON -DLEVELCOOK_PYTHON_MODULE=OFF
}
