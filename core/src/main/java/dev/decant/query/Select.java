package dev.decant.query;

import static java.util.stream.Collectors.joining;

import dev.decant.destination.TableName;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** A user's query, perhaps after statements that set it up, such as {@code CREATE MACRO}. Parsing needs no DuckDB. */
public final class Select {
    static final Set<String> SETUP = Set.of("create", "set", "reset", "use", "attach", "pragma");
    private static final Set<String> CHANGES = Set.of(
            "insert",
            "update",
            "delete",
            "merge",
            "truncate",
            "drop",
            "alter",
            "copy",
            "export",
            "import",
            "install",
            "load",
            "call",
            "begin",
            "commit",
            "vacuum",
            "checkpoint");

    /** With these a query can reach tables that it does not name. */
    private static final Set<String> CATALOG_READERS = Set.of(
            "show",
            "tables",
            "information_schema",
            "pg_catalog",
            "pg_tables",
            "pg_views",
            "sqlite_master",
            "duckdb_tables",
            "duckdb_views",
            "duckdb_columns",
            "duckdb_schemas",
            "query",
            "query_table");

    private static final Set<String> SHUFFLERS =
            Set.of("join", "distinct", "group", "over", "union", "intersect", "except", "exists");

    private static final Set<String> COMBINERS = Set.of(
            "group", "over", "distinct", "limit", "offset", "pivot", "pivot_wider", "intersect", "except", "sample");

    /** Any other is seldom called without a GROUP BY. */
    private static final Set<String> AGGREGATES = Set.of(
            "count",
            "sum",
            "avg",
            "min",
            "max",
            "median",
            "list",
            "array_agg",
            "string_agg",
            "first",
            "last",
            "any_value",
            "arg_max",
            "arg_min");

    private static final Set<String> DAY_CLOCKS = Set.of("today", "current_date", "curdate", "age");
    private static final Set<String> CLOCKS = Set.of(
            "now",
            "ago",
            "current_time",
            "current_timestamp",
            "get_current_time",
            "get_current_timestamp",
            "transaction_timestamp",
            "localtime",
            "localtimestamp",
            "current_localtime",
            "current_localtimestamp");

    private final String text;

    private final List<List<Token>> statements;
    private final Set<String> words = new HashSet<>();
    private final Set<TableName> tables = new TreeSet<>();
    private final List<FileReference> files = new ArrayList<>();
    private final boolean listsTables;

    private Select(String text, List<List<Token>> statements) {
        this.text = text;

        this.statements = statements;
        for (List<Token> statement : statements) {
            statement.forEach(token -> words.add(token.text()));
            TableReferences.collect(
                    statement,
                    tables,
                    (first, last) -> FileReference.at(first, last, text).ifPresent(files::add));
        }
        this.listsTables = !Collections.disjoint(CATALOG_READERS, words);
    }

    /** Splits SQL into its statements, and refuses those that are not for reading. Errors name the place. */
    public static Select parse(String sql, Place place) {
        return parse(sql, Token.Dialect.DUCKDB, place);
    }

    static Select parse(String sql, Token.Dialect dialect, Place place) {
        String text = sql.startsWith("\uFEFF") ? sql.substring(1) : sql;
        List<List<Token>> statements = Token.statementsIn(text, dialect);
        if (statements.isEmpty()) {
            throw DecantException.usage(place, "the SQL is empty", "write a SELECT");
        }
        for (int index = 0; index < statements.size(); index++) {
            check(statements.get(index).get(0).text(), index == statements.size() - 1, place);
            if (statements.get(index).get(0).is("explain")) {
                check(explained(statements.get(index)), true, place);
            }
        }
        return new Select(text, statements);
    }

    /** The verb after {@code EXPLAIN} and its options, which {@code ANALYZE} would carry out. */
    private static String explained(List<Token> statement) {
        int depth = 0;
        for (Token token : statement.subList(1, statement.size())) {
            if (depth == 0 && !token.is("(") && !token.is("analyze") && !token.is("analyse") && !token.is("verbose")) {
                return token.text();
            }
            depth += token.nesting();
        }
        return "";
    }

    private static void check(String verb, boolean last, Place place) {
        if (CHANGES.contains(verb) || (last && SETUP.contains(verb))) {
            throw DecantException.usage(
                    place,
                    verb.toUpperCase(Locale.ROOT) + " is not a query, and Decant's SQL only reads",
                    "write a SELECT; decant load, run and drop change tables, and --out writes a file");
        }
        if (!last && !SETUP.contains(verb)) {
            throw DecantException.usage(
                    place, "the SQL holds more than one query", "run them one at a time, or join them with UNION ALL");
        }
    }

    /** The tables that it reads, in order of name, whether they exist or not. */
    public Set<TableName> tables() {
        return Collections.unmodifiableSet(tables);
    }

    /** The names of its {@code $name} variables. */
    public Set<String> variables() {
        Set<String> names = new TreeSet<>();
        for (List<Token> statement : statements) {
            statement.stream()
                    .filter(token -> token.kind() == Token.Kind.VARIABLE)
                    .forEach(token -> names.add(token.text()));
        }
        return names;
    }

    /** Whether it might read a table: true for all of {@link #tables()}, and for all tables if it lists them. */
    public boolean mayRead(TableName table) {
        return listsTables
                || words.contains(table.name())
                || words.contains(table.toString())
                || words.stream()
                        .anyMatch(word -> word.endsWith("*")
                                && word.length() > 1
                                && table.name().startsWith(word.substring(0, word.length() - 1)))
                || tables.contains(new TableName(table.dataset(), "*"));
    }

    /** Whether it reads files by their names, beside these tables. */
    public boolean readsFiles(Collection<TableName> known) {
        return !filesBeside(known).isEmpty() || statements.stream().anyMatch(FileFunctions::anyIn);
    }

    /** Whether its result may depend on the day on which it runs. */
    public boolean readsDay() {
        return calls(DAY_CLOCKS);
    }

    /** Whether its result may depend on the moment at which it runs. */
    public boolean readsTime() {
        return calls(CLOCKS);
    }

    /** Without brackets only SQL's own words are calls; {@code today} or {@code age} is then a column. */
    private boolean calls(Set<String> functions) {
        for (List<Token> statement : statements) {
            for (int index = 0; index < statement.size(); index++) {
                Token token = statement.get(index);
                boolean isCall = token.text().startsWith("current_")
                        || token.text().startsWith("local")
                        || (index + 1 < statement.size()
                                && statement.get(index + 1).is("("));
                if (isCall && token.kind() == Token.Kind.WORD && functions.contains(token.text())) {
                    return true;
                }
            }
        }
        return false;
    }

    /** The table {@code exports.csv} is no file. */
    List<FileReference> filesBeside(Collection<TableName> known) {
        return files.stream()
                .filter(file ->
                        known.stream().noneMatch(table -> table.toString().equalsIgnoreCase(file.path())))
                .toList();
    }

    boolean mentions(String name) {
        return words.stream().anyMatch(name::equalsIgnoreCase);
    }

    /** As {@link #mayRead}, but false of a table whose name only a column or an alias bears. */
    public Predicate<TableName> dependsOn() {
        return table -> listsTables || tables.stream().anyMatch(name -> name.covers(table));
    }

    /** Whether it reads or lists any table but these. */
    public boolean readsBeyond(Set<TableName> given) {
        return listsTables || !given.containsAll(tables);
    }

    /**
     * Which columns of a table it could use, or empty if that may be any. A name also counts when a word of the query
     * only starts with it, since {@code id_2} owes its name to {@code id}.
     */
    public Optional<Predicate<String>> columnsUsed(TableName table) {
        if (statements.size() > 1 || ColumnUse.reachesUnnamed(statements.get(0), table.name())) {
            return Optional.empty();
        }
        return Optional.of(name -> words.stream().anyMatch(word -> word.equals(name) || word.startsWith(name + "_")));
    }

    /**
     * Whether its rows may come in another order than it read them in, with no {@code ORDER BY} to settle that.
     *
     * @param scansInOrder whether its engine reads a table from first row to last, as only the embedded one does
     */
    public boolean mayShuffle(boolean scansInOrder) {
        List<Token> query = statements.get(statements.size() - 1);
        int depth = 0;
        boolean shuffles = !scansInOrder || tables.size() > 1;
        for (Token token : query) {
            depth += token.nesting();
            if (depth == 0 && token.is("order")) {
                return false;
            }
            shuffles |= SHUFFLERS.stream().anyMatch(token::is);
        }
        return shuffles;
    }

    /** Whether a row of its result may depend on several rows of one table, as a sum, a rank or a limit does. */
    public boolean combinesRows() {
        return calls(AGGREGATES)
                || statements.stream()
                        .flatMap(List::stream)
                        .anyMatch(token -> COMBINERS.stream().anyMatch(token::is));
    }

    /** Whether statements come before the query. */
    public boolean hasSetUp() {
        return statements.size() > 1;
    }

    /** Whether all that comes before the query makes macros and views, which hold no rows and change no setting. */
    public boolean setsUpOnlyDefinitions() {
        return statements.subList(0, statements.size() - 1).stream()
                .map(statement -> statement.stream().limit(6).map(Token::text).collect(joining(" ")))
                .allMatch(
                        start -> start.matches("(?s)create (or replace )?(temp |temporary )?(macro|function|view) .*"));
    }

    /** Whether it asks for a plan, which unlike other queries cannot stand inside another. */
    public boolean isExplain() {
        return statements.get(statements.size() - 1).get(0).is("explain");
    }

    String text() {
        return text;
    }

    List<List<Token>> statements() {
        return statements;
    }

    /** The query with {@code :name} for each variable, and without a closing semicolon. */
    String withParameters() {
        StringBuilder sql = new StringBuilder(text);
        List<Token> last = statements.get(statements.size() - 1);
        last.stream()
                .filter(token -> token.kind() == Token.Kind.VARIABLE)
                .forEach(token -> sql.setCharAt(token.start(), ':'));
        return sql.substring(0, last.get(last.size() - 1).end());
    }

    static DecantException noValue(String name, Place place) {
        return DecantException.usage(place, "$" + name + " has no value", "set it with --var " + name + "=VALUE");
    }
}
