package dev.decant.format.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.flow.Chunk;
import dev.decant.flow.ChunkReader;
import dev.decant.flow.Divisible;
import dev.decant.flow.Fault;
import dev.decant.format.table.SampleRow;
import dev.decant.format.table.Table;
import dev.decant.format.table.TableFinder;
import dev.decant.json.Utf8;
import dev.decant.options.ReadOptions;
import dev.decant.report.Reporter;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads CSV and its relatives: works out the dialect and the header from the first rows, then frames the rest. */
final class CsvReader implements Divisible {
    private static final int SAMPLE_BYTES = 128 << 10;
    private static final int HUGE_SAMPLE_BYTES = 8 << 20;
    private static final int FEWEST_SAMPLE_ROWS = 10;

    private final Framer framer;
    private final TextWindow window;
    private final Place input;
    private final ReadOptions options;
    private final Reporter reporter;
    private final boolean promisesTabs;
    private final TableFinder finder;
    private final Tail tail = new Tail();
    private final KeptText kept = new KeptText();
    private @Nullable Delimiter delimiter;
    private @Nullable Dialect rival;
    private @Nullable Table table;
    private @Nullable CsvLayout layout;
    private boolean started;
    private boolean endsEarly;
    private boolean endReviewed;

    CsvReader(Framer framer, Place input, ReadOptions options, Reporter reporter, boolean promisesTabs) {
        this.framer = framer;
        this.window = framer.window();
        this.input = input;
        this.options = options;
        this.reporter = reporter;
        this.promisesTabs = promisesTabs;
        this.finder = new TableFinder(input, options, reporter);
        this.delimiter = !options.widths.isEmpty()
                ? new Delimiter(FixedWidths.DELIMITER)
                : options.delimiter == null ? null : new Delimiter(options.delimiter);
    }

    /** Reads up to the first row of data. If told to insist on a regular table and there is none, reads nothing. */
    boolean open(boolean onlyIfRegular) throws IOException {
        skipPreamble();
        Buffers buffers = framer.buffers();
        try {
            Sample sample = sample(buffers);
            if (onlyIfRegular && (sample.usualWidth < 3 || !sample.isRegular())) {
                return false;
            }
            if (!sample.rows.isEmpty()) {
                findTable(sample, buffers.text);
            }
            return true;
        } finally {
            buffers.release();
        }
    }

    /** Instead of {@link #open}, for a reader that is then given up. */
    Dialect findDialect() throws IOException {
        skipPreamble();
        Buffers buffers = framer.buffers();
        try {
            return sample(buffers).dialect;
        } finally {
            buffers.release();
        }
    }

    @Override
    public @Nullable Chunk next() throws IOException {
        if (layout == null || table == null) {
            return null;
        }
        int length = framer.wholeRecords(layout.dialect);
        // Even with no rows there is one chunk, to carry the names.
        if (length == 0 && started) {
            if (!endsEarly && !endReviewed) {
                endReviewed = true;
                layout.body().endsInTotal(tail.rows(layout, options.padRows), this::replay, false);
            }
            return null;
        }
        int end = window.start() + length;
        if (endsEarly
                && length == window.size()
                && layout.dialect.lastRecordEnd(window.data(), window.start(), end) < end) {
            throw new Torn();
        }
        started = true;
        Framer.Cut cut = framer.fit(length, layout);
        tail.remember(window, cut, layout.dialect);
        kept.add(window, cut.length());
        SampleRow last = endsEarly || endReviewed ? null : tail.last(layout);
        if (last != null
                && last.line() >= window.line()
                && layout.body().mayEndWith(last)
                && isLast(cut, layout.dialect)) {
            endReviewed = true;
            List<SampleRow> rows = tail.rows(layout, options.padRows);
            // Under a footer that becomes a reject, the total may have gone with the chunk before.
            boolean canSkip = !rows.isEmpty() && rows.get(rows.size() - 1).line() >= window.line();
            if (layout.body().endsInTotal(rows, this::replay, canSkip)) {
                blank(rows.get(rows.size() - 1).line());
            }
        }
        return framer.take(cut, layout);
    }

    /** Reads on to learn whether only empty lines follow a cut. */
    private boolean isLast(Framer.Cut cut, Dialect dialect) throws IOException {
        long line = window.line() + cut.lines() - 1;
        for (int at = cut.length(); at - cut.length() <= options.maxRecordSize; line++) {
            int end = window.lineEnd(at);
            if (window.nextLine(end) == at) {
                finder.endsAt(line);
                return true;
            }
            if (!dialect.isBlank(window.data(), window.start() + at, window.start() + end)) {
                return false;
            }
            at = window.nextLine(end);
        }
        return false;
    }

    /** Leaves a line out, while those after it keep their numbers. */
    private void blank(long line) throws IOException {
        int from = 0;
        for (long at = window.line(); at < line; at++) {
            from = window.nextLine(window.lineEnd(from));
        }
        int to = window.lineEnd(from);
        Arrays.fill(window.data(), window.start() + from, window.start() + to, RowChunk.NO_ROW);
    }

    private boolean replay(long line, Consumer<SampleRow> rows) {
        return layout != null && kept.replay(layout, line, rows);
    }

    @Override
    public Division division() {
        return new Division(Seam.BETWEEN_LINES, window.line() - 1);
    }

    @Override
    public ChunkReader piece(InputStream utf8, long firstLine, boolean last) throws IOException {
        long dataLine = window.line();
        endsEarly = !last;
        if (firstLine > dataLine) {
            kept.giveUp();
        }
        window.restart(utf8, firstLine);
        skipTo(dataLine);
        return this;
    }

    @Override
    public boolean hasOneHeader() {
        return true;
    }

    @Override
    public String description() {
        if (layout == null || table == null) {
            return "csv, empty";
        }
        return "csv, " + layout.dialect.delimiter().name()
                + (layout.dialect.spaced() && !layout.dialect.delimiter().aligns ? " and space" : "") + "-separated, "
                + (table.hasHeader() ? "header on line " + table.first().line() : "no header");
    }

    @Override
    public void close() {
        // Whoever made the input closes its stream.
    }

    /** Skips empty lines, and the line by which a file tells Excel its delimiter. */
    private void skipPreamble() throws IOException {
        int end = window.lineEnd(0);
        while (end == 0 && window.size() > 0) {
            window.consume(window.nextLine(0), 1);
            end = window.lineEnd(0);
        }
        String line = new String(window.data(), window.start(), Math.min(end, 80), ISO_8859_1).replace("\"", "");
        if (line.regionMatches(true, 0, "sep=", 0, 4) && line.matches("....[\\p{Punct}\\t ][,;\\t ]*")) {
            delimiter = delimiter == null ? new Delimiter(line.substring(4, 5)) : delimiter;
            window.consume(window.nextLine(end), 1);
        }
    }

    /** The sample is measured in lines of the text, so that it does not depend on how fast they arrive. */
    private Sample sample(Buffers buffers) throws IOException {
        int size = 0;
        int filledLines = 0;
        for (int wanted = TableFinder.SAMPLE_ROWS; ; wanted = 4 * filledLines) {
            int fewest = Math.max(FEWEST_SAMPLE_ROWS, 2 * filledLines);
            int fewestIfHuge = Math.max(2, 2 * filledLines);
            int filledBytes = 0;
            boolean more = true;
            while (more && filledLines < wanted && (filledLines < fewest || filledBytes < SAMPLE_BYTES)) {
                int end = window.lineEnd(size);
                filledLines += end > size ? 1 : 0;
                filledBytes += end - size;
                fewest = filledBytes > HUGE_SAMPLE_BYTES ? Math.min(fewest, fewestIfHuge) : fewest;
                more = window.nextLine(end) > size && end < Math.max(options.maxRecordSize, SAMPLE_BYTES);
                size = window.nextLine(end);
            }
            int length = window.copyTo(buffers, size);
            int invalid = Utf8.firstInvalid(buffers.text, 0, length);
            if (invalid >= 0) {
                throw RowFaults.error(window.placeOf(0), RowFaults.badBytes(buffers.text, 0, invalid));
            }
            DialectFinder dialects = new DialectFinder(buffers.text, length, window.line(), options);
            Sample sample = delimiter == null ? dialects.find(promisesTabs) : dialects.with(delimiter);
            if (!more || sample.rows.size() >= (length > HUGE_SAMPLE_BYTES ? 2 : FEWEST_SAMPLE_ROWS)) {
                rival = dialects.rival();
                return sample;
            }
        }
    }

    private void findTable(Sample sample, byte[] text) throws IOException {
        Sample.Span top = sample.spans.get(0);
        if (top.fault() != null && sample.rows.size() == 1) {
            throw RowFaults.error(input.at(sample.rows.get(0).line()), top.fault());
        }
        reviewDelimiter(sample);
        Table found = finder.find(sample.rows);
        Sample.Span first = sample.spanOf(found.first());
        Fault fault = first.fault();
        if (fault != null && found.hasHeader()) {
            throw RowFaults.error(input.at(found.first().line()), fault);
        }
        List<byte[]> headerRows = new ArrayList<>();
        for (SampleRow row : finder.headerRows()) {
            Sample.Span span = sample.spanOf(row);
            headerRows.add(Arrays.copyOfRange(text, span.from(), span.to()));
        }
        table = found;
        tail.know(sample.hasQuotes ? List.of() : sample.rows);
        boolean trustsQuotes = options.quotes || options.backslashQuotes || sample.needsQuotes();
        layout = new CsvLayout(
                sample.dialect, found, headerRows, finder, input, trustsQuotes, !options.widths.isEmpty());
        skipTo(found.dataLine());
    }

    /** A line that is kept whole has lost nothing, so one column is refused only where it is plainly a table. */
    private void reviewDelimiter(Sample sample) {
        Place place = input.at(sample.rows.get(0).line());
        if (rival != null && sample.usualWidth > 1) {
            throw DecantException.badData(
                    place,
                    "both the " + sample.dialect.delimiter().name() + " and the "
                            + rival.delimiter().name() + " could separate the cells",
                    "choose with --delimiter");
        }
        String remedy = delimiter == null && !promisesTabs && sample.usualWidth == 1 ? innerCells(sample.rows) : null;
        if (remedy != null) {
            throw DecantException.badData(
                    place, "the file seems to be a table, but would be read as one column", remedy);
        }
        if (rival != null) {
            reporter.warn(
                    place,
                    "the file is read as one column, but the "
                            + rival.delimiter().name() + " could separate the cells",
                    "settle it with --delimiter");
        }
    }

    /** How to cut rows that some separator, unused so far, cuts alike; null if none does. */
    private static @Nullable String innerCells(List<SampleRow> rows) {
        String keep = "; --delimiter comma keeps one column";
        if (rows.size() < 2 || rows.get(0).holdsValue()) {
            return null;
        } else if (rows.get(1).cells().get(0).matches("-{2,}+( ++-++)++ *+")) {
            String widths = Pattern.compile("-+ *")
                    .matcher(rows.get(1).cells().get(0))
                    .results()
                    .map(dashes -> Integer.toString(dashes.group().length()))
                    .collect(Collectors.joining(","));
            return "cut it where its dashes say, with --widths " + widths + keep;
        } else if (cutsAlike(rows, "[,;]", 3)) {
            return "its rows are wrapped in quotes: unwrap them with decant cat --delimiter comma -o tsv" + keep;
        } else if (cutsAlike(rows, "  +", 2)) {
            return "cut aligned columns with --delimiter '  ' or --widths" + keep;
        } else if (cutsAlike(rows, " +", 3)) {
            return "give --delimiter spaces" + keep;
        }
        return cutsAlike(rows, "(?<!:):(?!:)", 3) ? "give --delimiter :" + keep : null;
    }

    private static boolean cutsAlike(List<SampleRow> rows, String separator, int fewest) {
        Pattern pattern = Pattern.compile(separator);
        int cells = pattern.split(rows.get(0).cells().get(0).strip(), -1).length;
        return cells >= fewest
                && rows.stream()
                        .allMatch(row -> pattern.split(row.cells().get(0).strip(), -1).length == cells);
    }

    private void skipTo(long line) throws IOException {
        while (window.line() < line) {
            int length = window.nextLine(window.lineEnd(0));
            if (length == 0) {
                return;
            }
            window.consume(length, 1);
        }
    }
}
