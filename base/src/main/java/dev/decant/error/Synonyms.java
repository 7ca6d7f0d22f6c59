package dev.decant.error;

import static java.util.Map.entry;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Finds the command, option or mode that a user meant, who mistyped it or wrote what another tool calls it. */
public final class Synonyms {
    private static final Map<String, String> OTHER_WORDS = Map.ofEntries(
            entry("cat", "head view show print convert export"),
            entry("charts", "plots graphs"),
            entry("chart", "plot graph"),
            entry("checks", "tests"),
            entry("cluster", "clustering-fields cluster-by sort-by"),
            entry("columns", "select fields schema"),
            entry("delimiter", "d sep separator delim field-delimiter"),
            entry("drop", "rm remove delete"),
            entry("encoding", "charset"),
            entry("format", "source-format input-format"),
            entry("from", "source sources url path file files input inputs"),
            entry("headers", "H"),
            entry("init", "new create"),
            entry("inspect", "describe schema stats profile"),
            entry("jq", "filter transform"),
            entry("key", "primary-key unique-key"),
            entry("limit", "n head"),
            entry("lines", "skip skiprows skip-rows skip-lines skip-leading-rows"),
            entry("load", "import ingest"),
            entry("max-rejects", "max-bad-records ignore-errors skip-errors"),
            entry("merge", "upsert update"),
            entry("mode", "replace overwrite append merge upsert write-disposition if-exists"),
            entry("nulls", "null-marker null-value na-values"),
            entry("once", "incremental"),
            entry("out", "to O outfile"),
            entry("output", "json csv"),
            entry("paging", "pagination paginator"),
            entry("partition", "partition-by time-partitioning-field"),
            entry("rebuild", "force full-refresh"),
            entry("replace", "overwrite truncate"),
            entry("run", "build update"),
            entry("schedule", "cron"),
            entry("serve", "server dashboard ui"),
            entry("sql", "query select"),
            entry("status", "ls list tables"),
            entry("tables", "sources models"),
            entry("to", "destination dest target out output"),
            entry("vars", "variables"));

    private Synonyms() {}

    /** Returns one of the known words. Dashes before any of them count for nothing. */
    public static Optional<String> meant(String written, Collection<String> known) {
        String bare = undashed(written).replace('_', '-');
        String word = bare.length() == 1 ? bare : bare.toLowerCase(Locale.ROOT);
        List<String> names = known.stream().map(Synonyms::undashed).toList();
        return names.stream()
                .filter(name ->
                        List.of(OTHER_WORDS.getOrDefault(name, name).split(" ")).contains(word))
                .findFirst()
                // Any one letter is a slip away from any other.
                .or(() -> word.length() > 1 ? Spelling.closest(word, names) : Optional.empty())
                .map(name -> List.copyOf(known).get(names.indexOf(name)));
    }

    private static String undashed(String word) {
        return word.replaceFirst("^-+", "");
    }
}
