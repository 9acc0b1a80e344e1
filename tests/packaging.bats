#!/usr/bin/env bats
# shellcheck disable=SC2154,SC2016 # bats sets stderr; some text must not expand.
load common

# packaged TARGET...: make, with the program under test taken as built.
packaged() {
  mkdir -p built && cp "$ENVGEN" built/envgen
  env -u MAKEFLAGS make -sC "$ROOT" -o "$PWD/built/envgen" BUILD="$PWD/built" "$@"
}

@test "make install obeys PREFIX and DESTDIR, and make uninstall takes all of it back" {
  packaged install DESTDIR="$PWD/my stage" PREFIX=/opt/envgen
  same "$(ls 'my stage')" opt
  prefix="my stage/opt/envgen"
  same "$("$prefix/bin/envgen" dockerfile quick)" "$(envgen dockerfile quick)"
  cmp "$ROOT/docs/ci.md" "$prefix/share/doc/envgen/docs/ci.md"
  cmp "$ROOT/CHANGELOG.md" "$prefix/share/doc/envgen/CHANGELOG.md"

  for page in "$prefix"/share/man/*/*; do
    empty "$(man --warnings -l "$page" 2>&1 >>manual)"
  done
  contains "$(cat manual)" "$(envgen --version)"
  contains "$(cat manual)" --keep-going
  contains "$(cat manual)" target-packages
  contains "$(cat manual)" float-abi

  packaged uninstall DESTDIR="$PWD/my stage" PREFIX=/opt/envgen
  silent find 'my stage' -type f
}

@test "make deb gives a package of this version, which names its libraries" {
  deb=$(packaged deb)
  same "envgen $(dpkg-deb --field "$deb" Version)" "$(envgen --version)"
  contains "$(dpkg-deb --field "$deb" Depends)" libyaml
  same "$(dpkg-deb --contents "$deb" | awk '{ print $2 }' | sort -u)" root/root
  dpkg-deb --extract "$deb" root
  root/usr/bin/envgen check quick
}

@test "make dist gives the last commit, in a folder of its version" {
  git -C "$ROOT" rev-parse || skip 'not a clone'
  packaged dist
  folder=$(envgen --version | tr ' ' -)
  same "$(tar -xOf "built/$folder.tar.gz" "$folder/Makefile")" "$(git -C "$ROOT" show HEAD:Makefile)"
}

# completes SHELL TYPED: what a real shell on a terminal makes of that line and a Tab.
completes() {
  ln -sf "$ENVGEN" envgen
  HOME=$PWD PATH=$PWD:$PATH python3 -B "$ROOT/tests/press-tab.py" "$@"
}

@test "bash and zsh complete commands, flags, their values, shipped names and files" {
  touch mine.yaml mine.txt
  for shell in bash zsh; do
    for line in 'repr:oduce' 'build --keep:-going' 'build qui:ck' 'build -k min:e.yaml' 'list bo:ards' \
      'build --engine bu:ildah' 'audit --board cortex-a53-m:usl' 'help doct:or' 'build --junit mine.t:xt'; do
      same "$shell: $(completes "$shell" "envgen ${line%:*}")" "$shell: envgen ${line/:/}"
    done
  done
}
