package dev.decant.format.xls;

import dev.decant.error.Place;
import dev.decant.format.sheet.Book;
import dev.decant.format.sheet.RowBuilder;
import dev.decant.format.sheet.SheetRow;
import dev.decant.json.JsonNumber;
import dev.decant.json.Value;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The rows of one sheet. */
final class XlsRows implements Book.Rows {
    // The fields that every cell's record starts with, after its row.
    private static final int COLUMN = 2;
    private static final int STYLE = 4;
    private static final int VALUE = 6;
    /** A style and a short number, of which one record may hold a run. */
    private static final int RUN_CELL_BYTES = 6;

    /** The last bytes of a formula's result if the first says what else it is. */
    private static final int NO_NUMBER = 0xFFFF;

    private final XlsBook book;
    private final XlsRecords records;
    private final long[] cells;
    private final RowBuilder builder;
    private int at;

    /** Each cell is its row above the offset of its record, and they are in order. */
    XlsRows(XlsBook book, long[] cells, Place input, int maxRecordSize) {
        this.book = book;
        this.records = book.records;
        this.cells = cells;
        this.builder = new RowBuilder(input, maxRecordSize, false);
    }

    @Override
    public @Nullable SheetRow next() throws IOException {
        SheetRow found = null;
        while (found == null && at < cells.length) {
            long row = cells[at] >>> Integer.SIZE;
            builder.start(row + 1);
            while (at < cells.length && cells[at] >>> Integer.SIZE == row) {
                read((int) cells[at++]);
            }
            found = builder.finish();
        }
        return found;
    }

    @Override
    public void close() {
        // Nothing is open.
    }

    private void read(int record) throws IOException {
        int column = records.shortAt(record, COLUMN);
        switch (records.type(record)) {
            case XlsRecords.NUMBER ->
                setNumber(column, records.doubleAt(record, VALUE), records.shortAt(record, STYLE));
            case XlsRecords.SHORT_NUMBER, XlsRecords.SHORT_NUMBERS -> {
                for (int field = STYLE; field + RUN_CELL_BYTES <= records.length(record); field += RUN_CELL_BYTES) {
                    setNumber(column++, shortNumber(records.intAt(record, field + 2)), records.shortAt(record, field));
                }
            }
            case XlsRecords.SHARED_TEXT -> builder.set(column, book.string(records.intAt(record, VALUE)));
            case XlsRecords.TEXT, XlsRecords.STYLED_TEXT ->
                builder.set(column, book.values.text(new XlsTexts(records, record, VALUE).next()));
            case XlsRecords.BOOLEAN_OR_ERROR -> {
                int code = records.byteAt(record, VALUE);
                builder.set(column, records.byteAt(record, VALUE + 1) == 0 ? Value.of(code != 0) : error(book, code));
            }
            default -> setResult(column, result(book, record), records.shortAt(record, STYLE));
        }
    }

    /** Its last two bits say whether the rest is whole or the start of a double, and whether it counts hundredths. */
    private static double shortNumber(int packed) {
        double number = (packed & 2) != 0 ? packed >> 2 : Double.longBitsToDouble((long) (packed & ~3) << Integer.SIZE);
        return (packed & 1) != 0 ? number / 100 : number;
    }

    private void setNumber(int column, double number, int style) throws IOException {
        builder.set(column, book.values.number(number, book.format(style)));
    }

    private void setResult(int column, @Nullable Value result, int style) throws IOException {
        if (result == null || (!book.isCalculated() && mayStandIn(result))) {
            builder.setBareFormula(column);
        } else if (result instanceof JsonNumber number) {
            setNumber(column, number.doubleValue(), style);
        } else {
            builder.set(column, result);
        }
    }

    static boolean mayStandIn(@Nullable Value result) {
        return result == null
                || result == Value.NULL
                || (result instanceof JsonNumber number && number.doubleValue() == 0);
    }

    /** What a formula has saved, a number without its format; null if its text is missing. */
    static @Nullable Value result(XlsBook book, int record) throws IOException {
        XlsRecords records = book.records;
        if (records.shortAt(record, VALUE + 6) != NO_NUMBER) {
            return JsonNumber.of(records.doubleAt(record, VALUE));
        }
        return switch (records.byteAt(record, VALUE)) {
            case 0 -> textAfter(book, record);
            case 1 -> Value.of(records.byteAt(record, VALUE + 2) != 0);
            case 2 -> error(book, records.byteAt(record, VALUE + 2));
            default -> Value.NULL;
        };
    }

    /** The definition of a formula that several cells share may come between the first of them and its text. */
    private static @Nullable Value textAfter(XlsBook book, int formula) throws IOException {
        XlsRecords records = book.records;
        for (int record = records.next(formula); ; record = records.next(record)) {
            switch (records.has(record) ? records.type(record) : XlsRecords.END) {
                case XlsRecords.CONTINUE,
                        XlsRecords.SHARED_FORMULA,
                        XlsRecords.ARRAY_FORMULA,
                        XlsRecords.DATA_TABLE -> {
                    // The text is further on.
                }
                case XlsRecords.FORMULA_TEXT -> {
                    return book.values.text(new XlsTexts(records, record, 0).next());
                }
                default -> {
                    return null;
                }
            }
        }
    }

    private static Value error(XlsBook book, int code) throws IOException {
        return book.values.text(
                switch (code) {
                    case 0x00 -> "#NULL!";
                    case 0x07 -> "#DIV/0!";
                    case 0x0F -> "#VALUE!";
                    case 0x17 -> "#REF!";
                    case 0x1D -> "#NAME?";
                    case 0x24 -> "#NUM!";
                    case 0x2A -> "#N/A";
                    default -> throw new IOException("a cell has the unknown error " + code);
                });
    }
}
