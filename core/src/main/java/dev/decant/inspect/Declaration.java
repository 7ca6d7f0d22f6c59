package dev.decant.inspect;

import static java.util.stream.Collectors.joining;

import dev.decant.inspect.Inspection.ColumnFacts;
import dev.decant.inspect.Inspection.Doubt;
import dev.decant.json.JsonString;
import dev.decant.output.TerminalText;
import dev.decant.schema.Column;
import dev.decant.schema.ColumnNames;
import dev.decant.schema.ColumnType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Writes an inspection as a table of {@code decant.yaml}, with its doubts as comments. */
public final class Declaration {
    private static final Pattern PLAIN = Pattern.compile("(?!(?i:null)$)[\\p{L}\\d_/.][\\p{L}\\d_/.*=-]*");

    private final StringBuilder yaml = new StringBuilder();

    private Declaration() {}

    /**
     * Writes a whole project file, whose one table can be pasted into another.
     *
     * @param settings the values of the table's keys, {@code from} among them; a switch has the value {@code true}
     */
    public static String of(Inspection inspection, Map<String, List<String>> settings, Map<String, String> variables) {
        Declaration declaration = new Declaration();
        if (!variables.isEmpty()) {
            declaration.line(0, "vars:");
            variables.forEach((name, value) -> declaration.line(1, scalar(name) + ": " + scalar(value)));
        }
        declaration.line(0, "tables:");
        declaration.line(1, scalar(tableName(inspection)) + ":");
        Map<String, List<String>> others = new LinkedHashMap<>(settings);
        List<String> given = Objects.requireNonNullElse(others.remove("types"), List.of());
        others.forEach(declaration::setting);
        inspection.doubts().forEach(declaration::doubt);
        if (inspection.badRows() > 0) {
            declaration.line(2, "# max-rejects: " + inspection.badRows());
        }
        declaration.types(inspection, given);
        return declaration.yaml.toString();
    }

    /** The first input's name, without its folders, its endings and the date or number that may follow it. */
    private static String tableName(Inspection inspection) {
        String input =
                inspection.inputs().isEmpty() ? "" : inspection.inputs().get(0).name();
        String stem = input.replaceFirst("(?s)\\?.*", "")
                .replaceFirst("(?s).*[/!]", "")
                .replaceFirst("(?s)\\..*", "");
        String name =
                ColumnNames.normalize(stem).replaceAll("^[_\\d]+|(_\\d*)+$", "").replaceAll("_+", "_");
        return name.isEmpty() ? "data" : name;
    }

    private void setting(String key, List<String> values) {
        String list = values.stream()
                .map(value -> scalar(key.equals("headers") || key.equals("params") ? withoutSecret(value) : value))
                .collect(joining(", "));
        line(2, key + ": " + (values.size() == 1 ? list : "[" + list + "]"));
    }

    /** A project file gets shared, so a key that was typed out is left to the environment. */
    private static String withoutSecret(String pair) {
        String name = pair.replaceFirst("(?s)[=:].*", "");
        return pair.contains("${") || !name.matches("(?i).*(auth|key|token|secret|password|cookie).*")
                ? pair
                : name + "=${env." + ColumnNames.normalize(name).toUpperCase(Locale.ROOT) + "}";
    }

    private void doubt(Doubt doubt) {
        line(2, "# " + TerminalText.harmless(doubt.place().describe(doubt.reason())));
        if (!doubt.remedy().isEmpty()) {
            line(2, "#   " + TerminalText.harmless(doubt.remedy()));
        }
    }

    private void types(Inspection inspection, List<String> given) {
        List<String> declared = given.stream()
                .map(entry -> ColumnNames.normalize(entry.replaceFirst("=[^=]*$", "")))
                .toList();
        List<Column> settled = inspection.columns().stream()
                .map(ColumnFacts::column)
                .filter(column -> declared.contains(column.name()) || isSettled(column, inspection))
                .toList();
        // A declared number or date converts whatever comes later, even 007 to 7, so that is the user's to choose.
        Predicate<Column> isSafe =
                column -> declared.contains(column.name()) || column.type().equals(ColumnType.TEXT);
        if (!settled.isEmpty()) {
            line(2, settled.stream().anyMatch(isSafe) ? "types:" : "# types:");
        }
        for (Column column : settled) {
            line(3, (isSafe.test(column) ? "" : "# ") + scalar(column.name()) + ": " + column.type());
        }
    }

    /** To declare a column that is text only for want of an answer would silence the question. */
    private static boolean isSettled(Column column, Inspection inspection) {
        return column.filled()
                && !inspection.unsettled().contains(column.name())
                && ColumnType.declared(column.type().toString()).isPresent();
    }

    private static String scalar(String text) {
        if (PLAIN.matcher(text).matches()) {
            return text;
        }
        return text.equals(TerminalText.harmless(text))
                ? "'" + text.replace("'", "''") + "'"
                : JsonString.of(text).toJson();
    }

    private void line(int depth, String text) {
        yaml.append("  ".repeat(depth)).append(text).append('\n');
    }
}
