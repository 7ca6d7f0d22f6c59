package dev.decant.format.table;

import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A row from the start or the end of an input, held as plain strings to be judged. */
public final class SampleRow {
    private static final int QUOTED_LENGTH = 50;

    /** Cells whose strings are made on demand, and which can spare that for a plain number. */
    public interface Unread {
        boolean isPlainNumber(int index);
    }

    private final long line;
    private final long lastLine;
    private final List<String> cells;
    private final int width;
    private final @Nullable Unread unread;
    /** Several rules ask for each, and every small file pays for that. */
    private CellKind @Nullable [] kinds;

    public SampleRow(long line, long lastLine, List<String> cells) {
        this.line = line;
        this.lastLine = lastLine;
        this.cells = cells;
        this.width = cells.size();
        this.unread = cells instanceof Unread lazy ? lazy : null;
    }

    /** Where it starts, counted from 1. */
    public long line() {
        return line;
    }

    public long lastLine() {
        return lastLine;
    }

    public List<String> cells() {
        return cells;
    }

    public int width() {
        return width;
    }

    /** The cell without the blanks around it; empty past the end of the row. */
    String cell(int index) {
        return index < width ? cells.get(index).strip() : "";
    }

    CellKind kind(int index) {
        if (index >= width) {
            return CellKind.EMPTY;
        }
        CellKind[] known = kinds == null ? new CellKind[width] : kinds;
        kinds = known;
        if (known[index] == null) {
            known[index] =
                    unread != null && unread.isPlainNumber(index) ? CellKind.NUMBER : CellKind.of(cells.get(index));
        }
        return known[index];
    }

    /** Whether a cell is empty, or a word that stands for no value. */
    boolean isAbsent(int index) {
        return kind(index).isAbsent();
    }

    /** How many cells hold something. */
    public int filled() {
        int filled = 0;
        for (int index = 0; index < width; index++) {
            filled += kind(index) == CellKind.EMPTY ? 0 : 1;
        }
        return filled;
    }

    /** Whether any cell is a number, a date or a boolean. */
    public boolean holdsValue() {
        for (int index = 0; index < width; index++) {
            if (kind(index).isValue()) {
                return true;
            }
        }
        return false;
    }

    /** Whether an empty line lies between the row above and this one. */
    boolean followsGap(SampleRow above) {
        return line > above.lastLine + 1;
    }

    String firstFilled() {
        for (String cell : cells) {
            if (!cell.isBlank()) {
                return cell.strip();
            }
        }
        return "";
    }

    /** Its beginning, for a message. */
    String quoted() {
        StringJoiner joined = new StringJoiner(", ");
        for (String cell : cells) {
            if (!cell.isBlank() && joined.length() <= QUOTED_LENGTH) {
                joined.add(cell.strip());
            }
        }
        String text = joined.toString().replaceAll("\\p{Cntrl}+", " ");
        if (text.codePointCount(0, text.length()) > QUOTED_LENGTH) {
            text = text.substring(0, text.offsetByCodePoints(0, QUOTED_LENGTH)) + "...";
        }
        return '"' + text + '"';
    }
}
