package dev.decant.options;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Options of the read stage: how an input's bytes become records. */
@SuppressWarnings("serial") // Its collections are the JDK's own, which are serializable.
public final class ReadOptions implements Serializable {
    /** The {@link #delimiter} that stands for any run of spaces. */
    public static final String ANY_SPACES = "spaces";

    /** The formats that Decant reads. */
    public enum Format {
        JSON,
        CSV,
        W3C,
        PARQUET,
        XLSX,
        XLS,
        ODS,
        HTML,
        XML,
        ACCESS,
        LINES;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "The input's format: ${COMPLETION-CANDIDATES}. Default: worked out from its bytes.")
    public @Nullable Format format;

    @Option(
            names = "--delimiter",
            paramLabel = "TEXT",
            converter = DelimiterConverter.class,
            description = "What stands between cells, such as ; or ::, or tab, space, or spaces (any run of them)."
                    + " Default: worked out.")
    public @Nullable String delimiter;

    @Option(
            names = "--widths",
            paramLabel = "WIDTH",
            split = ",",
            description = "Cut each line into columns of so many characters, as in 8,20,6.")
    public List<String> widths = new ArrayList<>();

    @Option(names = "--no-header", description = "The first row is data; the columns are c1, c2...")
    public boolean noHeader;

    @Option(names = "--header", description = "The first row is the header as it stands, whatever it looks like.")
    public boolean header;

    @Option(names = "--header-rows", paramLabel = "COUNT", description = "Join this many rows into the header.")
    public @Nullable Integer headerRows;

    @Option(
            names = "--all-rows",
            description = "Every row under the header is data, even one that looks like a total or a footer.")
    public boolean allRows;

    @Option(names = "--pad-rows", description = "A row with too few cells has nulls for the rest.")
    public boolean padRows;

    @Option(names = "--quotes", description = "A quoted cell may hold line breaks, even if its lines look like rows.")
    public boolean quotes;

    @Option(names = "--no-quotes", description = "Quotes are ordinary characters, as in many tab-separated files.")
    public boolean noQuotes;

    @Option(
            names = "--backslash-quotes",
            description = "A quoted cell writes a quote as \\\" and a backslash as \\\\, as Spark and MySQL do.")
    public boolean backslashQuotes;

    @Option(
            names = "--lines",
            paramLabel = "RANGES",
            converter = LineRanges.Converter.class,
            description = "Read only these lines (or sheet rows), counted from 1: 6.., 12..72 or 1,3..; ..-2 is all but"
                    + " the last.")
    public @Nullable LineRanges lines;

    @Option(
            names = "--keep-lines",
            paramLabel = "REGEX",
            description = "Read only the lines that hold a match, as grep would, before they are parsed.")
    public @Nullable Pattern keepLines;

    @Option(names = "--comment", paramLabel = "TEXT", description = "Skip the lines that start with this, such as #.")
    public @Nullable String comment;

    @Option(
            names = "--sheet",
            paramLabel = "SHEET",
            description = "A workbook's sheet, by name or number, or a glob of those to stack. Default: the only one"
                    + " that holds data.")
    public @Nullable String sheet;

    @Option(
            names = "--records",
            paramLabel = "ELEMENT",
            description = "The XML element that is a record, as item or channel/item. Default: the one that repeats.")
    public @Nullable String records;

    @Option(names = "--trim", description = "Remove the blanks around each cell.")
    public boolean trim;

    @Option(names = "--strip-controls", description = "Remove control characters, except tabs and line ends.")
    public boolean stripControls;

    @Option(
            names = "--last-key-wins",
            description =
                    "Where a JSON object repeats a key, keep its last value, as jq does, rather than refuse the row.")
    public boolean lastKeyWins;

    @Option(
            names = "--max-record-size",
            paramLabel = "SIZE",
            converter = ByteSizeConverter.class,
            description = "The largest record to accept, as in 200MiB. Default: 64MiB.")
    public int maxRecordSize = 64 << 20;

    @Option(
            names = "--max-nesting",
            paramLabel = "DEPTH",
            description = "The deepest JSON or XML to accept. Default: 256.")
    public int maxNesting = 256;

    @Option(names = "--max-columns", paramLabel = "COUNT", description = "The most columns to accept. Default: 4000.")
    public int maxColumns = 4000;

    /** Whether some of an input's lines are left out before it is parsed. */
    public boolean dropsLines() {
        return lines != null || keepLines != null || comment != null;
    }
}
