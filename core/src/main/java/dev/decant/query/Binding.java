package dev.decant.query;

import dev.decant.destination.TableName;
import dev.decant.duckdb.DuckErrors;
import dev.decant.duckdb.Sql;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.schema.Column;
import java.io.IOException;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gives a query its variables and files in the embedded DuckDB, runs its set-up, and checks it against the views. */
final class Binding {
    private static final Pattern UNKNOWN_TABLE = Pattern.compile("^Table with name \"?(.+?)\"? does not exist");
    private static final int TABLES_LISTED = 20;
    private static final Set<String> FOLDER_CHOICES = Set.of("hive_partitioning", "hive_types", "hive_types_autocast");

    private final Select select;
    private final Place place;
    private final QueryContext context;
    private final Set<TableName> known;
    private final List<String> variables;

    Binding(Select select, Place place, QueryContext context, Set<TableName> known) {
        this.select = select;
        this.place = place;
        this.context = context;
        this.known = known;
        this.variables = List.copyOf(select.variables());
    }

    /** Gives a query with no parameters, semicolon or closing comment, fit to stand in brackets. */
    String bind() throws IOException {
        List<Edit> files = defineFiles();
        setVariables();
        List<List<Token>> statements = select.statements();
        String query = "";
        for (int index = 0; index < statements.size(); index++) {
            List<Token> statement = statements.get(index);
            List<Edit> edits = edits(statement, files);
            prepare(render(statement, edits), false);
            edits.addAll(checkParquet(statement, edits));
            query = render(statement, edits);
            if (index < statements.size() - 1) {
                prepare(query, true);
            }
        }
        return query;
    }

    private void prepare(String sql, boolean runs) {
        try (PreparedStatement statement = context.duck().connection().prepareStatement(sql)) {
            if (runs) {
                statement.execute();
            }
        } catch (SQLException failure) {
            throw explain(DuckErrors.explain(failure, place));
        }
    }

    /** Gives the options that the calls of {@code read_parquet} turn out to need. */
    private List<Edit> checkParquet(List<Token> statement, List<Edit> edits) {
        List<Edit> options = new ArrayList<>();
        for (FileFunctions.Arguments call : FileFunctions.parquetCalls(statement)) {
            List<Token> files = call.first();
            // A name in it may be a macro's parameter, which has no value here.
            if (files.stream().noneMatch(Token::isName) && !files.isEmpty()) {
                ParquetFiles parquet = new ParquetFiles(render(files, edits), place, context.duck());
                parquet.refuseRounding();
                if (!call.names(FOLDER_CHOICES)) {
                    options.add(Edit.insertion(files.get(files.size() - 1).end(), parquet.folderOption()));
                }
            }
        }
        return options;
    }

    private List<Edit> defineFiles() throws IOException {
        if (select.readsFiles(known)) {
            context.duck()
                    .execute(
                            "SET file_search_path = ?",
                            context.base().toAbsolutePath().toString());
        }
        Map<String, TableName> views = new HashMap<>();
        List<Edit> edits = new ArrayList<>();
        for (FileReference file : select.filesBeside(known)) {
            TableName view = views.get(file.path());
            if (view == null) {
                view = file.define(context);
                views.put(file.path(), view);
            }
            edits.add(new Edit(file.start(), file.end(), view.quoted()));
        }
        return edits;
    }

    /** A session variable, unlike a parameter, works inside views, macros and {@code PIVOT}. */
    private void setVariables() {
        for (String name : variables) {
            String value = context.variables().get(name);
            if (value == null) {
                throw Select.noValue(name, place);
            }
            context.duck().execute("SET VARIABLE " + Sql.name(sessionName(name)) + " = ?", value);
        }
    }

    /** DuckDB ignores case in its variables' names, and Decant does not. */
    private String sessionName(String name) {
        boolean ambiguous = variables.stream().filter(name::equalsIgnoreCase).count() > 1;
        return ambiguous ? name + " " + variables.indexOf(name) : name;
    }

    private List<Edit> edits(List<Token> statement, List<Edit> files) {
        List<Edit> edits = new ArrayList<>(files);
        edits.addAll(FileFunctions.edits(statement, context));
        for (Token token : statement) {
            if (token.kind() == Token.Kind.VARIABLE) {
                String value = "getvariable(" + Sql.literal(sessionName(token.text())) + ")";
                edits.add(new Edit(token.start(), token.end(), value));
            }
        }
        return edits;
    }

    private String render(List<Token> statement, List<Edit> edits) {
        String text = select.text();
        int copied = statement.get(0).start();
        int end = statement.get(statement.size() - 1).end();
        // Keeping the lines before it makes DuckDB's line numbers the user's.
        StringBuilder sql = new StringBuilder(text.substring(0, copied).replaceAll("[^\n]", ""));
        edits.sort(Comparator.comparingInt(Edit::start));
        for (Edit edit : edits) {
            if (edit.start() >= copied && edit.start() < end) {
                sql.append(text, copied, edit.start()).append(edit.text());
                copied = edit.end();
            }
        }
        return sql.append(text, copied, end).toString();
    }

    private DecantException explain(DecantException error) {
        Matcher unknown = UNKNOWN_TABLE.matcher(error.reason());
        return unknown.find() ? noSuchTable(unknown.group(1)) : blameEmptyColumn(error);
    }

    private DecantException noSuchTable(String name) {
        List<String> listed = known.stream()
                .map(TableName::toString)
                .sorted()
                .limit(TABLES_LISTED)
                .toList();
        String remedy =
                "the tables are " + String.join(", ", listed) + (known.size() > listed.size() ? " and more" : "");
        if (name.equalsIgnoreCase("input")) {
            remedy = "give the files to read as input, or - for standard input";
        } else if (known.isEmpty()) {
            remedy = "load it first, or name the project's folder with -C";
        }
        return DecantException.usage(place, "there is no table " + name, remedy);
    }

    /** SQL that is right for a column's real values does not bind while text stands in for their type. */
    private DecantException blameEmptyColumn(DecantException failure) {
        List<String> empty = context.tables().stream()
                .filter(table -> select.mayRead(table.name()))
                .flatMap(table -> table.schema().columns().stream())
                .filter(column -> !column.filled() && select.mentions(column.name()))
                .map(Column::name)
                .distinct()
                .toList();
        if (empty.isEmpty() || !failure.reason().contains("VARCHAR")) {
            return failure;
        }
        String remedy = "for lack of values so far, " + String.join(", ", empty) + (empty.size() == 1 ? " is" : " are")
                + " text: declare the type where it is loaded, as in --types " + empty.get(0) + "=double; else "
                + failure.remedy();
        return new DecantException(failure.failure(), failure.place(), failure.reason(), remedy, failure);
    }
}
