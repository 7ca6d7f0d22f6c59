package dev.decant.format;

import dev.decant.error.Place;
import dev.decant.flow.Input;
import dev.decant.format.ods.OdsBook;
import dev.decant.format.sheet.Book;
import dev.decant.format.sheet.SheetReader;
import dev.decant.format.xls.XlsBook;
import dev.decant.format.xlsx.XlsxBook;
import dev.decant.options.ReadOptions;
import dev.decant.unpack.ZipParts;
import java.io.IOException;
import java.nio.file.Path;

/** Opens the workbooks that are binary files. Their bytes say which kind they are, whatever their name. */
final class Workbooks {
    /** The start of the container that Office used until 2003. */
    static final String OLD_OFFICE = "\u00d0\u00cf\u0011\u00e0";

    private Workbooks() {}

    static Book open(Input input, ReadOptions options) throws IOException {
        byte[] head = input.head();
        Path file = input.file();
        Place place = input.place();
        try {
            return head.length > 0 && head[0] == 'P'
                    ? zipped(file, place, options)
                    : XlsBook.open(file, place, options);
        } catch (IOException | RuntimeException e) {
            throw SheetReader.explain(e, place);
        }
    }

    private static Book zipped(Path file, Place place, ReadOptions options) throws IOException {
        ZipParts parts = new ZipParts(file, place);
        try {
            return parts.has(OdsBook.CONTENT)
                    ? new OdsBook(parts, place, options)
                    : new XlsxBook(parts, place, options);
        } catch (IOException | RuntimeException e) {
            parts.close();
            throw e;
        }
    }
}
