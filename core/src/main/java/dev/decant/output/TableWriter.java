package dev.decant.output;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes rows as a table for people. The first rows settle the layout, and the rest stream. */
public final class TableWriter {
    private static final int MEASURED_CHARACTERS = 2_000_000;

    private final Writer out;
    private final int width;
    private final String[] names;
    private final List<String[]> held = new ArrayList<>();
    private long heldCharacters;
    private @Nullable TableLayout layout;

    /**
     * Starts a table.
     *
     * @param width the terminal's columns, or 0 to cut nothing
     */
    public TableWriter(OutputStream out, int width, List<String> names) {
        this.out = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8));
        this.width = width;
        this.names = names.stream().map(TerminalText::harmless).toArray(String[]::new);
    }

    /** Adds a row; the array may be reused, and cells missing from its end are null. */
    public void row(@Nullable String[] cells) throws IOException {
        String[] shown = new String[names.length];
        for (int column = 0; column < shown.length; column++) {
            String cell = column < cells.length ? cells[column] : null;
            shown[column] = cell == null ? TableLayout.NULL : TerminalText.harmless(cell);
            heldCharacters += shown[column].length() + 1;
        }
        if (layout != null) {
            out.write(layout.row(shown));
            return;
        }
        held.add(shown);
        if (heldCharacters > MEASURED_CHARACTERS) {
            layout = writeHeld(new TableLayout(names, held, width));
        }
    }

    public void finish() throws IOException {
        if (layout != null) {
            out.write(layout.footer());
        } else if (names.length > 0) {
            TableLayout whole = new TableLayout(names, held, width);
            if (held.size() == 1 && names.length > 2 && !whole.showsEverything()) {
                writeUpright(held.get(0));
            } else {
                out.write(writeHeld(whole).footer());
            }
        }
        out.flush();
    }

    private TableLayout writeHeld(TableLayout settled) throws IOException {
        out.write(settled.header());
        for (String[] row : held) {
            out.write(settled.row(row));
        }
        held.clear();
        return settled;
    }

    /** One row that is too wide reads better with a line for each column. */
    private void writeUpright(String[] row) throws IOException {
        held.clear();
        for (int column = 0; column < names.length; column++) {
            held.add(new String[] {names[column], row[column]});
        }
        out.write(writeHeld(new TableLayout(new String[] {"column", "value"}, held, width))
                .footer());
    }
}
