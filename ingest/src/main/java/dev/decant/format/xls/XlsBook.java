package dev.decant.format.xls;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.format.sheet.Book;
import dev.decant.format.sheet.CellValues;
import dev.decant.json.Value;
import dev.decant.options.ReadOptions;
import dev.decant.plugin.Plugins;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** What the sheets of an .xls workbook share, and where each one's records lie. */
public final class XlsBook implements Book {

    final XlsRecords records;
    CellValues values;

    private final Place input;
    private final ReadOptions options;

    private final List<Sheet> sheets = new ArrayList<>();
    /** Where the workbook says that each sheet starts. */
    private final List<Integer> starts = new ArrayList<>();

    private final Map<Integer, String> codes = new HashMap<>();
    private final Map<Integer, CellValues.Format> formatsById = new HashMap<>();
    private final List<Integer> formatIds = new ArrayList<>();
    private final CellValues.Format[] formats;
    private final List<Value> strings = new ArrayList<>();
    private final List<long[]> cellsOfSheets = new ArrayList<>();
    private long[] cells = new long[1024];
    private int cellCount;
    private boolean isInOrder;
    private boolean isCalculated;

    private XlsBook(XlsRecords records, Place input, ReadOptions options) throws IOException {
        this.records = records;
        this.input = input;
        this.options = options;
        this.values = new CellValues(false, false, options);
        int record = readGlobals();
        // Zeros may pad the stream after the last sheet.
        while (records.has(record) && records.type(record) == XlsRecords.BEGIN) {
            record = readSheet(record);
        }
        if (sheets.isEmpty() || cellsOfSheets.size() != sheets.size()) {
            throw cutOff();
        }
        formats = new CellValues.Format[formatIds.size()];
    }

    /** Reads the whole of a file into memory. */
    public static XlsBook open(Path path, Place input, ReadOptions options) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
            Book.checkSize(file.length(), input, options);
            CompoundFile container = new CompoundFile(file);
            if (container.has("EncryptedPackage")) {
                throw hasPassword(input);
            }
            byte[] bytes = container.stream("Workbook");
            if (bytes == null) {
                throw new IOException("it is another kind of Office file, or from Excel 95 or earlier");
            }
            return new XlsBook(new XlsRecords(isEncrypted(bytes) ? decrypted(bytes, input) : bytes), input, options);
        }
    }

    /** The record that says so is the second or the third. */
    private static boolean isEncrypted(byte[] bytes) {
        XlsRecords records = new XlsRecords(bytes);
        for (int record = 0, count = 0; count < 3 && records.has(record); record = records.next(record), count++) {
            if (records.type(record) == XlsRecords.PASSWORD) {
                return true;
            }
        }
        return false;
    }

    private static byte[] decrypted(byte[] bytes, Place input) {
        Iterator<XlsCipher> ciphers = Plugins.of(XlsCipher.class).iterator();
        if (!ciphers.hasNext()) {
            throw DecantException.usage(
                    input,
                    "a protected .xls workbook needs the connectors, which are not here",
                    "save it as .xlsx or CSV");
        }
        byte[] plain = ciphers.next().decrypt(bytes);
        if (plain == null) {
            throw hasPassword(input);
        }
        return plain;
    }

    private static DecantException hasPassword(Place input) {
        return DecantException.badData(input, "the workbook has a password", "save it again without one");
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
        int start = starts.get(sheet.index());
        if (starts.indexOf(start) != starts.lastIndexOf(start)) {
            throw new IOException("two of its sheets start at one place");
        }
        int place = 0;
        for (int other : starts) {
            place += other < start ? 1 : 0;
        }
        return new XlsRows(this, cellsOfSheets.get(place), input, options.maxRecordSize);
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
                case XlsRecords.SHEET -> {
                    starts.add(records.intAt(record, 0));
                    String name = new XlsTexts(records, record, 7).next(records.byteAt(record, 6));
                    sheets.add(new Sheet(name, (records.byteAt(record, 4) & 3) != 0, sheets.size()));
                }
                case XlsRecords.DATES_FROM_1904 ->
                    values = new CellValues(records.shortAt(record, 0) == 1, false, options);
                case XlsRecords.NUMBER_FORMAT ->
                    codes.put(records.shortAt(record, 0), new XlsTexts(records, record, 2).next());
                case XlsRecords.CELL_STYLE -> formatIds.add(records.shortAt(record, 2));
                case XlsRecords.CALCULATED -> isCalculated = true;
                case XlsRecords.SHARED_TEXTS -> readStrings(record);
                case XlsRecords.END -> {
                    return records.next(record);
                }
                default -> {
                    // Fonts, names and the like change no value.
                }
            }
        }
        throw cutOff();
    }

    /** Some writers overstate their number. */
    private void readStrings(int record) throws IOException {
        XlsTexts texts = new XlsTexts(records, record, 2 * Integer.BYTES);
        for (int left = records.intAt(record, Integer.BYTES); left > 0 && texts.hasNext(); left--) {
            strings.add(values.text(texts.next()));
        }
    }

    /** Lists a sheet's cells by row, which not every writer does, and gives the record that follows it. */
    private int readSheet(int start) throws IOException {
        cellCount = 0;
        isInOrder = true;
        int depth = 0;
        for (int record = start; records.has(record); record = records.next(record)) {
            int type = records.type(record);
            depth += type == XlsRecords.BEGIN ? 1 : type == XlsRecords.END ? -1 : 0;
            if (depth == 0) {
                long[] byRow = Arrays.copyOf(cells, cellCount);
                if (!isInOrder) {
                    Arrays.sort(byRow);
                }
                cellsOfSheets.add(byRow);
                return records.next(record);
            } else if (depth == 1) {
                // A chart within a sheet holds copies of the cells that it shows.
                note(type, record);
            }
        }
        throw cutOff();
    }

    private void note(int type, int record) throws IOException {
        switch (type) {
            case XlsRecords.NUMBER,
                    XlsRecords.SHORT_NUMBER,
                    XlsRecords.SHORT_NUMBERS,
                    XlsRecords.SHARED_TEXT,
                    XlsRecords.TEXT,
                    XlsRecords.STYLED_TEXT,
                    XlsRecords.BOOLEAN_OR_ERROR -> addCell(record);
            case XlsRecords.FORMULA -> {
                isCalculated = isCalculated || !XlsRows.mayStandIn(XlsRows.result(this, record));
                addCell(record);
            }

            default -> {
                // It holds no value.
            }
        }
    }

    private void addCell(int record) throws IOException {
        cells = cellCount < cells.length ? cells : Arrays.copyOf(cells, cellCount + cellCount / 2);
        long cell = (long) records.shortAt(record, 0) << Integer.SIZE | record;
        isInOrder &= cellCount == 0 || cells[cellCount - 1] < cell;
        cells[cellCount++] = cell;
    }

    private static IOException cutOff() {
        return new IOException("some of its sheets are missing or cut off");
    }
}
