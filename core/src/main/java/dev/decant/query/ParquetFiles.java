package dev.decant.query;

import dev.decant.duckdb.DuckDb;
import dev.decant.duckdb.Sql;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.schema.Column;
import dev.decant.schema.ColumnType;
import dev.decant.schema.Schema;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Parquet files that a query names, as a path or in {@code read_parquet}. DuckDB may change none of their values. */
final class ParquetFiles {
    static final String BY_NAME = "union_by_name = true";
    private static final String NO_FOLDERS = ", hive_partitioning = false";
    private static final String REPLACED = """
            SELECT coalesce(own.%1$s::VARCHAR, 'null') FROM %2$s own POSITIONAL JOIN read_parquet(%3$s) folders
            WHERE own.%1$s::VARCHAR IS DISTINCT FROM folders.%1$s::VARCHAR LIMIT 1""";

    private final String files;
    private final Place place;
    private final DuckDb duck;

    /** The files of each schema. */
    private final List<List<Path>> groups;

    /** Takes the files as the first argument of {@code read_parquet}. */
    ParquetFiles(String files, Place place, DuckDb duck) {
        this.files = files;
        this.place = place;
        this.duck = duck;
        Map<String, List<Path>> alike = new LinkedHashMap<>();
        duck.list(
                "SELECT list((name, duckdb_type) ORDER BY column_id)::VARCHAR, file_name FROM parquet_schema(" + files
                        + ") GROUP BY file_name ORDER BY file_name",
                row -> alike.computeIfAbsent(row.getString(1), schema -> new ArrayList<>())
                        .add(Path.of(row.getString(2))));
        this.groups = List.copyOf(alike.values());
    }

    /** The call that reads files, with the columns of all matched by name. Each option follows a comma. */
    static String read(String files, String options) {
        return "read_parquet(" + files + ", " + BY_NAME + options + ")";
    }

    /** A column whose type differs between the files is read as one type from all, which may round values. */
    void refuseRounding() {
        if (groups.size() < 2) {
            return;
        }
        Schema united = duck.describe("FROM " + read(files, NO_FOLDERS));
        for (List<Path> group : groups) {
            String rows = "FROM " + Sql.readParquet(group);
            for (Column own : duck.describe(rows).columns()) {
                ColumnType common = united.columns().stream()
                        .filter(column -> column.name().equalsIgnoreCase(own.name()))
                        .findFirst()
                        .orElse(own)
                        .type();
                String changed =
                        "SELECT %1$s::VARCHAR %2$s WHERE %1$s IS DISTINCT FROM TRY_CAST(TRY_CAST(%1$s AS %3$s) AS %4$s) LIMIT 1"
                                .formatted(
                                        Sql.name(own.name()),
                                        rows,
                                        common.sql(),
                                        own.type().sql());
                List<String> values = common.equals(own.type()) || common.equals(ColumnType.TEXT)
                        ? List.of()
                        : duck.list(changed, row -> row.getString(1));
                if (!values.isEmpty()) {
                    throw DecantException.badData(
                            place,
                            "column " + own.name() + " is read from all files as " + common
                                    + ", which cannot hold the value " + values.get(0) + " exactly",
                            "give the files as INPUTs, which are typed by every value");
                }
            }
        }
    }

    /**
     * The option, if one is needed, that keeps a folder named {@code key=value} from replacing the files' own column of
     * that name. DuckDB takes all such folders or none, so where some add a column, the others must agree with the files.
     */
    String folderOption() {
        Set<String> keys = folderKeys();
        if (keys.isEmpty()) {
            return "";
        }
        List<List<String>> held = new ArrayList<>();
        for (List<Path> group : groups) {
            Schema own = duck.describe("FROM " + Sql.readParquet(group.subList(0, 1)));
            held.add(own.names().stream().filter(keys::contains).toList());
        }
        if (held.stream().allMatch(names -> names.size() == keys.size())) {
            return NO_FOLDERS;
        }
        for (int index = 0; index < groups.size(); index++) {
            for (String name : held.get(index)) {
                refuseReplacing(groups.get(index), name);
            }
        }
        return "";
    }

    private void refuseReplacing(List<Path> group, String name) {
        List<String> values = duck.list(
                REPLACED.formatted(Sql.name(name), Sql.readParquet(group), Sql.files(group)), row -> row.getString(1));
        if (!values.isEmpty()) {
            throw DecantException.badData(
                    place,
                    "the name of a folder would replace the value " + values.get(0) + " of column " + name,
                    "call read_parquet with hive_partitioning = false for the files' values, or true for the folders'");
        }
    }

    /** DuckDB heeds folders only if every file lies under the same keys, so one file tells them. */
    private Set<String> folderKeys() {
        Set<String> keys = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        Path file = groups.isEmpty() ? Path.of("") : groups.get(0).get(0);
        for (int level = 0; level < file.getNameCount() - 1; level++) {
            String folder = file.getName(level).toString();
            if (folder.indexOf('=') > 0) {
                keys.add(folder.substring(0, folder.indexOf('=')));
            }
        }
        return keys;
    }
}
