#!/usr/bin/env bats
# One tree of files, as a folder, a tar and one text.
# shellcheck disable=SC2154,SC2016 # bats sets stderr; some text must not expand.
load ../common

# unpacked FOLDER ARGUMENT...: the files and the stages of the text form.
unpacked() {
  envgen dockerfile "${@:2}" | python3 "$ROOT/tests/context.py" unpack "$1"
}

# without_header DOCKERFILE
without_header() {
  sed -n '/^# What every step starts from/,$p' "$1"
}

# repeated FOLDER: the files whose content another one there has too.
repeated() {
  find "$1" -type f ! -empty -exec sha256sum {} + | sort | uniq --check-chars=64 --all-repeated
}

# A profile whose project is the folder app.
local_project() {
  mkdir -p app/empty
  echo 'int main(void) { return 0; }' >app/main.c
  printf '%s\n' 'board: cortex-a53' 'projects: {app: {source: app, script: $CC main.c -o app, copy: {bin/app: app}}}' >p.yaml
}

@test "the Dockerfile of myarm is short, and holds no script" {
  run -0 --separate-stderr envgen dockerfile myarm -o 'my build'
  same "$output" 'my build/Dockerfile'
  cd 'my build'
  [ "$(wc -l <Dockerfile)" -le 400 ]
  [ "$(wc -c <Dockerfile)" -le 25000 ]
  run -1 grep -vE '^(#.*|(FROM|COPY|ARG|LABEL|CMD) [^\]*|RUN sh /envgen/[a-z0-9-]+\.sh 2>&1|)$' Dockerfile
  # Each step has one RUN, and each stage a comment.
  same "$(sed -n 's,^RUN sh /envgen/\(.*\)\.sh.*,\1,p' Dockerfile | xargs)" "$(shown '[.steps[].name] | join(" ")' myarm)"
  silent awk '/^FROM / && previous !~ /^# / { print } { previous = $0 }' Dockerfile
}

@test "the text of myarm adds one line for each file to the folder's, and stays within its size" {
  envgen dockerfile myarm -o folder
  envgen dockerfile myarm >text
  rm folder/.envgen-files
  [ "$(wc -l <text)" -le $(($(find folder -type f -exec cat {} + | wc -l) + $(find folder -type f | wc -l) + 40)) ]
  [ "$(wc -l <text)" -le 9200 ]
  [ "$(wc -c <text)" -le 410000 ]
}

@test "the text holds the folder's files and stages, and no file twice" {
  for profile in "$ROOT"/profiles/*.yaml "$FIXTURES/calculator.yaml" "$ROOT/tests/reference/reference.yaml"; do
    echo "$profile"
    [[ $profile != *-sdk.yaml ]] || continue # It needs the vendor's files.
    rm -rf text
    envgen dockerfile "$profile" -o folder
    unpacked text "$profile"
    diff -r -x Dockerfile -x .envgen-files folder text
    diff <(without_header folder/Dockerfile) text/Dockerfile
    silent repeated text
  done
}

@test "a file that is embedded twice is noticed" {
  recipe app
  echo 'the same text' | tee recipes/app/{one,two}
  profile '{app: {}}'
  unpacked text p.yaml
  contains "$(repeated text)" text/stages/app/recipes/app/two
  envgen dockerfile p.yaml | sed s,recipes/app/two,recipes/app/one, >twice
  run -1 python3 "$ROOT/tests/context.py" unpack again <twice
  contains "$output" 'recipes/app/one: File exists'
}

@test "the tar holds what the folder holds" {
  local_project
  ln -s main.c app/link
  envgen dockerfile p.yaml -o folder
  mkdir tar
  envgen p.yaml | tar -xC tar
  diff -r --no-dereference -x .envgen-files folder tar
  cmp app/main.c folder/inputs/app.source/main.c
}

@test "the scripts are the context's files, laid over one another" {
  envgen dockerfile "$ROOT/tests/reference/reference.yaml" -o folder
  envgen scripts "$ROOT/tests/reference/reference.yaml" -o scripts
  mkdir merged
  for part in folder/scripts folder/{stages,lock}/*; do cp -R "$part/." merged; done
  for script in scripts/[0-9]*.sh; do mv "$script" "scripts/${script#*-}"; done
  diff -r -x .envgen-files merged scripts
}

@test "a build holds only the features that it uses" {
  parts() {
    envgen dockerfile "$@" -o folder >/dev/null
    find folder/scripts | sed -nE 's,.*/features/([^/]*)$,\1,p; s,.*/(verify|windows|android|.*zip)\.(py|sh)$,\1,p' | sort | xargs
  }
  silent parts "$FIXTURES/calculator.yaml"
  same "$(parts myarm)" 'model-check tuning'
  same "$(parts myarm --set build.tuned=false)" model-check
  same "$(parts myarm --set build.verify=true)" 'model-check tuning verify'
  contains "$(parts windows-x86_64)" windows
  contains "$(parts android-arm64)" android
}

@test "each template declares the templates that it names, and those exist" {
  cd "$ROOT/templates"
  for script in {lib,systems,toolchains,export}/*.sh {steps,features}/*/*.sh; do
    declared=$(sed -nE 's/^(include|uses) ([^$"]*).*/\2/p' "$script")
    for path in $declared; do [ -e "$path" ]; done
    named=$(grep -oE '\$SCRIPTS/(lib|steps|features|systems|toolchains|export|outputs)/[a-z0-9./_-]+' "$script" | cut -d/ -f2-)
    for path in $named; do
      echo "$script names $path"
      grep -qE "(^| )$path/?( |\$)" <<<"$declared"
    done
  done
}

@test "a step whose declared file is missing does not run" {
  envgen scripts quick -o scripts
  rm scripts/steps/fetch/packages.sh
  run ! env ENVGEN_WORK="$PWD/work" scripts/01-debs-host.sh
  contains "$output" steps/fetch/packages.sh
  envgen scripts quick -o scripts
  rm scripts/toolchains/toolchain.cmake
  mkdir -p work/out/toolchain && touch work/out/toolchain/.digest
  run -1 env ENVGEN_WORK="$PWD/work" scripts/*-env.sh
  contains "$output" 'a file of env is missing'
}

@test "writing a folder again removes envgen's outdated files, and nothing else" {
  local_project
  touch app/$'odd\nname' 'app/back\slash'
  envgen dockerfile p.yaml -o folder
  echo mine | tee folder/{notes.txt,stages/app/notes.txt,inputs/app.source/notes.txt}
  envgen dockerfile quick -o folder
  envgen dockerfile quick -o fresh
  same "$(cat folder/{notes.txt,stages/app/notes.txt,inputs/app.source/notes.txt} | xargs)" 'mine mine mine'
  rm folder/{notes.txt,stages/app/notes.txt,inputs/app.source/notes.txt}
  rmdir folder/{stages/app,inputs/app.source,inputs}
  diff -r folder fresh
}

@test "a folder never loses a file of the user's, nor changes when one is in the way" {
  local_project
  for own in Dockerfile stages scripts/lib/step.sh inputs/app.source/main.c; do
    rm -rf folder
    install -D /dev/stdin "folder/$own" <<<mine
    refused "folder/$own is not envgen's to replace" dockerfile p.yaml -o folder
    same "$(find folder -type f) $(cat "folder/$own")" "folder/$own mine"
  done

  # A link in the place of one of envgen's folders leads to files that are not envgen's.
  rm -r folder
  envgen dockerfile p.yaml -o folder
  mv folder/stages/app kept
  ln -s ../../kept folder/stages/app
  refused "folder/stages/app is not envgen's to replace" dockerfile p.yaml -o folder
  envgen dockerfile quick -o folder
  [ -f kept/app.sh ]

  # Nor does a damaged index reach beyond the folder.
  printf '%s\r\n' ../p.yaml stages/../../p.yaml "$PWD/p.yaml" >>folder/.envgen-files
  envgen dockerfile quick -o folder
  [ -f p.yaml ]

  refused 'is also the local input' dockerfile p.yaml -o app
}

@test "a folder inside the project is no part of its source" {
  local_project
  envgen dockerfile p.yaml -o app/build
  envgen dockerfile p.yaml -o app/build
  same "$(ls -A app/build/inputs/app.source)" $'empty\nmain.c'
}

@test "an input in a folder has a new date, by which BuildKit sees an edit of the same size" {
  local_project
  touch -d '1 minute ago' earlier
  envgen dockerfile p.yaml -o folder
  [ folder/inputs/app.source/main.c -nt earlier ]
}

@test "only its owner can read a secret in a folder" {
  umask 022
  envgen dockerfile quick --set toolchain.environment.LICENCE=S3CRET -o folder
  same "$(grep -rl S3CRET folder | xargs stat -c '%a %n')" '600 folder/inputs/environment'
}
