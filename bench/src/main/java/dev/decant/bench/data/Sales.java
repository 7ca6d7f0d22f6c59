package dev.decant.bench.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Random;
import java.util.function.LongFunction;

/** Generated sales with unique ids, for the scenarios about a table's life over many loads. */
public final class Sales {
    private static final LocalDate FIRST_DAY = LocalDate.of(2022, 1, 1);

    private static final int SMALL_FILE_ROWS = 100;
    private static final int HISTORY_DAYS = 730;

    private Sales() {}

    /** A folder of small files, one for each day. */
    public static Path smallFiles(InputCache cache, int count) throws IOException {
        return cache.folder("sales-files-" + count, folder -> {
            for (int day = 0; day < count; day++) {
                writeDay(folder, day);
            }
        });
    }

    /** Adds one day's small file to a folder. */
    public static void writeDay(Path folder, int day) throws IOException {
        LocalDate date = FIRST_DAY.plusDays(day);
        try (OutputStream bytes = Files.newOutputStream(folder.resolve(date + ".csv"))) {
            write(bytes, (long) day * SMALL_FILE_ROWS, (day + 1L) * SMALL_FILE_ROWS, id -> date, day);
        }
    }

    /** Two years of sales, in order of time. */
    public static Path history(InputCache cache, long rows) throws IOException {
        return cache.file("sales-" + rows + ".csv", bytes -> write(bytes, 0, rows, id -> dayOf(id, rows), 1));
    }

    /** The sales of some days, counted from 0 and without the last, in order of time. */
    public static Path days(InputCache cache, int first, int end, long rowsADay) throws IOException {
        return cache.file(
                "sales-days-" + first + "-" + end + "-" + rowsADay + ".csv",
                bytes ->
                        write(bytes, first * rowsADay, end * rowsADay, id -> FIRST_DAY.plusDays(id / rowsADay), first));
    }

    /** New amounts for the latest hundredth of {@link #history}. */
    public static Path corrections(InputCache cache, long rows) throws IOException {
        return cache.file(
                "sales-corrections-" + rows + ".csv",
                bytes -> write(bytes, rows - rows / 100, rows, id -> dayOf(id, rows), 2));
    }

    /** New amounts for the whole of {@link #history}. */
    public static Path restated(InputCache cache, long rows) throws IOException {
        return cache.file("sales-restated-" + rows + ".csv", bytes -> write(bytes, 0, rows, id -> dayOf(id, rows), 2));
    }

    private static LocalDate dayOf(long id, long rows) {
        return FIRST_DAY.plusDays(id * HISTORY_DAYS / rows);
    }

    private static void write(OutputStream bytes, long firstId, long endId, LongFunction<LocalDate> day, long seed)
            throws IOException {
        Random random = new Random(seed);
        Writer text = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8));
        text.write("id,day,shop,quantity,price\n");
        for (long id = firstId; id < endId; id++) {
            text.write(id + "," + day.apply(id) + ",shop " + random.nextInt(500) + "," + (1 + random.nextInt(9)) + ","
                    + random.nextInt(20_000) / 100.0 + "\n");
        }
        text.flush();
    }
}
