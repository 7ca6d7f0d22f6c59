package dev.decant.output;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.json.ByteSink;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where one result goes. Closing without {@link #commit} leaves the file of {@code --out} as it was. */
public final class Output implements Closeable {
    private static final String GZIP = ".gz";

    private final OutputFormat format;
    private final OutputOptions options;
    private final int width;
    private final @Nullable AtomicFile file;
    private final OutputStream stream;
    private final boolean ownsStream;

    private Output(OutputOptions options, OutputStream stdout, int terminalWidth) {
        format = options.format != null
                ? options.format
                : terminalWidth > 0 && !options.asksForDelimited() ? OutputFormat.TABLE : OutputFormat.CSV;
        if (format.isBinary()) {
            throw DecantException.usage("this format needs a file", "name one with --out");
        }
        this.options = options;
        width = terminalWidth;
        file = null;
        stream = stdout;
        ownsStream = false;
    }

    private Output(OutputOptions options, Path path, Place place) throws IOException {
        String name = String.valueOf(path.getFileName()).toLowerCase(Locale.ROOT);
        boolean gzip = name.endsWith(GZIP);
        // A device or a named pipe cannot be replaced, only written to.
        boolean device = Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path);
        format = device && options.format == null
                ? OutputFormat.CSV
                : formatOf(gzip ? name.substring(0, name.length() - GZIP.length()) : name, options.format, place);
        if (format.isBinary() && (gzip || device)) {
            throw DecantException.usage(place, "this format needs a plain file", "end its name in .parquet or .xlsx");
        }
        this.options = options;
        width = 0;
        file = device ? null : new AtomicFile(path, place);
        OutputStream plain = Files.newOutputStream(file == null ? path : file.draft());
        stream = gzip ? new ParallelGzip(plain) : plain;
        ownsStream = true;
    }

    /**
     * Settles the format and checks the file, before any work is done.
     *
     * @param terminalWidth 0 if standard output is not a terminal
     */
    public static Output open(OutputOptions options, Path workingFolder, OutputStream stdout, int terminalWidth)
            throws IOException {
        String name = String.valueOf(options.file);
        return options.file == null || name.equals("-") || name.equals("/dev/stdout")
                ? new Output(options, stdout, terminalWidth)
                : new Output(options, workingFolder.resolve(options.file), Place.of(name));
    }

    private static OutputFormat formatOf(String name, @Nullable OutputFormat asked, Place place) {
        Optional<OutputFormat> named = OutputFormat.named(name.substring(name.lastIndexOf('.') + 1));
        if (asked == null) {
            return named.orElseThrow(() -> DecantException.usage(
                    place,
                    "the name does not say which format to write",
                    "end it in .csv, .tsv, .json, .jsonl, .parquet or .xlsx, or add -o FORMAT"));
        }
        if (name.matches("(?s).*\\.(zip|7z|bz2|xz|zst|lz4)")) {
            throw DecantException.usage(place, "the only compression that is written is gzip", "end the name in .gz");
        }
        if (named.isPresent() && named.get().isBinary() && named.get() != asked) {
            throw DecantException.usage(place, "the name and -o ask for different formats", "leave out -o");
        }
        return asked;
    }

    public OutputFormat format() {
        return format;
    }

    /** A table's rows wait as plain CSV. */
    CellStyle cellStyle() {
        boolean isTable = format == OutputFormat.TABLE;
        return new CellStyle(
                format == OutputFormat.TSV ? '\t' : ',',
                options.quoteAll && !isTable,
                options.forSpreadsheet && !isTable);
    }

    /** Writes what comes before the rows of CSV or TSV. */
    void writeHeader(List<String> names, ByteSink sink) {
        if (options.forSpreadsheet) {
            sink.append("\uFEFF");
        }
        if (!options.omitHeader) {
            cellStyle().writeHeader(names, sink);
        }
    }

    /** The columns that a table may take, or 0 for as many as it needs. */
    public int width() {
        return width;
    }

    /** Unbuffered, and not for the caller to close. */
    public OutputStream stream() {
        return stream;
    }

    /** For a writer that opens the file itself; binary formats always have one. */
    Path draft() {
        if (file == null) {
            throw new IllegalStateException(format + " is not written to a file");
        }
        return file.draft();
    }

    /** Takes a finished file for the result, in a binary format. */
    public void adopt(Path finished) throws IOException {
        Files.move(finished, draft(), StandardCopyOption.REPLACE_EXISTING);
    }

    /** Declares the result whole. */
    public void commit() throws IOException {
        if (ownsStream) {
            stream.close();
        } else {
            stream.flush();
        }
        if (file != null) {
            file.commit();
        }
    }

    @Override
    public void close() throws IOException {
        try (file) {
            if (ownsStream) {
                stream.close();
            }
        }
    }
}
