# shellcheck shell=sh
# What ./decant and scripts/build share. Both set decant_root first.

# Sets decant_java, and decant_pointer: the file that names the current build for that Java.
decant_find_java() {
  decant_java=${JAVA_HOME:+$JAVA_HOME/bin/java}
  decant_path=$PATH:
  while [ -z "$decant_java" ] && [ -n "$decant_path" ]; do
    [ -f "${decant_path%%:*}/java" ] && decant_java=${decant_path%%:*}/java
    decant_path=${decant_path#*:}
  done
  if [ ! -x "$decant_java" ]; then
    echo "error: there is no Java${JAVA_HOME:+ in $JAVA_HOME}" >&2
    echo "  hint: install a JDK, 17 or later, and put it on PATH or name it in JAVA_HOME" >&2
    exit 2
  fi
  decant_pointer=$decant_root/target/launcher/current/$decant_java
}

# Sets decant_build, and succeeds if that was built in this place, with this Java, from these sources.
decant_is_built() {
  [ -f "$decant_pointer" ] && read -r decant_build <"$decant_pointer" && [ -f "$decant_build/started" ] &&
    [ "$decant_build/.." -ef "$decant_root/target/launcher" ] &&
    [ ! "$decant_java" -nt "$decant_build/java-time" ] && [ ! "$decant_java" -ot "$decant_build/java-time" ] &&
    [ -z "$(find "$decant_root"/pom.xml "$decant_root"/*/pom.xml "$decant_root"/*/src/main \
      "$decant_root"/examples/*/decant.yaml "$decant_root"/examples/*/sample "$decant_root"/examples/*/*.ipynb \
      "$decant_root"/config/jvm.options "$decant_root"/scripts/build -newer "$decant_build/started" 2>/dev/null)" ]
}

# Replaces this shell with Decant from decant_build.
decant_start() {
  # Java decodes arguments and file names as the locale says, so give it one that is UTF-8 and always there.
  decant_locale=${LC_ALL-}
  export LC_ALL=C.UTF-8
  decant_collector=-XX:+UseSerialGC
  case ${DECANT_JAVA_OPTS-}${JAVA_TOOL_OPTIONS-} in *-XX:+Use*GC*) decant_collector= ;; esac
  set -f
  # shellcheck disable=SC2086 # the options are meant to be split
  exec "$decant_java" "@$decant_build/jvm.options" $decant_collector \
    "${decant_classes:--XX:SharedArchiveFile=$decant_build/classes.jsa}" \
    "-Djava.io.tmpdir=${TMPDIR:-/tmp}" "-Ddecant.home=$decant_root" "-Ddecant.connectors=$decant_build/connectors" \
    "-Djava.library.path=$decant_build/native" "-Dorg.sqlite.lib.path=$decant_build/native" \
    "-Ddecant.locale=$decant_locale" "-Ddecant.terminals=${decant_terminals-}" "-Ddecant.columns=${decant_size#* }" \
    ${DECANT_JAVA_OPTS-} -cp "$decant_build/own/*:$decant_build/lib/*" dev.decant.cli.Main "$@"
}
