# shellcheck shell=sh
# Asks apt, in a container of the base image, what each step in `order` would download. A line there
# is "STEP [EARLIER]", where EARLIER downloads for the system that STEP's packages are installed on.
# It prints "STEP NAME ARCH VERSION SHA256 ARCHIVE PATH" for each package, with `base` for STEP too.
set -eu
export SCRIPTS="$PWD" LC_ALL=C
# shellcheck source=/dev/null
. ./site.sh
chmod a+rx .
[ ! -s certificates ] || echo "Acquire::https::CaInfo \"$PWD/certificates\";" >/etc/apt/apt.conf.d/99envgen
install -D -m 600 credentials /etc/apt/auth.conf.d/envgen.conf

mkdir solved
while read -r step earlier; do
  EARLIER=$earlier sh "./$step.sh" 3>"solved/$step" </dev/null >&2
  sed "s/^/$step /" "solved/$step"
done <order
