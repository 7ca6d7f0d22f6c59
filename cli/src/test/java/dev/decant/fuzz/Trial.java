package dev.decant.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.flow.Chunk;
import dev.decant.flow.ChunkReader;
import dev.decant.flow.Fault;
import dev.decant.flow.Input;
import dev.decant.flow.Records;
import dev.decant.format.Readers;
import dev.decant.format.json.JsonReader;
import dev.decant.json.Value;
import dev.decant.options.DecodeOptions;
import dev.decant.options.JqOptions;
import dev.decant.options.ReadOptions;
import dev.decant.options.TypeOptions;
import dev.decant.report.Reporter;
import dev.decant.schema.Schema;
import dev.decant.scratch.Scratch;
import dev.decant.source.extract.ExtractWriter;
import dev.decant.stage.RejectLimit;
import dev.decant.stage.StageRequest;
import dev.decant.stage.Staged;
import dev.decant.stage.Stager;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One fuzzed text on its way through a reader. Its first byte is not part of it, but holds the choices of the trial. */
final class Trial {
    private static final int STAGES = 1;
    private static final int IS_DETECTED = 2;
    private static final int OWN_CHOICES = 4;

    final byte[] text;
    final ReadOptions options = new ReadOptions();
    List<String> elementsPath = List.of();
    boolean hasWarned;
    private final int choices;

    /** A record, with either a value or a fault. */
    record Row(
            long line,
            String raw,
            @Nullable Value value,
            @Nullable Fault fault) {
        @Override
        public String toString() {
            return line + " " + (value != null ? value.toJson() : fault + " " + raw);
        }
    }

    /** The records of a text, and the error that ended the reading, if one did. */
    record Reading(List<Row> rows, @Nullable String error, boolean isJson) {
        /** JSON keeps pace with a pipe, so how much that follows a malformed line is rejected with it may vary. */
        String comparable() {
            List<Row> good = rows.stream().takeWhile(row -> row.fault() == null).toList();
            return isJson ? good + " " + isClean() : rows + " " + error;
        }

        boolean isClean() {
            return error == null && rows.stream().allMatch(row -> row.fault() == null);
        }
    }

    Trial(byte[] data, ReadOptions.Format format) {
        choices = data.length == 0 ? 0 : data[0] & 0xFF;
        // An extract of a database is Decant's own temporary file, and no format that users have.
        boolean isExtract = new String(data, ISO_8859_1).startsWith(ExtractWriter.SIGNATURE, 1);
        text = Arrays.copyOfRange(data, Math.min(isExtract ? 2 : 1, data.length), data.length);
        options.format = (choices & IS_DETECTED) == 0 ? format : null;
    }

    /** A number below 64, by which a target chooses its options. */
    int variant() {
        return choices / OWN_CHOICES;
    }

    /** Reads the text whole and from a slow pipe, which must agree; if so chosen, it is also typed and written. */
    Reading read() throws IOException {
        Reading whole = read(Integer.MAX_VALUE);
        Reading trickled = read(1 + text.length % 23);
        // An error that ends the input may come before or after the records that precede its cause.
        if (options.format == null && (whole.error() == null) != (trickled.error() == null)) {
            agree("detecting the format in pieces", whole.comparable(), trickled.comparable());
        } else if (whole.error() == null || trickled.error() == null) {
            agree("reading in pieces", whole.comparable(), trickled.comparable());
        }
        if ((choices & STAGES) != 0) {
            stage(whole);
        }
        return whole;
    }

    static void agree(String what, @Nullable Object expected, @Nullable Object actual) {
        if (!Objects.equals(expected, actual)) {
            throw new AssertionError(what + " differs\nexpected " + expected + "\nbut got  " + actual);
        }
    }

    /** Null for null. */
    static @Nullable String text(Value cell) {
        return cell == Value.NULL ? null : cell.toString();
    }

    /** Reads a file that was made from the text. */
    Reading readFile(byte[] content) throws IOException {
        Path file = Files.write(Files.createTempFile("fuzzed", ""), content);
        try {
            return read(new Text(content, Integer.MAX_VALUE, file));
        } finally {
            Files.delete(file);
        }
    }

    Reading read(int bytesAtOnce) throws IOException {
        return read(new Text(text, bytesAtOnce, null));
    }

    private Reading read(Input input) throws IOException {
        Reporter reporter = (place, reason, remedy) -> hasWarned = true;
        List<Row> rows = new ArrayList<>();
        boolean isJson = false;
        try (ChunkReader reader = new Readers(options, new DecodeOptions(), reporter).open(input, elementsPath)) {
            isJson = reader instanceof JsonReader;
            long line = reader.firstLine();
            for (Chunk chunk = reader.next(); chunk != null; chunk = reader.next()) {
                Records records = chunk.parse();
                for (int record = 0; record < records.size(); record++) {
                    Fault fault = records.fault(record);
                    if (fault != null && fault.fatal()) {
                        return new Reading(rows, fault.reason(), isJson);
                    }
                    Value value = fault == null ? records.value(record).detach() : null;
                    rows.add(new Row(line + records.linesBefore(record), records.raw(record), value, fault));
                }
                line += records.lineCount();
                chunk.release();
            }
            return new Reading(rows, null, isJson);
        } catch (DecantException error) {
            // A workbook's reader takes any exception for damage, since its libraries may throw any.
            if (error.getCause() instanceof RuntimeException cause
                    && !(cause instanceof DecantException)
                    && cause.getStackTrace()[0].getClassName().startsWith("dev.decant")) {
                throw cause;
            }
            return new Reading(rows, error.getMessage(), isJson);
        }
    }

    private void stage(Reading reading) throws IOException {
        Stager stager =
                new Stager(new DecodeOptions(), options, new JqOptions(), new TypeOptions(), Map.of(), Reporter.SILENT);
        try (Scratch scratch = Scratch.create()) {
            Staged staged = stager.stage(
                    visitor -> visitor.visit(new Text(text, Integer.MAX_VALUE, null)),
                    new StageRequest(
                            scratch.folder(), Schema.EMPTY, null, List.of(), false, new RejectLimit(100, true)));
            agree("the count of staged rows", (long) reading.rows().size(), staged.rows() + staged.rejected());
        } catch (DecantException expected) {
            return;
        }
    }

    private record Text(
            byte[] content, int bytesAtOnce, @Nullable Path copy) implements Input {
        @Override
        public Place place() {
            return Place.of("fuzzed");
        }

        @Override
        public Map<String, String> values() {
            return Map.of();
        }

        @Override
        public byte[] head() {
            return Arrays.copyOf(content, Math.min(8, content.length));
        }

        @Override
        public InputStream bytes() {
            return new ByteArrayInputStream(content) {
                @Override
                public synchronized int read(byte[] target, int offset, int length) {
                    return super.read(target, offset, Math.min(length, bytesAtOnce));
                }

                @Override
                public synchronized int available() {
                    return bytesAtOnce < content.length ? 0 : super.available();
                }
            };
        }

        @Override
        public Path file() {
            if (copy == null) {
                throw DecantException.usage("this is not text", "fuzz only text");
            }
            return copy;
        }
    }
}
