package dev.decant.fuzz;

import dev.decant.json.JsonObject;
import dev.decant.json.Value;
import dev.decant.options.ReadOptions;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Reads columns of fixed widths, and holds each cell to the characters at its place in the line. */
public final class WidthsFuzzer {
    private WidthsFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) throws IOException {
        Trial trial = new Trial(data, ReadOptions.Format.CSV);
        int[] widths = {1 + trial.variant() % 4, 1 + trial.variant() / 4 % 8, 9};
        trial.options.widths = List.of("" + widths[0], "" + widths[1], "" + widths[2]);
        trial.options.noHeader = trial.variant() % 2 == 0;
        Trial.Reading reading = trial.read();
        String text = new String(trial.text, StandardCharsets.UTF_8);
        if (!trial.options.noHeader || !reading.isClean() || text.matches("(?s).*[\uFEFF\uFFFD].*")) {
            return;
        }
        List<String> lines = text.lines().toList();
        for (Trial.Row row : reading.rows()) {
            int[] line = lines.get((int) row.line() - 1).codePoints().toArray();
            Value[] cells = ((JsonObject) row.value()).toArray();
            for (int column = 0, start = 0; column < widths.length; start += widths[column++]) {
                int from = Math.min(start, line.length);
                String cell = new String(line, from, Math.min(widths[column], line.length - from))
                        .replaceAll("^[ \u00a0]+|[ \u00a0]+\\z", "");
                Trial.agree("line " + row.line(), cell.isEmpty() ? null : cell, Trial.text(cells[column]));
            }
        }
    }
}
