package dev.decant.format.html;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.format.sheet.Book;
import dev.decant.format.sheet.CellValues;
import dev.decant.format.sheet.RowBuilder;
import dev.decant.format.sheet.SheetRow;
import dev.decant.json.ByteSink;
import dev.decant.json.JsonNumber;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** The cells of one table, packed so that they take no more room than their page. */
final class HtmlTable {
    // A cell is its kind, two bytes of its column, its text, and a byte that UTF-8 never has.
    private static final int TEXT = 0;
    private static final int NUMBER = 1;
    private static final int ROW_END = 2;
    private static final byte TEXT_END = (byte) 0xFF;

    private static final Pattern EXPONENT = Pattern.compile("(?<=\\d)E[-+]\\d+$");
    private static final Pattern PADDED_OR_TIME = Pattern.compile("^0\\d|[/:]");
    private static final int MOST_DECIMALS = 20;

    private final Place input;
    private final ByteSink packed = new ByteSink(16);
    /** For each column, the last row that a cell reaches down to. */
    private final List<Integer> spannedTo = new ArrayList<>();

    private int rows;

    HtmlTable(Place input) {
        this.input = input;
    }

    void add(Element row) {
        rows++;
        int column = 0;
        for (Element cell : row.children()) {
            if (!cell.nameIs("td") && !cell.nameIs("th")) {
                continue;
            }
            while (column < spannedTo.size() && spannedTo.get(column) >= rows) {
                column++;
            }
            int end = column + span(cell, "colspan");
            if (end > RowBuilder.MOST_COLUMNS) {
                throw DecantException.badData(
                        input.at(rows), "a cell lies beyond the last column of a sheet", "correct its colspan");
            }
            pack(cell, column);
            int lastRow = rows + span(cell, "rowspan") - 1;
            for (int spanned = column; lastRow > rows && spanned < end; spanned++) {
                while (spannedTo.size() <= spanned) {
                    spannedTo.add(0);
                }
                spannedTo.set(spanned, lastRow);
            }
            column = end;
        }
        packed.append(ROW_END);
    }

    /** Excel and LibreOffice show a rounded number, and keep the whole of it in an attribute. */
    private void pack(Element cell, int column) {
        if (cell.childrenSize() > 0) {
            // This is how LibreOffice writes a note on a cell.
            cell.getElementsByTag("comment").remove();
        }
        String shown = cell.text();
        String whole = cell.attr(cell.hasAttr("sdval") ? "sdval" : "x:num");
        boolean isRounded = !whole.isEmpty() && isRounding(shown, whole);
        if (!shown.isEmpty()) {
            packed.append(isRounded ? NUMBER : TEXT).append(column >> Byte.SIZE).append(column);
            packed.append((isRounded ? whole : shown).getBytes(UTF_8)).append(TEXT_END);
        }
    }

    /** Whether a text shows the digits of a number, rather than a date that the number stands for. */
    private static boolean isRounding(String shown, String whole) {
        JsonNumber number = JsonNumber.parse(whole.getBytes(UTF_8), 0, whole.length());
        String digits = shown.replaceAll("\\D", "");
        if (number == null || PADDED_OR_TIME.matcher(shown).find()) {
            return false;
        } else if (digits.isEmpty()) {
            // An account's dash for zero, or the marks of a column that is too narrow.
            return shown.chars().noneMatch(Character::isLetter);
        }
        double wanted = Double.parseDouble(digits);
        double scaled = Math.abs(number.doubleValue());
        for (int decimals = 0; decimals <= MOST_DECIMALS; decimals++, scaled *= 10) {
            if (Math.abs(scaled - wanted) <= 0.5 + wanted / 1e14) {
                return true;
            }
        }
        return EXPONENT.matcher(shown).find();
    }

    Book.Rows rows(CellValues values, int maxRecordSize) {
        RowBuilder builder = new RowBuilder(input, maxRecordSize, false);
        byte[] bytes = packed.bytes();
        return new Book.Rows() {
            private int at;
            private int number;

            @Override
            public @Nullable SheetRow next() throws IOException {
                SheetRow found = null;
                for (; found == null && at < packed.size(); at++) {
                    builder.start(++number);
                    while (bytes[at] != ROW_END) {
                        unpack();
                    }
                    found = builder.finish();
                }
                return found;
            }

            private void unpack() throws IOException {
                int kind = bytes[at++];
                int column = bytes[at++] << Byte.SIZE | (bytes[at++] & 0xFF);
                int start = at;
                while (bytes[at] != TEXT_END) {
                    at++;
                }
                String text = new String(bytes, start, at++ - start, UTF_8);
                builder.set(
                        column, kind == NUMBER ? values.number(text, CellValues.Format.GENERAL) : values.text(text));
            }

            @Override
            public void close() {
                // Nothing is open.
            }
        };
    }

    private static int span(Element cell, String attribute) {
        String count = cell.attr(attribute).strip();
        return !count.isEmpty() && count.matches("\\d{1,5}") ? Math.max(1, Integer.parseInt(count)) : 1;
    }
}
