package dev.decant.connectors.xls;

import dev.decant.error.Place;
import dev.decant.format.sheet.Book;
import dev.decant.format.sheet.RowBuilder;
import dev.decant.format.sheet.SheetRow;
import dev.decant.json.JsonNumber;
import dev.decant.json.Value;
import java.io.IOException;
import org.apache.poi.hssf.record.ArrayRecord;
import org.apache.poi.hssf.record.BoolErrRecord;
import org.apache.poi.hssf.record.FormulaRecord;
import org.apache.poi.hssf.record.LabelRecord;
import org.apache.poi.hssf.record.LabelSSTRecord;
import org.apache.poi.hssf.record.MulRKRecord;
import org.apache.poi.hssf.record.NumberRecord;
import org.apache.poi.hssf.record.RKRecord;
import org.apache.poi.hssf.record.SharedFormulaRecord;
import org.apache.poi.hssf.record.StringRecord;
import org.apache.poi.hssf.record.TableRecord;
import org.apache.poi.hssf.util.RKUtil;
import org.apache.poi.ss.usermodel.FormulaError;
import org.jspecify.annotations.Nullable;

/** The rows of one sheet. Numbers and shared texts, which are nearly all cells, are read without a record's object. */
final class XlsRows implements Book.Rows {
    // The fields that every cell's record starts with, after its row.
    private static final int COLUMN = 2;
    private static final int STYLE = 4;
    private static final int VALUE = 6;
    /** A style and a short number, of which one record may hold a run. */
    private static final int RUN_CELL_BYTES = 6;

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
            case NumberRecord.sid -> setNumber(column, records.doubleAt(record, VALUE), records.shortAt(record, STYLE));
            case RKRecord.sid, MulRKRecord.sid -> {
                for (int field = STYLE; field + RUN_CELL_BYTES <= records.length(record); field += RUN_CELL_BYTES) {
                    setNumber(
                            column++,
                            RKUtil.decodeNumber(records.intAt(record, field + 2)),
                            records.shortAt(record, field));
                }
            }
            case LabelSSTRecord.sid -> builder.set(column, book.string(records.intAt(record, VALUE)));
            case LabelRecord.sid ->
                builder.set(column, book.values.text(new LabelRecord(records.open(record)).getValue()));
            case BoolErrRecord.sid -> {
                BoolErrRecord flag = new BoolErrRecord(records.open(record));
                builder.set(
                        column,
                        flag.isBoolean() ? Value.of(flag.getBooleanValue()) : error(book, flag.getErrorValue()));
            }
            default -> setResult(column, result(book, record), records.shortAt(record, STYLE));
        }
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
    static @Nullable Value result(XlsBook book, int record) {
        FormulaRecord formula = new FormulaRecord(book.records.open(record));
        if (formula.hasCachedResultString()) {
            return textAfter(book, record);
        }
        return switch (formula.getCachedResultTypeEnum()) {
            case NUMERIC -> JsonNumber.of(formula.getValue());
            case BOOLEAN -> Value.of(formula.getCachedBooleanValue());
            case ERROR -> error(book, formula.getCachedErrorValue());
            default -> Value.NULL;
        };
    }

    /** The definition of a formula that several cells share may come between the first of them and its text. */
    private static @Nullable Value textAfter(XlsBook book, int formula) {
        XlsRecords records = book.records;
        for (int record = records.next(formula); ; record = records.next(record)) {
            switch (records.type(record)) {
                case SharedFormulaRecord.sid, ArrayRecord.sid, TableRecord.sid -> {
                    // The text is further on.
                }
                case StringRecord.sid -> {
                    return book.values.text(new StringRecord(records.open(record)).getString());
                }
                default -> {
                    return null;
                }
            }
        }
    }

    private static Value error(XlsBook book, int code) {
        return book.values.text(FormulaError.forInt(code).getString());
    }
}
