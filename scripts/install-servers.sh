#!/usr/bin/env bash
# Installs what the several-machine tests start: PostgreSQL and Redis from Debian, SeaweedFS from conda-forge.
set -euo pipefail
cd "$(dirname "$0")/.."

if ! command -v redis-server >/dev/null || ! compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null; then
  apt-get update -q
  DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends postgresql redis-server
fi

if ! command -v weed >/dev/null && [ ! -x .cache/seaweedfs/bin/weed ]; then
  command -v micromamba >/dev/null || { echo 'Put weed (SeaweedFS) or micromamba on PATH.' >&2; exit 1; }
  micromamba create --yes --quiet --prefix "$PWD/.cache/seaweedfs" --channel conda-forge seaweedfs
fi
