#!/usr/bin/env bash
# Installs what CI's tests start: PostgreSQL, PgBouncer, Redis, podman and a lighter Chromium from Debian, and SeaweedFS
# from conda-forge.
set -euo pipefail
cd "$(dirname "$0")/.."

packages=(postgresql pgbouncer redis-server podman crun chromium-headless-shell)
if ! dpkg --status "${packages[@]}" >/dev/null 2>&1; then
  apt-get update -q
  DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends "${packages[@]}"
fi

if ! command -v weed >/dev/null && [ ! -x .cache/seaweedfs/bin/weed ]; then
  command -v micromamba >/dev/null || { echo 'Put weed (SeaweedFS) or micromamba on PATH.' >&2; exit 1; }
  micromamba create --yes --quiet --prefix "$PWD/.cache/seaweedfs" --channel conda-forge seaweedfs
fi
