#!/usr/bin/env bats
# Every CPU of the table, with the real compiler, the audit and QEMU.
# shellcheck disable=SC2154,SC2016 # bats sets output; the container's shell expands the rest.
load ../common

setup_file() {
  needs_docker
  provide_base
  IMAGE=$(stage_image host "$FIXTURES/calculator.yaml")
  export IMAGE
}

# agrees ARCHITECTURE BOARD...: each BOARD is the inside of a mapping. The compiler may emit only what
# the audit allows and QEMU runs; the audit allows nothing more; and the report names what else QEMU runs.
agrees() {
  local architecture=$1 number=0 board
  shift
  mkdir nothing
  for board; do
    number=$((number + 1))
    printf '%s\n' 'stack: {flatbuffers: {}}' "board: {$board, rootfs: toolchain}" >$number.yaml
    envgen scripts $number.yaml -o scripts-$number >/dev/null 2>&1
  done
  docker run --rm --label org.envgen=1 -e ENVGEN_MIRROR -e ENVGEN_WORK=/work -v "$PWD:/test" -w /test \
    -v "$FIXTURES:/fixtures:ro" "$IMAGE" sh -ec "trap 'chown -R $(id -u) /test' EXIT"'
      for number in $(seq $1); do
        for step in scripts-$number/[0-9]*.sh; do
          sh $step >log 2>&1 || { cat $number.yaml log; exit 1; }
          case $step in *-preflight.sh) break ;; esac
        done
        /fixtures/try-features.sh /work $0 programs >$number.tried
      done' "$architecture" $#

  for number in $(seq $#); do
    echo "$number.yaml: $(tail -n 1 "$number.yaml")"
    sed -n 's/^board: //p' "$number.yaml" | sed 's/toolchain/{path: nothing}/' >board.yaml
    run --separate-stderr envgen audit programs --board board.yaml --json
    faulted=$(jq -r '.findings[] | select(.check == "isa") | .file' <<<"$output")
    limits=$(grep -h LIMITS= scripts-"$number"/*-smoke.sh)
    while read -r name emits runs; do
      grep -qx "programs/$name" <<<"$faulted" && allowed=no || allowed=yes
      [[ $limits != *"cannot run $name"* ]] || emits=yes runs=yes
      same "$name $allowed" "$name $emits"
      [ "$emits" = "$runs" ] || { same "$name $runs" "$name yes" && contains "$limits" " $name,"; }
    done <"$number.tried"
    [ -s "$number.tried" ]
  done
}

# listed FILTER [KEYS]: a board for each CPU of the table that jq selects.
listed() {
  envgen list cpus --json | jq -r --arg keys "${2-}" ".cpus[] | select($1) |"'
    "cpu: \(.name)\(if .fpus[0] then ", fpu: \(.fpus[0])" else "" end)\($keys)"'
}

@test "each 32-bit CPU, and each 64-bit core under a 32-bit system, agrees with its compiler, the audit and QEMU" {
  # Debian's libraries for this ABI are the only ones that an Armv6 runs.
  mapfile -t boards < <(listed '.architecture == "arm" or .["also-32-bit"]' ', float-abi: softfp')
  agrees arm "${boards[@]}"
}

@test "each AArch64 CPU agrees with its compiler, the audit and QEMU, and so do changed and new ones" {
  mapfile -t boards < <(listed '.architecture == "aarch64"')
  agrees aarch64 "${boards[@]}" 'cpu: cortex-a53, features: [no-crc, aes, sha2]' 'cpu: neoverse-v2, features: [sve]' \
    'cpu: {name: carmel, like: cortex-a55, features: [no-dotprod], tune: no-such-core}' 'cpu: cortex-a72, features: [dotprod]'
}

@test "each RISC-V CPU agrees with its compiler, the audit and QEMU" {
  mapfile -t boards < <(listed '.architecture == "riscv64"')
  agrees riscv64 "${boards[@]}" 'cpu: rva22, features: [v]'
}

@test "each x86-64 CPU agrees with its compiler, the audit and QEMU" {
  mapfile -t boards < <(listed '.architecture == "x86_64"')
  agrees x86_64 "${boards[@]}" 'cpu: x86-64-v2, features: [avx, fma]'
}
