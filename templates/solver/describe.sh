# shellcheck shell=sh
# Prints what envgen must know of the base image that this runs in. It makes no request.
set -eu
SCRIPTS=$(pwd)
lines() {
  [ -z "$1" ] || printf '%s\n' "$1"
}
# shellcheck source=templates/stages/archives.sh
. "$SCRIPTS/stages/archives.sh"

echo "platform $(dpkg --print-architecture)"
for name in distribution security; do
  archive $name | sed "s,^,address $name ,"
  snapshot $name | sed "s,^,snapshot $name ,"
done
dpkg-query -W -f '${db:Status-Status} ${Package} ${Architecture} ${Version}\n' | sed -n 's/^installed/package/p'
