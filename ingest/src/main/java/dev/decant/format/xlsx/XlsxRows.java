package dev.decant.format.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.error.Place;
import dev.decant.format.sheet.Book;
import dev.decant.format.sheet.RowBuilder;
import dev.decant.format.sheet.SheetRow;
import dev.decant.format.sheet.Xml;
import dev.decant.json.Value;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Streams the rows of a sheet that are not empty. */
final class XlsxRows implements Book.Rows {
    private final XlsxBook workbook;
    private final String part;
    private final SheetBytes bytes;
    private final Xml xml;
    private final PlainRow plain;
    private final SavedCell parsed = new SavedCell();

    private final RowBuilder builder;
    private long number;
    private int lastStated;
    private int column;
    /** Whether the parser has just ended a row, and holds nothing of the next. */
    private boolean isBetweenRows;

    private @Nullable Boolean hasResults;

    XlsxRows(XlsxBook workbook, String part, Place input, int maxRecordSize) throws IOException {
        this.workbook = workbook;
        this.part = part;
        this.bytes = new SheetBytes(workbook.bytes(part));
        this.xml = new Xml(bytes, input, maxRecordSize);
        this.plain = new PlainRow(bytes);

        this.builder = new RowBuilder(input, maxRecordSize, workbook.isOwn);
    }

    @Override
    public @Nullable SheetRow next() throws IOException {
        SheetRow row = null;
        while (row == null) {
            if (isBetweenRows && plain.scan()) {
                startRow(plain.number());
                for (int index = 0; index < plain.size(); index++) {
                    add(plain.cell(index));
                }
            } else if (xml.startRecord("row")) {
                parseRow();
                isBetweenRows = xml.position() == bytes.streamed();
            } else {
                return null;
            }
            row = builder.finish();
        }
        return row;
    }

    @Override
    public void close() throws IOException {
        xml.close();
    }

    private void parseRow() throws IOException {
        startRow(whole(xml.attribute("r")));
        xml.startRow(number);
        for (int row = xml.depth(); xml.nextWithin(row); ) {
            if (xml.name().equals("c")) {
                parseCell();
                add(parsed);
            }
        }
    }

    private void parseCell() throws IOException {
        byte[] reference = xml.attribute("r").getBytes(UTF_8);
        parsed.clear();
        parsed.column = columnOf(reference, 0, reference.length);
        parsed.type = SavedCell.Type.of(xml.attribute("t"));
        parsed.style = whole(xml.attribute("s"));
        for (int cell = xml.depth(); xml.nextWithin(cell); ) {
            switch (xml.name()) {
                case "v" -> parsed.setText(xml.text());
                case "is" -> parsed.setText(xml.richText());
                default -> parsed.isFormula |= xml.name().equals("f");
            }
        }
    }

    /** Rows and cells need not say where they are. */
    private void startRow(int stated) throws IOException {
        if (stated > 0 && stated == lastStated) {
            throw new IOException("row " + stated + " comes twice");
        }
        lastStated = stated;
        number = Math.max(number + 1, stated);
        column = 0;
        builder.start(number);
    }

    private void add(SavedCell cell) throws IOException {
        column = cell.column == 0 ? column + 1 : cell.column;
        if (cell.column > RowBuilder.MOST_COLUMNS) {
            throw new IOException("a cell lies beyond the last column");
        }
        if (cell.isFormula && lacksResult(cell)) {
            builder.setBareFormula(column - 1);
        } else {
            builder.set(column - 1, value(cell));
        }
    }

    /** A formula gives its saved result, and an error its name, such as {@code #DIV/0!}. */
    private Value value(SavedCell cell) throws IOException {
        byte[] saved = cell.bytes;
        if (saved == null || cell.from == cell.to) {
            return Value.NULL;
        } else if (cell.type == SavedCell.Type.NUMBER) {
            return workbook.values.number(saved, cell.from, cell.to, workbook.format(cell.style));
        } else if (cell.type == SavedCell.Type.SHARED) {
            int index = PlainRow.whole(saved, cell.from, cell.to);
            return workbook.string(index >= 0 ? index : whole(cell.text()));
        }
        String text = cell.text();
        return cell.type == SavedCell.Type.BOOLEAN
                ? Value.of(text.strip().equals("1") || text.strip().equalsIgnoreCase("true"))
                : workbook.text(text);
    }

    /** Programs that write formulas without computing them leave no results, or zeros throughout. */
    private boolean lacksResult(SavedCell cell) throws IOException {
        if (cell.bytes == null || (cell.from == cell.to && cell.type != SavedCell.Type.FORMULA_TEXT)) {
            return true;
        }
        if (!workbook.awaitsCalculation() || !isStandIn(cell.text())) {
            return false;
        }
        hasResults = hasResults == null ? findResult() : hasResults;
        return !hasResults;
    }

    private boolean findResult() throws IOException {
        try (Xml again = workbook.open(part)) {
            while (again.startRecord("f")) {
                if (again.nextWithin(again.depth() - 1) && again.name().equals("v") && !isStandIn(again.text())) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean isStandIn(String saved) {
        return saved.isEmpty() || saved.equals("0");
    }

    private static int whole(String digits) {
        return digits.isEmpty() ? 0 : Integer.parseUnsignedInt(digits.strip());
    }

    /** From 1, for a reference such as {@code AB12}; 0 if it has no letters. */
    static int columnOf(byte[] reference, int from, int to) {
        int column = 0;
        for (int at = from; at < to && reference[at] >= 'A' && column <= RowBuilder.MOST_COLUMNS; at++) {
            column = 26 * column + (reference[at] & 0x1F);
        }
        return column;
    }
}
