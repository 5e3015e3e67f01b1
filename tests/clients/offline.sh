#!/bin/sh
# Runs a command in new namespaces: with only the loopback interface, and with an empty /tmp of its own,
# since Claude Code's daemon puts its sockets there whatever TMPDIR says.
set -eu
[ "$(id -u)" = 0 ] && as_root= || as_root=--map-root-user
PATH="$PATH:/usr/sbin:/sbin" exec unshare --net --mount $as_root sh -euc '
ip link set lo up
here=$(pwd -P)
mount -t tmpfs tmpfs /tmp
case $here in /tmp/*) # The checkout itself stays in reach.
  mkdir -p "$here"
  mount --no-canonicalize --rbind . "$here"
  cd "$here"
esac
exec "$@"' offline "$@"
