package dev.decant.format.xlsx;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.decant.json.Utf8;
import dev.decant.json.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Scans a row in the form that spreadsheet programs write nearly all in, several times as fast as an XML parser can.
 * A row with anything else, such as an entity, a comment or styled runs of text, is left untouched for the parser.
 */
final class PlainRow {
    /** The first eight bytes of a tag or fewer, which are compared at once. */
    private record Markup(long word, long mask, int length) {
        static Markup of(String text) {
            long word = Words.read((text + "\0".repeat(Long.BYTES)).getBytes(ISO_8859_1), 0);
            return new Markup(word, -1L >>> (Long.SIZE - Byte.SIZE * text.length()), text.length());
        }
    }

    private static final Markup ROW = Markup.of("<row");
    private static final Markup ROW_END = Markup.of("</row>");
    private static final Markup CELL = Markup.of("<c");
    private static final Markup CELL_END = Markup.of("</c>");
    private static final Markup VALUE = Markup.of("<v>");
    private static final Markup VALUE_END = Markup.of("</v>");
    private static final Markup FORMULA = Markup.of("<f");
    private static final Markup FORMULA_END = Markup.of("</f>");
    private static final Markup INLINE = Markup.of("<is><t");
    private static final Markup TEXT_END = Markup.of("</t>");
    private static final Markup INLINE_END = Markup.of("</is>");
    private static final Markup EMPTY_END = Markup.of("/>");
    private static final int MOST_DIGITS = 9;

    private final SheetBytes sheet;
    private final byte[] data;
    private final List<SavedCell> cells = new ArrayList<>();
    private int size;
    private int number;
    private int at;
    private int valueStart;

    PlainRow(SheetBytes sheet) {
        this.sheet = sheet;
        this.data = sheet.data;
    }

    /** Takes the next row from the sheet if it is plain. */
    boolean scan() throws IOException {
        sheet.lookAhead();
        at = sheet.start;
        size = 0;
        number = 0;
        skipBlanks();
        if (!take(ROW)) {
            return false;
        }
        for (int name = attribute(); name != 0; name = attribute()) {
            number = name == 'r' ? whole(data, valueStart, at - 1) : number;
        }
        boolean isPlain = number >= 0 && (take(EMPTY_END) || (data[at++] == '>' && cells()));
        sheet.start = isPlain ? at : sheet.start;
        return isPlain;
    }

    /** 0 if the row does not say. */
    int number() {
        return number;
    }

    int size() {
        return size;
    }

    SavedCell cell(int index) {
        return cells.get(index);
    }

    /** The number that some digits spell; -1 if they are no such thing. */
    static int whole(byte[] text, int from, int to) {
        int whole = 0;
        for (int index = from; index < to; index++) {
            int digit = text[index] - '0';
            if (digit < 0 || digit > 9) {
                return -1;
            }
            whole = 10 * whole + digit;
        }
        return to - from > MOST_DIGITS ? -1 : whole;
    }

    private boolean cells() {
        for (skipBlanks(); take(CELL); skipBlanks()) {
            if (size == cells.size()) {
                cells.add(new SavedCell());
            }
            SavedCell cell = cells.get(size++);
            if (!attributes(cell) || !(take(EMPTY_END) || (data[at++] == '>' && content(cell)))) {
                return false;
            }
        }
        return take(ROW_END);
    }

    private boolean attributes(SavedCell cell) {
        cell.clear();
        for (int name = attribute(); name != 0; name = attribute()) {
            if (name == 'r') {
                cell.column = XlsxRows.columnOf(data, valueStart, at - 1);
            } else if (name == 's') {
                cell.style = whole(data, valueStart, at - 1);
            } else if (name == 't') {
                cell.type = data[valueStart] == 's' && at - valueStart == 2
                        ? SavedCell.Type.SHARED
                        : SavedCell.Type.of(new String(data, valueStart, at - 1 - valueStart, ISO_8859_1));
            }
        }
        return cell.style >= 0;
    }

    private boolean content(SavedCell cell) {
        cell.isFormula = take(FORMULA);
        if (cell.isFormula && !formula()) {
            return false;
        }
        if (take(VALUE)) {
            return text(cell) && take(VALUE_END) && take(CELL_END);
        }
        if (take(INLINE)) {
            skipAttributes();
            return data[at++] == '>' && text(cell) && take(TEXT_END) && take(INLINE_END) && take(CELL_END);
        }
        return take(CELL_END);
    }

    /** Only its result matters. */
    private boolean formula() {
        skipAttributes();
        if (take(EMPTY_END)) {
            return true;
        }
        if (data[at] != '>') {
            return false;
        }
        while (data[at] != '<' && data[at] != 0) {
            at++;
        }
        return take(FORMULA_END);
    }

    /** Stops at a carriage return, which XML turns into a line feed. */
    private boolean text(SavedCell cell) {
        int end = at;
        int bits = 0;
        for (int next = data[end]; next != '<' && next != '&'; next = data[++end]) {
            if (next >= 0 && next < ' ' && next != '\n' && next != '\t') {
                return false;
            }
            bits |= next;
        }
        cell.bytes = data;
        cell.from = at;
        cell.to = end;
        at = end;
        return bits >= 0 || Utf8.firstInvalid(data, cell.from, end) < 0;
    }

    private void skipAttributes() {
        int name;
        do {
            name = attribute();
        } while (name != 0);
    }

    /** Moves past one, and gives its name if that is a single letter, or else a space; 0 if none is here. */
    private int attribute() {
        if (data[at] != ' ') {
            return 0;
        }
        int name = at + 1;
        int end = name;
        while (data[end] >= 'A' || (data[end] >= '0' && data[end] <= ':')) {
            end++;
        }
        if (end == name || data[end] != '=' || data[end + 1] != '"') {
            return 0;
        }
        int quote = end + 2;
        while (data[quote] != '"') {
            if (data[quote] < ' ' || data[quote] == '&' || data[quote] == '<') {
                return 0;
            }
            quote++;
        }
        valueStart = end + 2;
        at = quote + 1;
        return end == name + 1 ? data[name] : ' ';
    }

    private void skipBlanks() {
        while (data[at] == ' ' || data[at] == '\n' || data[at] == '\r' || data[at] == '\t') {
            at++;
        }
    }

    private boolean take(Markup markup) {
        boolean isHere = (Words.read(data, at) & markup.mask) == markup.word;
        at += isHere ? markup.length : 0;
        return isHere;
    }
}
