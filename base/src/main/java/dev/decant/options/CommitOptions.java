package dev.decant.options;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The commit stage: where rows go, how they join those already there, and what must hold of the result. */
public final class CommitOptions {
    /** The placeholders that only {@link #layout} has. */
    public static final List<String> LAYOUT_NAMES = List.of("table", "name", "path", "run");

    /** What a run does with inputs that are new, or have changed. */
    public enum Mode {
        ONCE,
        SYNC,
        APPEND,
        REPLACE,
        MERGE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** What a run does with an input whose content is loaded already under another name. */
    public enum Duplicates {
        LOAD,
        SKIP;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Option(
            names = "--to",
            paramLabel = "DESTINATION",
            description = "Where the table lives: warehouse (the default), postgresql://USER@HOST/DATABASE,"
                    + " bigquery://PROJECT/DATASET, gs://BUCKET/FOLDER, s3://BUCKET/FOLDER or a folder. Repeat"
                    + " it for several.")
    public List<String> to = new ArrayList<>();

    @Option(
            names = "--mode",
            paramLabel = "MODE",
            description = "What happens when a loaded input changes: once stops the run (the default); sync"
                    + " replaces the rows of that input; append adds the new content; replace reloads the table"
                    + " from the present inputs; merge updates and adds rows by --key.")
    public @Nullable Mode mode;

    @Option(
            names = "--key",
            paramLabel = "COLUMN",
            split = ",",
            description = "The columns that identify a row, for --mode merge. Default: a database table's primary key.")
    public List<String> key = new ArrayList<>();

    @Option(
            names = "--latest",
            paramLabel = "COLUMN",
            description =
                    "In a merge, keep for each key the row with the highest value in this column, such as a time of update.")
    public @Nullable String latest;

    @Option(
            names = "--duplicates",
            paramLabel = "load|skip",
            description =
                    "What to do with an input that repeats one of another name: load it all the same, or skip the records that are loaded already. By default the run stops.")
    public @Nullable Duplicates duplicates;

    @Option(
            names = "--allow-drift",
            description = "Load inputs whose columns differ from the table's, however much, with no warning.")
    public boolean allowDrift;

    @Option(
            names = "--partition",
            paramLabel = "COLUMN",
            description = "Spread the rows over folders by a column, or by year(column), month(column), day(column)"
                    + " or hour(column), in UTC.")
    public @Nullable String partition;

    @Option(
            names = "--max-partitions",
            paramLabel = "COUNT",
            description = "The most partitions to accept. Default: 10000.")
    public int maxPartitions = 10_000;

    @Option(
            names = "--cluster",
            paramLabel = "COLUMN",
            split = ",",
            description = "Sort each file by these columns, so that queries which filter on them read less.")
    public List<String> cluster = new ArrayList<>();

    @Option(
            names = "--layout",
            paramLabel = "PATH",
            description = "The path of each input's file in a folder or bucket, ending in .parquet, .csv or .jsonl. It"
                    + " takes variables, and the placeholders table, name, path and run. Default: TABLE/NAME.parquet.")
    public @Nullable String layout;

    @Option(
            names = "--checks",
            paramLabel = "KIND=RULE",
            description = "What must hold of the table, or nothing is committed: unique=COLUMN[,COLUMN],"
                    + " not-null=COLUMN[,COLUMN], that=CONDITION or references=COLUMN=TABLE.COLUMN.")
    public List<String> checks = new ArrayList<>();

    @Option(
            names = "--max-rejects",
            paramLabel = "COUNT|PERCENT",
            description = "Set up to this many bad rows aside in TABLE__rejects instead of stopping, as in 100 or"
                    + " 0.5%%.")
    public @Nullable String maxRejects;

    @Option(
            names = "--edition",
            paramLabel = "LABEL",
            description = "A label for what the table holds, such as 'sample' or 'live'. Rows loaded under two"
                    + " labels are never mixed: a new label rebuilds the table.")
    public @Nullable String edition;

    @Option(
            names = "--allow-shrink",
            description =
                    "Let --mode replace empty the table, drop the rows of an input that is skipped as missing, or lose"
                            + " most of the rows with no warning.")
    public boolean allowShrink;

    @Option(
            names = "--keep-versions",
            paramLabel = "COUNT",
            description = "How many versions of the table the warehouse keeps, counting the present one. Later loads"
                    + " keep as many. Default: 3.")
    public @Nullable Integer keepVersions;
}
