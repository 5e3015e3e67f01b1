#!/bin/sh
# offline.sh CLIENTS COMMAND…
# Runs a command in new namespaces: with only the loopback interface, and with an empty /tmp of its own,
# since Claude Code's daemon puts its sockets there whatever TMPDIR says. The clients' daemons outlive
# their screens, but not the namespace's first process.
set -eu
[ "$(id -u)" = 0 ] && as_root= || as_root=--map-root-user
PATH="$PATH:/usr/sbin:/sbin" exec unshare --net --mount --pid --kill-child --mount-proc $as_root sh -euc '
ip link set lo up
here=$(pwd -P) clients=$1
shift
exec 3<"$here" 4<"$clients"
mount -t tmpfs tmpfs /tmp
keep() {
  case $2 in /tmp/*) mkdir -p "$2" && mount --no-canonicalize --rbind "/proc/self/fd/$1" "$2" ;; esac
}
keep 3 "$here"
keep 4 "$clients"
exec 3<&- 4<&-
cd "$here"
"$@" # Not exec: this shell stays to collect the processes that lose their parent.
exit' offline "$@"
