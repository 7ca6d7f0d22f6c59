package dev.decant.connectors.xls;

import dev.decant.error.Place;
import dev.decant.format.sheet.Book;
import dev.decant.format.sheet.CellValues;
import dev.decant.json.Value;
import dev.decant.options.ReadOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.poi.hssf.record.BOFRecord;
import org.apache.poi.hssf.record.BoolErrRecord;
import org.apache.poi.hssf.record.BoundSheetRecord;
import org.apache.poi.hssf.record.ContinueRecord;
import org.apache.poi.hssf.record.DateWindow1904Record;
import org.apache.poi.hssf.record.EOFRecord;
import org.apache.poi.hssf.record.ExtendedFormatRecord;
import org.apache.poi.hssf.record.FormatRecord;
import org.apache.poi.hssf.record.FormulaRecord;
import org.apache.poi.hssf.record.LabelRecord;
import org.apache.poi.hssf.record.LabelSSTRecord;
import org.apache.poi.hssf.record.MulRKRecord;
import org.apache.poi.hssf.record.NumberRecord;
import org.apache.poi.hssf.record.RKRecord;
import org.apache.poi.hssf.record.RecalcIdRecord;
import org.apache.poi.hssf.record.RecordInputStream;
import org.apache.poi.hssf.record.SSTRecord;
import org.apache.poi.hssf.record.common.UnicodeString;

/** What the sheets of an .xls workbook share, and where each one's records lie. */
final class XlsBook implements Book {
    /** A label with styled runs, which only very old programs write and POI does not read. */
    private static final short RICH_LABEL = 0xD6;

    final XlsRecords records;
    CellValues values;

    private final Place input;
    private final ReadOptions options;
    private final List<BoundSheetRecord> bounds = new ArrayList<>();
    private final List<Sheet> sheets = new ArrayList<>();
    /** Where the workbook says that its sheets start, in the order of the file. */
    private final List<Integer> starts = new ArrayList<>();

    private final Map<Integer, String> codes = new HashMap<>();
    private final Map<Integer, CellValues.Format> formatsById = new HashMap<>();
    private final List<Integer> formatIds = new ArrayList<>();
    private final CellValues.Format[] formats;
    private final List<Value> strings = new ArrayList<>();
    private final List<long[]> cellsOfSheets = new ArrayList<>();
    private long[] cells = new long[1024];
    private int cellCount;
    private boolean isCalculated;

    XlsBook(XlsRecords records, Place input, ReadOptions options) throws IOException {
        this.records = records;
        this.input = input;
        this.options = options;
        this.values = new CellValues(false, false, options);
        int record = readGlobals();
        // Zeros may pad the stream after the last sheet.
        while (records.has(record) && records.type(record) == BOFRecord.sid) {
            record = readSheet(record);
        }
        if (bounds.isEmpty() || cellsOfSheets.size() != bounds.size()) {
            throw cutOff();
        }
        for (BoundSheetRecord sheet : bounds) {
            sheets.add(new Sheet(sheet.getSheetname(), sheet.isHidden() || sheet.isVeryHidden(), sheets.size()));
        }
        bounds.stream()
                .map(BoundSheetRecord::getPositionOfBof)
                .sorted(Comparator.naturalOrder())
                .forEach(starts::add);
        formats = new CellValues.Format[formatIds.size()];
    }

    @Override
    public String kind() {
        return "xls";
    }

    @Override
    public List<Sheet> sheets() {
        return sheets;
    }

    @Override
    public Rows rows(Sheet sheet) throws IOException {
        int start = bounds.get(sheet.index()).getPositionOfBof();
        if (starts.indexOf(start) != starts.lastIndexOf(start)) {
            throw new IOException("two of its sheets start at one place");
        }
        return new XlsRows(this, cellsOfSheets.get(starts.indexOf(start)), input, options.maxRecordSize);
    }

    @Override
    public void close() {
        // Nothing is open.
    }

    /** Whether a program has worked out its formulas. One that computes none leaves 0 or no text for each. */
    boolean isCalculated() {
        return isCalculated;
    }

    Value string(int index) throws IOException {
        if (index < 0 || index >= strings.size()) {
            throw new IOException("a cell refers to a text that is missing");
        }
        return strings.get(index);
    }

    CellValues.Format format(int style) {
        if (style >= formats.length) {
            return CellValues.Format.GENERAL;
        }
        if (formats[style] == null) {
            formats[style] = formatsById.computeIfAbsent(
                    formatIds.get(style), id -> CellValues.Format.of(id.toString(), codes.getOrDefault(id, "")));
        }
        return formats[style];
    }

    /** Gives the record that follows them. */
    private int readGlobals() throws IOException {
        for (int record = 0; records.has(record); record = records.next(record)) {
            switch (records.type(record)) {
                case BoundSheetRecord.sid -> bounds.add(new BoundSheetRecord(records.open(record)));
                case DateWindow1904Record.sid ->
                    values = new CellValues(records.shortAt(record, 0) == 1, false, options);
                case FormatRecord.sid -> {
                    FormatRecord format = new FormatRecord(records.open(record));
                    codes.put(format.getIndexCode(), format.getFormatString());
                }
                case ExtendedFormatRecord.sid -> formatIds.add(records.shortAt(record, 2));
                case RecalcIdRecord.sid -> isCalculated = true;
                case SSTRecord.sid -> readStrings(record);
                case EOFRecord.sid -> {
                    return records.next(record);
                }
                default -> {
                    // Fonts, names and the like change no value.
                }
            }
        }
        throw cutOff();
    }

    /** One at a time, since POI's table of them takes several times the memory, and believes any count. */
    private void readStrings(int record) {
        RecordInputStream table = records.open(record);
        table.readInt();
        for (int left = table.readInt(); left > 0 && hasMore(table); left--) {
            strings.add(values.text(new UnicodeString(table).getString()));
        }
    }

    private static boolean hasMore(RecordInputStream table) {
        return table.remaining() > 0 || (table.hasNextRecord() && table.getNextSid() == ContinueRecord.sid);
    }

    /** Lists a sheet's cells by row, which not every writer does, and gives the record that follows it. */
    private int readSheet(int start) throws IOException {
        cellCount = 0;
        int depth = 0;
        for (int record = start; records.has(record); record = records.next(record)) {
            short type = records.type(record);
            depth += type == BOFRecord.sid ? 1 : type == EOFRecord.sid ? -1 : 0;
            if (depth == 0) {
                long[] byRow = Arrays.copyOf(cells, cellCount);
                Arrays.sort(byRow);
                cellsOfSheets.add(byRow);
                return records.next(record);
            } else if (depth == 1) {
                // A chart within a sheet holds copies of the cells that it shows.
                note(type, record);
            }
        }
        throw cutOff();
    }

    private void note(short type, int record) throws IOException {
        switch (type) {
            case NumberRecord.sid,
                    RKRecord.sid,
                    MulRKRecord.sid,
                    LabelSSTRecord.sid,
                    LabelRecord.sid,
                    BoolErrRecord.sid -> addCell(record);
            case FormulaRecord.sid -> {
                isCalculated = isCalculated || !XlsRows.mayStandIn(XlsRows.result(this, record));
                addCell(record);
            }
            case RICH_LABEL -> throw new IOException("it holds text in a form of Excel 95");
            default -> {
                // It holds no value.
            }
        }
    }

    private void addCell(int record) throws IOException {
        cells = cellCount < cells.length ? cells : Arrays.copyOf(cells, cellCount + cellCount / 2);
        cells[cellCount++] = (long) records.shortAt(record, 0) << Integer.SIZE | record;
    }

    private static IOException cutOff() {
        return new IOException("some of its sheets are missing or cut off");
    }
}
