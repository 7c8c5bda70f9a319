# shellcheck shell=bash
# What the set-up scripts share. Source it from the repository's root.

as_root() {
  if [[ $(id -u) == 0 ]]; then "$@"; else sudo "$@"; fi
}

# Installs those of the named Debian or Ubuntu packages that are missing.
need_packages() {
  local package missing=()
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu. Make sure that these are installed: $*" >&2
    return
  fi
  for package in "$@"; do
    [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing ${missing[*]}" >&2
  as_root apt-get -qq update
  as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq install -y --no-install-recommends "${missing[@]}" >/dev/null
}

need_build_packages() {
  need_packages g++ make libboost-dev libboost-filesystem-dev libboost-program-options-dev libspdlog-dev \
    nlohmann-json3-dev libxxhash-dev libminizip-dev zlib1g-dev
  command -v cmake >/dev/null || need_packages cmake
}

# Builds in ./build. Arguments go to CMake's configure step.
build_shim() {
  # An install with sudo leaves this file to root, which would stop a later install without sudo, as in the tests.
  rm -f build/install_manifest.txt
  cmake -S . -B build -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=32 "$@" >/dev/null
  cmake --build build --parallel "$(nproc)"
}
