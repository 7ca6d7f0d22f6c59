package dev.decant.format.text;

import dev.decant.error.Place;
import dev.decant.flow.ChunkReader;
import dev.decant.options.ReadOptions;
import dev.decant.report.Reporter;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Opens readers of UTF-8 text. Their records are {@code TextRows}, and they share their buffers. */
public final class TextReaders {
    /** Small enough to stay in a core's cache with its bounds and its output. */
    private static final int CHUNK_SIZE = 512 << 10;

    private final ReadOptions options;
    private final Reporter reporter;
    private final int chunkSize;
    private final Queue<Buffers> spares = new ConcurrentLinkedQueue<>();

    public TextReaders(ReadOptions options, Reporter reporter) {
        this(options, reporter, CHUNK_SIZE);
    }

    TextReaders(ReadOptions options, Reporter reporter, int chunkSize) {
        this.options = options;
        this.reporter = reporter;
        this.chunkSize = chunkSize;
    }

    /** Reads CSV. If its name promises tabs, a text without them is one column. */
    public ChunkReader csv(InputStream text, Place input, boolean promisesTabs) throws IOException {
        InputStream standard =
                options.backslashQuotes && !options.noQuotes ? unescaped(text, input, promisesTabs) : text;
        CsvReader reader = new CsvReader(framer(standard, input), input, options, reporter, promisesTabs);
        reader.open(false);
        return reader;
    }

    /** Only the dialect says which quotes open a cell, so the first rows are read twice. */
    private InputStream unescaped(InputStream text, Place input, boolean promisesTabs) throws IOException {
        InputStream twice = new BufferedInputStream(text);
        twice.mark(Integer.MAX_VALUE);
        Delimiter given = options.delimiter == null ? null : new Delimiter(options.delimiter);
        Framer trial = framer(new BackslashQuotes(twice, given, true), input);
        Dialect dialect = new CsvReader(trial, input, options, reporter, promisesTabs).findDialect();
        twice.reset();
        twice.mark(0);
        return new BackslashQuotes(twice, dialect.delimiter(), dialect.spaced());
    }

    /** Reads CSV if the first lines are a regular table, and else plain lines. */
    public ChunkReader csvOrLines(InputStream text, Place input) throws IOException {
        Framer framer = framer(text, input);
        CsvReader reader = new CsvReader(framer, input, options, reporter, false);
        return reader.open(true) ? reader : new LinesReader(framer);
    }

    public ChunkReader fixedWidths(InputStream text, Place input) throws IOException {
        return csv(new FixedWidths(text, input, options), input, false);
    }

    public ChunkReader accessLog(InputStream text, Place input) {
        return new AccessLogReader(framer(text, input));
    }

    public ChunkReader w3c(InputStream text, Place input) {
        return new W3cReader(framer(text, input), input, options, reporter);
    }

    public ChunkReader lines(InputStream text, Place input) {
        return new LinesReader(framer(text, input));
    }

    private Framer framer(InputStream text, Place input) {
        return new Framer(new TextWindow(text, input, options.maxRecordSize), options, spares, chunkSize);
    }
}
