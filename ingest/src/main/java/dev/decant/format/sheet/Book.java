package dev.decant.format.sheet;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.options.ReadOptions;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An open workbook of any format. Damage may come as any exception, which {@link SheetReader} explains. */
public interface Book extends Closeable {
    /**
     * A sheet.
     *
     * @param index its place among the workbook's sheets, from 0
     */
    record Sheet(String name, boolean hidden, int index) {}

    /** The rows of a sheet that are not empty, in order. */
    interface Rows extends Closeable {
        /** The next row, or null at the end. */
        @Nullable
        SheetRow next() throws IOException;
    }

    /** The name of its format. */
    String kind();

    /** There is at least one. */
    List<Sheet> sheets();

    /** Starts on a sheet. Several may be under way at once, on one thread. */
    Rows rows(Sheet sheet) throws IOException;

    /** Refuses a file of a format that is read into memory, if it is too large. It counts as one record. */
    static void checkSize(long bytes, Place input, ReadOptions options) {
        if (bytes > options.maxRecordSize) {
            throw DecantException.badData(
                    input,
                    "this format is read into memory, and the file is larger than the limit of " + options.maxRecordSize
                            + " bytes",
                    "raise --max-record-size, or save it as .xlsx or CSV");
        }
    }
}
