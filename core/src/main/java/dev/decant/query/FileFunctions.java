package dev.decant.query;

import dev.decant.duckdb.Sql;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** DuckDB's functions that read files. Decant has them look in the right folder, and at every row and file for types. */
final class FileFunctions {
    private static final List<String> CSV = List.of("sample_size = -1", "files_to_sniff = -1");
    private static final List<String> JSON = List.of("sample_size = -1", "maximum_sample_files = -1");
    private static final List<String> PARQUET = List.of(ParquetFiles.BY_NAME);
    private static final Map<String, List<String>> DEFAULTS = Map.of(
            "read_csv", CSV,
            "read_csv_auto", CSV,
            "read_json", JSON,
            "read_json_auto", JSON,
            "read_ndjson", JSON,
            "read_ndjson_auto", JSON,
            "read_parquet", PARQUET,
            "parquet_scan", PARQUET);
    /** With one of these, the user has said how the types are to be found. */
    private static final Set<String> OWN_CHOICES = Set.of(
            "sample_size",
            "files_to_sniff",
            "maximum_sample_files",
            "union_by_name",
            "schema",
            "columns",
            "auto_detect");

    private static final Set<String> OTHER_READERS = Set.of(
            "read_text",
            "read_blob",
            "read_json_objects",
            "read_ndjson_objects",
            "sniff_csv",
            "parquet_schema",
            "parquet_metadata");

    /** What stands between the brackets of a call. */
    record Arguments(List<Token> tokens) {
        List<Token> first() {
            int end = 0;
            for (int depth = 0;
                    end < tokens.size() && (depth > 0 || !tokens.get(end).is(","));
                    end++) {
                depth += tokens.get(end).nesting();
            }
            return tokens.subList(0, end);
        }

        boolean names(Set<String> options) {
            return tokens.stream().anyMatch(token -> token.isName() && options.contains(token.text()));
        }
    }

    private FileFunctions() {}

    static boolean anyIn(List<Token> statement) {
        for (int index = 1; index < statement.size(); index++) {
            String name = statement.get(index - 1).text();
            if (statement.get(index).is("(")
                    && (name.startsWith("read_")
                            || name.startsWith("parquet_")
                            || name.equals("glob")
                            || name.equals("sniff_csv"))) {
                return true;
            }
        }
        return statement.get(0).is("attach");
    }

    static List<Edit> edits(List<Token> statement, QueryContext context) {
        List<Edit> edits = new ArrayList<>();
        for (int index = 1; index < statement.size(); index++) {
            String name = statement.get(index - 1).text();
            if (statement.get(index).is("(") && (DEFAULTS.containsKey(name) || OTHER_READERS.contains(name))) {
                anchorPaths(statement, index, context, edits);
                Arguments arguments = argumentsAt(statement, index);
                int last = index + arguments.tokens().size();
                if (DEFAULTS.containsKey(name) && last > index && !arguments.names(OWN_CHOICES)) {
                    String comma = statement.get(last).is(",") ? " " : ", ";
                    edits.add(Edit.insertion(
                            statement.get(last + 1).start(), comma + String.join(", ", DEFAULTS.get(name))));
                }
            }
        }
        return edits;
    }

    /** Each call that reads Parquet files. */
    static List<Arguments> parquetCalls(List<Token> statement) {
        List<Arguments> calls = new ArrayList<>();
        for (int index = 1; index < statement.size(); index++) {
            if (statement.get(index).is("(")
                    && PARQUET.equals(DEFAULTS.get(statement.get(index - 1).text()))) {
                calls.add(argumentsAt(statement, index));
            }
        }
        return calls;
    }

    /** Before any search path, DuckDB would take a file of the same name from the process's own folder. */
    private static void anchorPaths(List<Token> statement, int opening, QueryContext context, List<Edit> edits) {
        if (opening + 2 >= statement.size()
                || context.base().toAbsolutePath().equals(Path.of("").toAbsolutePath())) {
            return;
        }
        boolean isList = statement.get(opening + 1).is("[");
        int index = opening + (isList ? 2 : 1);
        while (true) {
            Token token = statement.get(index);
            String path = token.kind() == Token.Kind.VARIABLE
                    ? context.variables().getOrDefault(token.text(), "")
                    : token.kind() == Token.Kind.STRING ? token.text() : "";
            if (FileReference.isRelative(path)) {
                edits.add(Edit.insertion(token.start(), Sql.literal(Sql.unglobbed(context.base()) + "/") + " || "));
            }
            if (!isList
                    || index + 2 >= statement.size()
                    || !statement.get(index + 1).is(",")) {
                return;
            }
            index += 2;
        }
    }

    /** A call that is never closed has none. */
    private static Arguments argumentsAt(List<Token> statement, int opening) {
        int depth = 0;
        for (int index = opening; index < statement.size(); index++) {
            depth += statement.get(index).nesting();
            if (depth == 0) {
                return new Arguments(statement.subList(opening + 1, index));
            }
        }
        return new Arguments(List.of());
    }
}
