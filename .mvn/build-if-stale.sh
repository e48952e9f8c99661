# shellcheck shell=sh disable=SC2154 # ./tachline sets root, java, version and advice.
# Read by ./tachline in a checkout: builds what is missing or stale, and names the result in $build.
#
# Each build gets a folder under target/launcher, named for a checksum of the sources. It never
# changes afterwards, so a rebuild leaves a running server alone.
#
# The scripts of the optional modules run through ./tachline, and name theirs in TACHLINE_MODULE.

module=${TACHLINE_MODULE:-app}
unset TACHLINE_MODULE
case $module in
  app) suffix='' profile='' ;;
  *) suffix=-$module profile=-P${module%-job} ;;
esac
locks=$root/target/launcher
builds=$locks$suffix

is_alive() { kill -0 "$1" 2>/dev/null || [ -d "/proc/$1" ]; }

require_compiler() {
  [ -x "$(dirname "$(follow_links "$java")")/javac" ] ||
    { [ -z "${JAVA_HOME-}" ] && command -v javac >/dev/null; } ||
    fail "$java is a Java runtime with no compiler, and Tachline must be built first. $advice"
}

# Names and contents both count, so an added, renamed or deleted file shows too.
checksum_sources() (
  cd "$root" || exit
  set --
  for source in pom.xml ./*/pom.xml ./*/*/pom.xml ./*/src/main ./*/*/src/main; do
    case $source in "./$module"/*) ;; ./bench/* | ./examples/* | ./flink-job/*) continue ;; esac
    [ ! -e "$source" ] || set -- "$@" "$source"
  done
  find "$@" -type f ! -name '.*' ! -name '*~' -exec cksum {} + | LC_ALL=C sort | cksum | tr ' ' -
)

# Held until the calling subshell ends. One lock serves all modules, whose builds overlap.
lock_builds() {
  waiting='Waiting for another build of Tachline to finish...'
  if command -v flock >/dev/null; then
    exec 9>>"$locks/.flock"
    flock -n 9 || { say "$waiting" && flock 9; }
    return
  fi
  until ln -s $$ "$locks/.lock" 2>/dev/null; do
    holder=$(readlink "$locks/.lock") || holder=
    if [ -n "$holder" ] && { [ "$holder" = $$ ] || ! is_alive "$holder"; }; then
      rm -f "$locks/.lock"
    else
      [ -z "$waiting" ] || say "$waiting"
      waiting=
      sleep 1
    fi
  done
  trap 'rm -f "$locks/.lock"' EXIT
}

run_maven() {
  log=$builds/build.log
  say "Building Tachline. The first build downloads its libraries and may take a few minutes."
  say "The build's output is in $log"
  # Maven would keep what came from a deleted resource or schema.
  rm -rf "$root"/*/target/quick "$root"/*/*/target/quick
  if ! (cd "$root" &&
    sh ./mvnw -B -Dquick -Dmaven.test.skip=true ${profile:+"$profile"} -pl "$module" -am package) \
    >"$log" 2>&1; then
    tail -n 40 "$log" >&2
    fail "The build failed. All of its output is in $log"
  fi
}

# A class-data archive halves the start of a short command. Tachline runs without one too.
archive_classes() {
  printf '%s\n' '{"type":"request","request_id":"r","time":1,"model":"m","ttft_us":1,"e2e_us":2}' |
    "$java" "-XX:ArchiveClassesAtExit=$build/classes.new" -jar "$build/tachline.jar" analyze - \
      >/dev/null 2>&1 && mv "$build/classes.new" "$build/classes-$version.jsa"
}

build_if_stale() (
  mkdir -p "$locks" "$builds" 2>/dev/null || :
  [ -w "$builds" ] || fail "Tachline must be built first, but $builds cannot be written."
  lock_builds
  build=$builds/$(checksum_sources)
  [ ! -f "$build/tachline.jar" ] || return 0
  run_maven
  # A source was saved meanwhile, so these jars may match neither version.
  [ "$build" = "$builds/$(checksum_sources)" ] || return 0
  rm -rf "$build"
  mkdir "$build"
  mv "$root/$module/target/quick/lib" "$build/"
  mv "$root/$module/target/quick/tachline$suffix.jar" "$build/tachline.jar"
  [ "$module" != app ] || archive_classes || :
  for old in "$builds"/*/; do
    [ "$old" = "$build/" ] || is_in_use "${old%/}" || rm -rf "$old"
  done
  say "Built."
)

# Each process has a folder under its build's run/. Those of ended processes are removed.
is_in_use() {
  in_use=false
  for process in "$1"/run/*/; do
    [ -d "$process" ] || continue
    process=${process%/}
    if [ "${process##*/}" != $$ ] && is_alive "${process##*/}"; then
      in_use=true
    else
      rm -rf "$process" 2>/dev/null || :
    fi
  done
  $in_use
}

while build=$builds/$(checksum_sources) && [ ! -f "$build/tachline.jar" ]; do
  require_compiler
  build_if_stale </dev/null
done

is_in_use "$build" || :
mkdir -p "$build/run/$$" 2>/dev/null || :
