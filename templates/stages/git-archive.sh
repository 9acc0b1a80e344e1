#!/bin/sh
# Writes FOLDER/archive, a tar of one commit's files, and prints the commit. envgen runs this on the
# host too, so none of the user's settings may change a byte.
# usage: git-archive.sh URL REVISION FOLDER
set -eu
export GIT_DIR="$3/repository" GIT_TERMINAL_PROMPT=0 SSH_ASKPASS=false SSH_ASKPASS_REQUIRE=force
git init --quiet --bare --template=
mkdir "$GIT_DIR/info"
echo '* -export-ignore -export-subst -filter' >"$GIT_DIR/info/attributes"

# Not every server hands out a lone commit.
wanted=refs/wanted
if ! git fetch --quiet --depth=1 -- "$1" "+$2:$wanted" 2>/dev/null; then
  git fetch --quiet -- "$1" '+refs/*:refs/*'
  wanted=$2
fi
commit=$(git rev-parse --quiet --verify "$wanted^{commit}") || {
  echo "error: $1 has no $2" >&2
  exit 1
}
git -c core.autocrlf=false -c core.eol=lf -c core.attributesFile=/dev/null -c tar.umask=022 \
  archive --format=tar --prefix=source/ --output="$3/archive" "$commit"
echo "$commit"
