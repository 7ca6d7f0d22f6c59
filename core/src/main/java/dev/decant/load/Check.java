package dev.decant.load;

import static java.util.stream.Collectors.joining;

import dev.decant.destination.OptionColumns;
import dev.decant.destination.PreparedTable;
import dev.decant.destination.TableName;
import dev.decant.duckdb.Sql;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.error.Spelling;
import dev.decant.query.Select;
import dev.decant.schema.Column;
import dev.decant.schema.ColumnNames;
import dev.decant.schema.ColumnType;
import dev.decant.schema.Schema;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One rule of the {@code checks} option. As in SQL's constraints, a null breaks only {@code not-null}. */
sealed interface Check {
    List<String> KINDS = List.of("unique", "not-null", "that", "references");

    /** The other tables that it reads, or its own once more. */
    default Set<TableName> reads() {
        return Set.of();
    }

    /** The columns of a table that it may read. */
    List<String> columnsIn(TableName table, Schema schema);

    /** Whether the destination can tell that it holds, with no rows fetched. */
    default boolean surelyHolds(List<String> columns, PreparedTable.Contents contents) throws IOException {
        return false;
    }

    /** The query for the rows that break it, in a table that the session has. */
    String offenders(TableName table, SqlSession session) throws IOException;

    static Check parse(String text) {
        String[] halves = text.split("=", 2);
        String kind = halves[0].strip();
        if (!KINDS.contains(kind)) {
            throw DecantException.usage(
                    "'" + kind + "' is not a kind of check",
                    Spelling.closest(kind, KINDS)
                            .map(closest -> "did you mean " + closest + "?")
                            .orElse("write unique=COLUMN, not-null=COLUMN, that=CONDITION or"
                                    + " references=COLUMN=TABLE.COLUMN"));
        }
        if (halves.length == 1 || halves[1].isBlank()) {
            throw DecantException.usage("the check " + kind + " says nothing", "add = and what it applies to");
        }
        String rule = halves[1].strip();
        return switch (kind) {
            case "unique" -> new Unique(rule);
            case "not-null" -> new NotNull(rule);
            case "that" ->
                new That(
                        rule,
                        Select.parse("SELECT 1" + That.where(rule), placeOf(text))
                                .tables());
            default -> References.parse(text, rule);
        };
    }

    static Place placeOf(String text) {
        return Place.of("--checks " + text);
    }

    private static List<String> find(Schema schema, String spellings) {
        return OptionColumns.find(schema, "--checks", List.of(spellings.split(",", -1)));
    }

    record Unique(String spellings) implements Check {
        @Override
        public List<String> columnsIn(TableName table, Schema schema) {
            return find(schema, spellings);
        }

        @Override
        public boolean surelyHolds(List<String> columns, PreparedTable.Contents contents) throws IOException {
            return contents.isSurelyUnique(columns);
        }

        @Override
        public String offenders(TableName table, SqlSession session) throws IOException {
            String names = Sql.names(find(session.schemaOf(table), spellings));
            return "FROM " + table.quoted() + " SEMI JOIN (SELECT " + names + " FROM " + table.quoted()
                    + " GROUP BY ALL HAVING count(*) > 1) USING (" + names + ") ORDER BY " + names;
        }
    }

    record NotNull(String spellings) implements Check {
        @Override
        public List<String> columnsIn(TableName table, Schema schema) {
            return find(schema, spellings);
        }

        @Override
        public boolean surelyHolds(List<String> columns, PreparedTable.Contents contents) throws IOException {
            return contents.isSurelyFilled(columns);
        }

        @Override
        public String offenders(TableName table, SqlSession session) throws IOException {
            return find(session.schemaOf(table), spellings).stream()
                    .map(name -> Sql.name(name) + " IS NULL")
                    .collect(joining(" OR ", "FROM " + table.quoted() + " WHERE ", ""));
        }
    }

    record That(String condition, Set<TableName> reads) implements Check {
        private static final Pattern ANY_COLUMN = Pattern.compile("(?i)\\bcolumns\\b|#|[(.,]\\s*\\*");

        @Override
        public List<String> columnsIn(TableName table, Schema schema) {
            List<String> words = List.of(condition.toLowerCase(Locale.ROOT).split("[^\\p{L}\\p{M}\\p{N}_]+", -1));
            return words.contains(table.name()) || ANY_COLUMN.matcher(condition).find()
                    ? schema.names()
                    : schema.names().stream().filter(words::contains).toList();
        }

        @Override
        public String offenders(TableName table, SqlSession session) {
            return "FROM " + table.quoted() + where(condition);
        }

        private static String where(String condition) {
            return " WHERE NOT (" + condition + "\n)";
        }
    }

    record References(String spelling, TableName parent, String parentColumn) implements Check {
        private static final Pattern FORM = Pattern.compile("([^=]+)=(.+)\\.([^.]+)");

        private static References parse(String text, String rule) {
            Matcher form = FORM.matcher(rule);
            if (!form.matches()) {
                throw DecantException.usage(
                        "the check " + text + " does not say what refers to what",
                        "write references=COLUMN=TABLE.COLUMN, as in references=customer=customers.id");
            }
            return new References(
                    form.group(1), TableName.parse(form.group(2).strip()), ColumnNames.normalize(form.group(3)));
        }

        @Override
        public Set<TableName> reads() {
            return Set.of(parent);
        }

        @Override
        public List<String> columnsIn(TableName table, Schema schema) {
            return table.equals(parent)
                    ? schema.names()
                    : List.of(columnIn(schema).name());
        }

        @Override
        public String offenders(TableName table, SqlSession session) throws IOException {
            Column column = columnIn(session.schemaOf(table));
            // DuckDB would read the text as a number, and so take '007' for 7 and '1.5' for 2.
            boolean isText = column.type().equals(ColumnType.TEXT)
                    || session.schemaOf(parent)
                            .find(parentColumn)
                            .filter(target -> target.type().equals(ColumnType.TEXT))
                            .isPresent();
            String cast = isText ? "::VARCHAR" : "";
            String value = "child." + Sql.name(column.name());
            return "FROM " + table.quoted() + " AS child ANTI JOIN " + parent.quoted() + " AS parent ON " + value + cast
                    + " = parent." + Sql.name(parentColumn) + cast + " WHERE " + value + " IS NOT NULL";
        }

        private Column columnIn(Schema schema) {
            return OptionColumns.find(schema, "--checks", spelling);
        }
    }
}
