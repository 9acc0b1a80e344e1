# Starts each model's case of the tarball in the working folder ROUNDS times, on one thread and on
# all. Prints a line for each start: CASE THREADS STATUS KILOHERTZ GOVERNOR, and what its runner said.
# shellcheck disable=SC2317 # The cases call these.
rounds=$1
cores=$(nproc 2>/dev/null || grep -c '^processor' /proc/cpuinfo)
[ "$cores" -gt 1 ] || cores=
[ ! -d jniLibs ] || export LD_LIBRARY_PATH="$PWD/lib"

# Finds the fastest core, with no other program, since a governor soon slows an idle one down.
read_clock() {
  clock=0 governor=-
  for policy in /sys/devices/system/cpu/cpu[0-9]*/cpufreq; do
    read -r now <"$policy/scaling_cur_freq" || continue
    [ "$now" -gt "$clock" ] || continue
    clock=$now
    read -r governor <"$policy/scaling_governor"
  done 2>/dev/null
  [ "$clock" -gt 0 ] || clock=$(sed -n 's/^cpu MHz.*: \([0-9]*\).*/\1000/p' /proc/cpuinfo | head -n 1)
}

# A start has at least seven inferences.
time_once() {
  said=$(RUNNER_SECONDS=1 RUNNER_THREADS=$threads SELFTEST_SECONDS=$((7 * seconds)) \
    sh -c "$SELFTEST_WATCH" sh "$@" 2>&1 </dev/null)
  status=$?
  read_clock
  [ "$status" -ne 0 ] || said=$(printf '%s\n' "$said" | grep '^timing: ')
  printf '%s %s\n' "$name $threads $status ${clock:-0} $governor" "$(printf '%s\n' "$said" | tail -n 1)"
}

smoke_case() {
  name=$1 round=0
  shift 3
  case $name in model/*) ;; *) return ;; esac
  for word; do
    shift
    case $word in @SCRATCH@/*) word=$TMPDIR/${word#*/} ;; esac
    set -- "$@" "$word"
  done
  while [ $((round += 1)) -le "$rounds" ]; do
    for threads in 1 $cores; do time_once "$@"; done
  done
}

within() {
  seconds=$1
  shift
  "$@"
  seconds=300
}

not_tested() { :; }

seconds=300
# shellcheck source=/dev/null
. ./share/envgen/smoke-cases.sh
exit 0
