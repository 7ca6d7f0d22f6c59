package dev.decant.server.dashboard;

import dev.decant.destination.TableName;
import dev.decant.duckdb.DuckDb;
import dev.decant.duckdb.Sql;
import dev.decant.json.JsonArray;
import dev.decant.json.JsonString;
import dev.decant.json.ObjectBuilder;
import dev.decant.json.Value;
import dev.decant.schema.Schema;
import dev.decant.stage.Staged;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** The warehouse's tables and columns, as JSON for the Query page's editor. */
final class Completions {
    private static final Pattern PLAIN_NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_]*");

    private final Memo<String, Set<String>> keywords = new Memo<>();

    String of(PageData data) {
        List<Value> tables = new ArrayList<>();
        data.histories().forEach((name, history) -> {
            if (history.table().version() > 0) {
                tables.add(table(name, history.table().schema(), data));
            }
            if (history.rejected() > 0) {
                tables.add(table(name.rejects(), Staged.REJECTS, data));
            }
        });
        return JsonArray.copyOf(tables).toJson();
    }

    /** A name as it must be written in SQL. */
    String spell(TableName name) {
        return (name.dataset() == null ? "" : spell(name.dataset()) + ".") + spell(name.name());
    }

    private Value table(TableName name, Schema schema, PageData data) {
        List<Value> columns = schema.columns().stream()
                .<Value>map(column -> new ObjectBuilder()
                        .put("name", JsonString.of(column.name()))
                        .put("sql", JsonString.of(spell(column.name())))
                        .put("type", JsonString.of(column.type().toString()))
                        .build())
                .toList();
        return new ObjectBuilder()
                .put("name", JsonString.of(name.toString()))
                .put("sql", JsonString.of(spell(name)))
                .put("commit", JsonString.of(data.identityOf(name)))
                .put("columns", JsonArray.copyOf(columns))
                .build();
    }

    private String spell(String name) {
        boolean isKeyword = keywords.get("", "", Completions::readKeywords).contains(name.toLowerCase(Locale.ROOT));
        return PLAIN_NAME.matcher(name).matches() && !isKeyword ? name : Sql.name(name);
    }

    private static Set<String> readKeywords() {
        try (DuckDb duck = DuckDb.open()) {
            return Set.copyOf(duck.list(
                    "SELECT keyword_name FROM duckdb_keywords() WHERE keyword_category IN ('reserved', 'type_function')",
                    row -> row.getString(1)));
        }
    }
}
