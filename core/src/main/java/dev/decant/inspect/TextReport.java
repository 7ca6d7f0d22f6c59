package dev.decant.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.decant.inspect.Inspection.ColumnFacts;
import dev.decant.inspect.Inspection.Doubt;
import dev.decant.inspect.Inspection.Group;
import dev.decant.inspect.Inspection.InputFacts;
import dev.decant.output.TableWriter;
import dev.decant.output.TerminalText;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes an inspection for people: the inputs, a table of the columns, and the doubts. */
public final class TextReport {
    private static final int TOP_VALUES = 3;
    private static final int VALUE_WIDTH = 32;
    private static final Pattern BLANK_AT_AN_END = Pattern.compile("(?U)^\\s|\\s$");

    private final OutputStream out;
    private final int width;

    /** Takes the terminal's width, or 0 for no limit. */
    public TextReport(OutputStream out, int width) {
        this.out = out;
        this.width = width;
    }

    public void write(Inspection inspection) throws IOException {
        for (InputFacts input : inspection.inputs()) {
            writeInput(input);
        }
        line(count(inspection.rows(), "row") + " of "
                + count(inspection.columns().size(), "column")
                + (inspection.badRows() == 0 ? "" : ", besides " + count(inspection.badRows(), "bad row")));
        if (!inspection.columns().isEmpty()) {
            writeColumns(inspection.columns());
        }
        for (Doubt doubt : inspection.doubts()) {
            line("");
            line((doubt.stopsLoad() ? "stops a load: " : "doubt: ")
                    + doubt.place().describe(doubt.reason()));
            if (!doubt.remedy().isEmpty()) {
                line("  hint: " + doubt.remedy());
            }
        }
    }

    /** A column's commonest values, each with its count. */
    private static String topValues(ColumnFacts column) {
        return column.top().stream()
                .limit(TOP_VALUES)
                .map(entry -> shown(entry.value()) + " (" + grouped(entry.count()) + ")")
                .collect(joining(", "));
    }

    private void writeInput(InputFacts input) throws IOException {
        line(input.name());
        if (!input.containers().isEmpty()) {
            line("  container  " + String.join(", then ", input.containers()));
        }
        line("  format     " + input.format());
        line("  records    " + grouped(input.records())
                + (input.emptyRows() == 0 ? "" : ", besides " + count(input.emptyRows(), "empty row")));
        String label = "  fields     ";
        for (Map.Entry<Integer, Group> entry : input.fieldCounts().entrySet()) {
            Group group = entry.getValue();
            boolean placed = input.fieldCounts().size() > 1 && group.firstLine() > 0;
            line(label + (entry.getKey() == 0 ? "none" : entry.getKey()) + " in " + count(group.records(), "record")
                    + (placed ? ", first on line " + group.firstLine() : ""));
            label = " ".repeat(label.length());
        }
        line("");
    }

    /** Two narrow tables, since one would not fit a terminal. */
    private void writeColumns(List<ColumnFacts> columns) throws IOException {
        line("");
        TableWriter ranges = new TableWriter(out, width, List.of("column", "type", "nulls", "distinct", "range"));
        for (ColumnFacts facts : columns) {
            ranges.row(new String[] {
                facts.column().name(),
                facts.column().type().toString(),
                Long.toString(facts.nulls()),
                Long.toString(facts.distinct()),
                facts.distinct() > 1 ? shown(facts.min()) + " .. " + shown(facts.max()) : shown(facts.min())
            });
        }
        ranges.finish();
        line("");
        TableWriter tops = new TableWriter(out, width, List.of("column", "top values"));
        for (ColumnFacts facts : columns) {
            tops.row(new String[] {facts.column().name(), topValues(facts)});
        }
        tops.finish();
    }

    /** In quotes where blanks would otherwise go unseen. */
    private static String shown(@Nullable String value) {
        if (value == null) {
            return "";
        }
        boolean bare = !value.isEmpty() && !BLANK_AT_AN_END.matcher(value).find();
        return TerminalText.fit(TerminalText.harmless(bare ? value : '"' + value + '"'), VALUE_WIDTH);
    }

    private static String count(long count, String noun) {
        return grouped(count) + " " + noun + (count == 1 ? "" : "s");
    }

    private static String grouped(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    private void line(String text) throws IOException {
        out.write((TerminalText.harmless(text) + "\n").getBytes(UTF_8));
    }
}
