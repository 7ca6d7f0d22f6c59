package dev.decant.googlesql;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.decant.destination.TableName;
import dev.decant.duckdb.DuckDb;
import dev.decant.error.Place;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import net.sf.jsqlparser.parser.CCJSqlParser;
import net.sf.jsqlparser.parser.CCJSqlParserConstants;
import net.sf.jsqlparser.parser.CCJSqlParserUtil;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.parser.Token;
import net.sf.jsqlparser.statement.select.Select;

/** Queries in GoogleSQL, the dialect of BigQuery. */
public final class GoogleSql {
    private GoogleSql() {}

    /**
     * A DuckDB query with the same tables, columns and variables, made without knowing any column's type. Parameters
     * become {@code $name} variables, and a wildcard table keeps its name, star and all, for {@link Wildcards} to define.
     * Most of what cannot be translated is refused already, but only {@link #prepare} gives a query to run.
     */
    public static String translate(String sql, Place place) {
        return translate(new Script(sql, place));
    }

    /**
     * One query with the same result, for a DuckDB that has the tables. That gets the functions that the query calls.
     *
     * @param binding checks a statement against the tables, and puts in its variables
     */
    public static String prepare(String sql, Place place, DuckDb duck, UnaryOperator<String> binding) {
        DuckDbTypeLookup target = new DuckDbTypeLookup(duck, binding);
        return target.finish(translate(new Script(sql, place, target)));
    }

    private static String translate(Script script) {
        Respelling respelling = new Respelling(script);
        try {
            return new Queries(script).outermost(parse(respelling));
        } catch (StackOverflowError tooDeep) {
            throw script.mistake(0, "the query is nested too deeply", "split it into WITH queries");
        }
    }

    /** A DuckDB query that names the same tables, variables and clock, for one that BigQuery itself is to run. */
    public static String outline(String sql, Place place) {
        Script script = new Script(sql, place);
        StringJoiner outline = new StringJoiner(", ", "SELECT ", "").add("*");
        parameters(script).forEach(parameter -> outline.add("$" + parameter.text()));
        for (Cursor cursor = new Cursor(script); cursor.peek().kind() != Lexeme.Kind.END; cursor.take()) {
            if (cursor.peek().kind() == Lexeme.Kind.WORD
                    && Expressions.CLOCKS.contains(cursor.peek().upper())) {
                boolean hasZone = cursor.peek(1).is("(") && !cursor.peek(2).is(")");
                outline.add(cursor.peek().is("CURRENT_DATE") && !hasZone ? "current_date" : "now()");
            }
        }
        List<TableName> tables = TablePaths.allIn(script);
        return outline
                + (tables.isEmpty()
                        ? ""
                        : tables.stream().map(TableName::quoted).collect(joining(", ", " FROM ", "")));
    }

    /** The query with each {@code $name} written as BigQuery's {@code @name}. */
    public static String withParameters(String sql, Place place) {
        StringBuilder text = new StringBuilder(sql);
        parameters(new Script(sql, place)).forEach(parameter -> text.setCharAt(parameter.start(), '@'));
        return text.toString().replaceFirst("^\uFEFF", "");
    }

    /** The name of the parameter at each place in the query where one starts. */
    public static Map<Integer, String> parameters(String sql, Place place) {
        return parameters(new Script(sql, place)).stream().collect(toMap(Lexeme::start, Lexeme::text));
    }

    /** The functions that are translated. */
    public static Set<String> functions() {
        return Functions.names();
    }

    private static List<Lexeme> parameters(Script script) {
        return Lexeme.allIn(script).stream()
                .filter(lexeme -> lexeme.kind() == Lexeme.Kind.PARAMETER)
                .toList();
    }

    private static Select parse(Respelling respelling) {
        CCJSqlParser parser = CCJSqlParserUtil.newParser(respelling.text()).withAllowComplexParsing(true);
        try {
            Select select = parser.Select();
            Token next = parser.getNextToken();
            if (next.kind != CCJSqlParserConstants.EOF) {
                throw respelling.unexpected(next.beginLine);
            }
            return select;
        } catch (ParseException failure) {
            Token last = failure.currentToken == null ? parser.token : failure.currentToken;
            throw respelling.unexpected(last.beginLine + 1);
        }
    }
}
