package dev.decant.format.ods;

import dev.decant.error.Place;
import dev.decant.format.sheet.Book;
import dev.decant.format.sheet.CellValues;
import dev.decant.format.sheet.RowBuilder;
import dev.decant.format.sheet.SheetRow;
import dev.decant.format.sheet.Xml;
import dev.decant.json.Value;
import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Streams the rows of one sheet. The format writes equal rows and cells once, with a count. */
final class OdsRows implements Book.Rows {
    /** The most that any spreadsheet program has. */
    private static final int MOST_ROWS = 1 << 24;

    /** So much may come of counts, since a few bytes could ask for any amount. */
    private static final long MOST_REPEATED_BYTES = 1L << 30;

    private final Xml xml;
    private final int sheetDepth;
    private final CellValues values;
    private final Place input;
    private final int maxRecordSize;
    private final RowBuilder builder;
    private final StringBuilder text = new StringBuilder();
    private @Nullable SheetRow row;
    private long number;
    private long repeats;
    private long repeatedBytes;
    private boolean ended;

    /** Takes a part that stands at the start of the sheet. */
    OdsRows(Xml xml, CellValues values, Place input, int maxRecordSize) {
        this.xml = xml;
        this.sheetDepth = xml.depth();
        this.values = values;
        this.input = input;
        this.maxRecordSize = maxRecordSize;
        this.builder = new RowBuilder(input, maxRecordSize, false);
    }

    @Override
    public @Nullable SheetRow next() throws IOException {
        while (row == null || repeats == 0) {
            ended = ended || !xml.nextWithin(sheetDepth);
            if (ended) {
                return null;
            } else if (xml.name().equals("table-row")) {
                readRow();
            }
        }
        repeats--;
        return new SheetRow(++number, row.cells(), row.bareFormula(), row.bytes());
    }

    @Override
    public void close() throws IOException {
        xml.close();
    }

    private void readRow() throws IOException {
        xml.startRow(number + 1);
        repeats = count("number-rows-repeated");
        builder.start(number + 1);
        long column = 0;
        for (int depth = xml.depth(); xml.nextWithin(depth); ) {
            int times = count("number-columns-repeated");
            Value value = readCell();
            for (long at = column; at < column + times && value != Value.NULL; at++) {
                int cell = (int) Math.min(at, RowBuilder.MOST_COLUMNS);
                if (value == null) {
                    builder.setBareFormula(cell);
                    break;
                }
                builder.set(cell, value);
            }
            column += times;
        }
        row = builder.finish();
        if (row == null) {
            number += repeats;
            return;
        }
        repeatedBytes += (repeats - 1) * row.bytes();
        if (number + repeats > MOST_ROWS || repeatedBytes > MOST_REPEATED_BYTES) {
            throw new IOException("it repeats row " + (number + 1) + " past the limits of a sheet");
        }
    }

    /** Null for a formula with no saved result. */
    private @Nullable Value readCell() throws IOException {
        String type = xml.attribute("value-type");
        String saved = xml.attribute(
                switch (type) {
                    case "date" -> "date-value";
                    case "time" -> "time-value";
                    case "boolean" -> "boolean-value";
                    case "float", "percentage", "currency" -> "value";
                    default -> "string-value";
                });
        String formula = xml.attribute("formula");
        boolean isFormula = !formula.isEmpty();
        boolean hasText = readParagraphs();
        // This is how LibreOffice keeps a boolean that came with the format of a number.
        if (formula.equals("of:=TRUE()") || formula.equals("of:=FALSE()")) {
            return Value.of(formula.contains("TRUE"));
        }
        if (saved.isEmpty()) {
            return isFormula && !hasText && !type.equals("string") ? null : values.text(text.toString());
        }
        return switch (type) {
            case "date" -> values.text(saved.replace('T', ' '));
            case "time" ->
                values.duration(Duration.parse(saved).plusNanos(500_000).toMillis());
            case "boolean" -> Value.of(saved.equals("true") || saved.equals("1"));
            case "float", "percentage", "currency" ->
                isPadded(saved) ? values.text(text.toString()) : values.number(saved, CellValues.Format.GENERAL);
            default -> values.text(saved);
        };
    }

    /** Whether a whole number is shown with leading zeros, as a postal code is. */
    private boolean isPadded(String saved) {
        return text.length() > saved.length()
                && text.charAt(0) == '0'
                && text.toString().equals("0".repeat(text.length() - saved.length()) + saved)
                && saved.matches("\\d+");
    }

    /** Comments and drawings are no part of a cell's text. */
    private boolean readParagraphs() throws IOException {
        text.setLength(0);
        boolean found = false;
        for (int cell = xml.depth(); xml.nextWithin(cell); ) {
            if (xml.name().equals("p") || xml.name().equals("h")) {
                text.append(found ? "\n" : "");
                found = true;
                for (int paragraph = xml.depth(); xml.nextWithin(paragraph, text); ) {
                    readMark();
                }
            } else {
                xml.skip();
            }
        }
        return found;
    }

    private void readMark() throws IOException {
        switch (xml.name()) {
            case "s" -> {
                int spaces = count("c");
                if ((long) text.length() + spaces > maxRecordSize) {
                    throw RowBuilder.tooLarge(input.at(number + 1), maxRecordSize);
                }
                text.append(" ".repeat(spaces));
            }
            case "tab" -> text.append('\t');
            case "line-break" -> text.append('\n');
            case "annotation" -> xml.skip();
            default -> {
                // A span or a link only styles its text.
            }
        }
    }

    private int count(String attribute) {
        String count = xml.attribute(attribute);
        return count.isEmpty() ? 1 : Math.max(1, Integer.parseInt(count));
    }
}
