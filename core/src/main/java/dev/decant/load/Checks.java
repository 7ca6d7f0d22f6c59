package dev.decant.load;

import dev.decant.destination.PreparedTable;
import dev.decant.destination.TableName;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.options.EngineOptions;
import dev.decant.query.Query;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** What must hold of a table for a commit to go ahead. */
public final class Checks {
    private static final int ROWS_SHOWN = 5;
    private static final int CHARACTERS_SHOWN = 200;

    /** By the text that the user wrote. */
    private final Map<String, Check> checks = new LinkedHashMap<>();

    private Checks() {}

    /** Reads the values of the {@code checks} option. */
    public static Checks parse(List<String> options) {
        Checks all = new Checks();
        for (String text : options) {
            all.checks.put(text, Check.parse(text));
        }
        return all;
    }

    /** The tables that the checks name. */
    public Set<TableName> tables() {
        Set<TableName> tables = new TreeSet<>();
        checks.values().forEach(check -> tables.addAll(check.reads()));
        return tables;
    }

    /** Runs every check, and throws one error for all that fail. */
    void verify(TableName name, PreparedTable prepared, SqlSession session, Path scratch) throws IOException {
        List<String> failures = run(name, prepared, session, scratch).stream()
                .filter(CheckResult::hasFailed)
                .map(CheckResult::sentence)
                .toList();
        if (!failures.isEmpty()) {
            throw DecantException.badData(
                    Place.of(name.toString()),
                    String.join("\n", failures),
                    "nothing was committed; correct the data, leave those rows out with --sql, or change the check");
        }
    }

    /** Gives the result of each check, in their order. */
    List<CheckResult> run(TableName name, PreparedTable prepared, SqlSession session, Path scratch) throws IOException {
        Map<String, CheckResult> results = new LinkedHashMap<>();
        checks.keySet().forEach(text -> results.put(text, new CheckResult(text, 0, List.of())));
        if (checks.isEmpty() || prepared.rows() == 0) {
            return List.copyOf(results.values());
        }
        Map<String, Check> open = new LinkedHashMap<>();
        // The first column helps to tell which rows the error shows.
        Set<String> needed =
                new HashSet<>(prepared.schema().names().stream().limit(1).toList());
        for (Map.Entry<String, Check> check : checks.entrySet()) {
            List<String> columns = check.getValue().columnsIn(name, prepared.schema());
            if (!check.getValue().surelyHolds(columns, prepared.contents())) {
                open.put(check.getKey(), check.getValue());
                needed.addAll(columns);
            }
        }
        if (!open.isEmpty()) {
            session.define(prepared.contents().fetch(needed));
        }
        for (Map.Entry<String, Check> check : open.entrySet()) {
            String sql = check.getValue().offenders(name, session);
            Query query = Query.parse(sql, Check.placeOf(check.getKey()), new EngineOptions());
            String offenders = " FROM (\n" + session.prepare(query, scratch) + "\n)";
            long count = session.duck().count("SELECT count(*)" + offenders);
            if (count > 0) {
                List<String> examples = session.duck()
                        .list(
                                "SELECT to_json(\"#row\")" + offenders + " AS \"#row\" LIMIT " + ROWS_SHOWN,
                                row -> shortened(row.getString(1)));
                results.put(check.getKey(), new CheckResult(check.getKey(), count, examples));
            }
        }
        return List.copyOf(results.values());
    }

    private static String shortened(String row) {
        return row.length() > CHARACTERS_SHOWN ? row.substring(0, CHARACTERS_SHOWN) + "..." : row;
    }
}
