package dev.decant.output;

import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** The widths of a table's columns. To fit, text is cut and last columns are left out; a number is never cut. */
final class TableLayout {
    static final String NULL = "NULL";

    private static final Pattern NUMBER = Pattern.compile("[-+]?\\d+(\\.\\d+)?([eE][-+]?\\d+)?");
    private static final String GAP = " │ ";
    /** Enough for a timestamp. */
    private static final int NARROWEST_TEXT = 22;

    private final String[] names;
    private final int limit;
    private final int[] widths;
    private final boolean[] numeric;
    private final int shownColumns;
    private boolean cut;

    /** Measures harmless text; a limit of 0 is none. */
    TableLayout(String[] names, List<String[]> rows, int limit) {
        this.names = names;
        this.limit = limit;
        widths = new int[names.length];
        numeric = new boolean[names.length];
        int[] narrowest = new int[names.length];
        for (int column = 0; column < names.length; column++) {
            int widestCell = 1;
            numeric[column] = true;
            for (String[] row : rows) {
                String cell = row[column];
                widestCell = Math.max(widestCell, TerminalText.width(cell));
                numeric[column] = numeric[column]
                        && (cell.isEmpty()
                                || cell.equals(NULL)
                                || NUMBER.matcher(cell).matches());
            }
            widths[column] = Math.max(widestCell, TerminalText.width(names[column]));
            narrowest[column] = Math.max(numeric[column] ? widestCell : 0, Math.min(widths[column], NARROWEST_TEXT));
        }
        shownColumns = limit == 0 ? names.length : fit(narrowest);
    }

    /** Takes as many columns as fit at their narrowest, and shares out the room that is left. */
    private int fit(int[] narrowest) {
        int shown = 1;
        narrowest[0] = Math.min(narrowest[0], limit);
        int room = limit - narrowest[0];
        while (shown < names.length && GAP.length() + narrowest[shown] <= room) {
            room -= GAP.length() + narrowest[shown++];
        }
        int[] wanted = widths.clone();
        System.arraycopy(narrowest, 0, widths, 0, shown);
        for (boolean grew = true; grew; ) {
            grew = false;
            for (int column = 0; column < shown && room > 0; column++) {
                if (widths[column] < wanted[column]) {
                    widths[column]++;
                    room--;
                    grew = true;
                }
            }
        }
        cut = !Arrays.equals(widths, wanted);
        return shown;
    }

    boolean showsEverything() {
        return shownColumns == names.length && !cut;
    }

    String header() {
        StringJoiner rule = new StringJoiner("─┼─", "", "\n");
        for (int column = 0; column < shownColumns; column++) {
            rule.add("─".repeat(widths[column]));
        }
        return row(names) + rule;
    }

    String row(String[] cells) {
        StringBuilder line = new StringBuilder();
        for (int column = 0; column < shownColumns; column++) {
            String cell = cells[column];
            if (limit > 0
                    && TerminalText.width(cell) > widths[column]
                    && !NUMBER.matcher(cell).matches()) {
                cell = TerminalText.fit(cell, widths[column]);
            }
            String padding = " ".repeat(Math.max(0, widths[column] - TerminalText.width(cell)));
            line.append(column == 0 ? "" : GAP);
            if (numeric[column]) {
                line.append(padding).append(cell);
            } else {
                line.append(cell).append(column == shownColumns - 1 ? "" : padding);
            }
        }
        return line.append('\n').toString();
    }

    String footer() {
        if (shownColumns == names.length) {
            return "";
        }
        List<String> hidden = Arrays.asList(names).subList(shownColumns, names.length);
        String count = hidden.size() == 1 ? "1 more column" : hidden.size() + " more columns";
        return TerminalText.fit(count + " (-o csv shows all): " + String.join(", ", hidden), limit) + "\n";
    }
}
