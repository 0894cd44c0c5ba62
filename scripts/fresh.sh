#!/usr/bin/env bash
# Runs the README's commands on a clone of HEAD, in a bare Debian tree, so that a missing package shows.
# The mirror, the proxies and the compiler cache are the host's. A tree that fails is kept.
# usage: scripts/fresh.sh 12|13
set -euo pipefail
self=$(realpath "${BASH_SOURCE[0]}")
cd "$(dirname "$self")/.."

# Runs as root in namespaces of its own, so its mounts and processes end with it and the host never sees them.
# inside TREE CODENAME MIRROR CACHE UID [NAME=VALUE...]
inside() {
  local tree=$1 codename=$2 mirror=$3 cache=$4 uid=$5
  local environment=(env -i PATH=/usr/sbin:/usr/bin HOME=/home/newcomer CCACHE_DIR=/ccache "${@:6}")
  "${environment[@]}" debootstrap --variant=minbase --force-check-gpg "$codename" "$tree" "$mirror" >"$tree.log" ||
    { tail "$tree.log" && exit 1; }
  echo force-unsafe-io >"$tree/etc/dpkg/dpkg.cfg.d/unsafe-io"
  printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$tree/usr/sbin/policy-rc.d" # no package starts a service
  apt-config dump Acquire::http Acquire::https >"$tree/etc/apt/apt.conf.d/host"
  printf '127.0.0.1 localhost %s\n' "$(uname -n)" >"$tree/etc/hosts"
  mount -t proc proc "$tree/proc"
  mount -t sysfs -o ro sysfs "$tree/sys"
  mount -t devpts -o ptmxmode=666 devpts "$tree/dev/pts"
  mount -t tmpfs tmpfs "$tree/dev/shm"
  mount --mkdir --bind "$cache" "$tree/ccache"

  if ((uid != 0)); then
    "${environment[@]}" chroot "$tree" sh -ec "apt-get update -qq; apt-get install -y -qq sudo >/dev/null
      useradd --uid $uid newcomer; echo 'newcomer ALL=(ALL) NOPASSWD: ALL' >/etc/sudoers.d/newcomer"
  fi
  chown "$uid" "$tree/ccache"
  chown -R "$uid" "$tree/home/newcomer"
  "${environment[@]}" chroot --userspec "$uid" "$tree" \
    sh -exc 'cd ~/groundwork; scripts/demo.sh; scripts/test.sh; scripts/demo.sh'
}
if [[ ${1:-} == --inside ]]; then
  inside "${@:2}"
  exit
fi

case "$*" in
  12) codename=bookworm ;;
  13) codename=trixie ;;
  *) echo "usage: scripts/fresh.sh 12|13" >&2 && exit 2 ;;
esac
scripts/setup.sh fresh
as_root=()
((EUID == 0)) || as_root=(sudo)

# shellcheck disable=SC2016 # the fields are apt's
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
if [[ -z $mirror ]]; then
  echo "fresh.sh: apt knows no Debian mirror; run apt-get update" >&2
  exit 3
fi

# Another release has another compiler, and so a cache of its own. That lets root try it as a user with sudo.
cache=$(ccache --get-config cache_dir) uid=$EUID
if [[ $(</etc/debian_version) != "$1".* ]]; then
  cache=$cache/debian-$1
  ((uid != 0)) || uid=1000
fi
mkdir -p "$cache"

work=$(mktemp -d -p "${TMPDIR:-/var/tmp}" "groundwork-$codename.XXXXXX")
home=$work/tree/home/newcomer
git clone --quiet --no-local --depth 1 . "$home/groundwork"

settings=()
for name in http_proxy https_proxy no_proxy; do
  [[ -z ${!name:-} ]] || settings+=("$name=${!name}")
done
eval "$(apt-config shell apt_proxy Acquire::http::Proxy)"
[[ ${apt_proxy:-} != http* ]] || settings+=("http_proxy=$apt_proxy")
if command -v npm >/dev/null; then
  for key in registry proxy https-proxy cafile; do
    value=$(npm config get "$key")
    [[ $key != cafile || $value != null ]] || value=${NODE_EXTRA_CA_CERTS:-null}
    [[ $value != null ]] || continue
    if [[ $key == cafile ]]; then
      cp "$value" "$home/certificates.pem"
      value=/home/newcomer/certificates.pem
    fi
    echo "$key=$value" >>"$home/.npmrc"
  done
fi

if ! "${as_root[@]}" unshare --mount --propagation private --pid --mount-proc --fork --kill-child \
  "$self" --inside "$work/tree" "$codename" "$mirror" "$cache" "$uid" "${settings[@]}"; then
  echo "Debian $1: FAILED. Its tree is kept, with nothing mounted, in $work" >&2
  exit 1
fi
"${as_root[@]}" rm -rf --one-file-system "$work"
echo "Debian $1: the README's commands work"
