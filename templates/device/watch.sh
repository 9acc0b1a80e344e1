# end_marked: kills all that has the mark, which a program hands down even to a daemon.
end_marked() {
  for _ in 1 2 3; do
    marked=$(grep -ls "$mark=" /proc/[0-9]*/environ | cut -d/ -f3)
    [ -n "$marked" ] || break
    # shellcheck disable=SC2086 # Numbers.
    kill -9 $marked 2>/dev/null
  done
}

# end_command: kills the watcher's sibling, which may have cleared its environment.
end_command() {
  read -r watcher _ </proc/self/stat
  grep -ls "^PPid:.$shell\$" /proc/[0-9]*/status | while IFS=/ read -r _ _ child _; do
    [ "$child" = "$watcher" ] || kill -9 "$child"
  done
}

is_early() {
  IFS=. read -r now _ </proc/uptime
  [ "$limit" -eq 0 ] || [ $((now - ${began:=$now})) -le "$limit" ]
}

# watched SECONDS COMMAND...: nothing of it outlives it, the server's connection or, unless they
# are 0, those seconds. The status is 124 if it ran out of time.
watched() {
  limit=$1 mark=ENVGEN_WATCHED_$$ began=
  shift
  read -r shell _ </proc/self/stat
  is_early
  (
    trap '' HUP INT TERM
    while is_early && read -r _ _ _ parent _ </proc/$$/stat && [ "$parent" = "$PPID" ]; do
      env "$mark=1" sleep 1
    done
    end_marked
    end_command
  ) </dev/null >/dev/null 2>&1 3>&- &
  (export "$mark=1" && exec "$@") 3>&-
  status=$?
  kill -9 $! 2>/dev/null
  wait $! 2>/dev/null
  end_marked
  is_early || status=124
  return "$status"
}
